/* The public structs that begin with their size, and so can grow between versions. */
#ifndef BP_VERSIONED_STRUCT_H
#define BP_VERSIONED_STRUCT_H

#include "broadphase.h"

/* Copies a caller's struct into ours; `given` may be NULL. */
bp_status bp_copy_versioned(void *ours, size_t our_size, const void *given);

#endif
