/* The page's side of worker.c. */
#ifndef WORKER_H
#define WORKER_H

#include "submission.h"

/* Makes a submission of the bytes that the worker has sent for this source. It can be shown, but
 * not marked or explained again. NULL when memory runs out. */
submission *unpack_submission(const char *bytes, const char *source);

#endif
