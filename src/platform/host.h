/* SDL's clock and threads, lent to the layers below. Neither needs a display. */
#ifndef HOST_H
#define HOST_H

#include "text.h"
#include "thread_pool.h"

/* The crew runs one parallel-for at a time, and its caller is one of the `threads`. */
bool host_open(host *opened, uint32_t threads, message *error);
void host_close(host *opened);

#endif
