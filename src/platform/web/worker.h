/* Students' code is marked in a web worker (see worker.c). This is how the page reads the
 * result. */
#ifndef WORKER_H
#define WORKER_H

#include "submission.h"

/* Makes a submission of the bytes that the worker has sent for this source. The result can be
 * shown, but not marked or explained again. NULL when memory runs out. */
submission *unpack_submission(const char *bytes, const char *source);

#endif
