/* The public structs that begin with their size, and so can grow between versions. */
#ifndef BP_VERSIONED_STRUCT_H
#define BP_VERSIONED_STRUCT_H

#include "geometry.h"

#include <string.h>

/* Copies a caller's struct into ours, and zeroes any fields that it lacks. `given` may be NULL. */
static inline bp_status bp_copy_versioned(void *ours, size_t our_size, const void *given) {
    memset(ours, 0, our_size);
    if (!given) {
        return BP_OK;
    }
    size_t size = *(const size_t *)given;
    /* No version's struct is nearly this large, so a larger size means that it is uninitialised. */
    enum { MAX_STRUCT_BYTES = 4096 };
    if (size < sizeof size || size > MAX_STRUCT_BYTES) {
        return BP_ERROR_ARGUMENT;
    }
    /* A caller built for a newer version may have fields that ours lacks. They must be 0, the
     * default. */
    for (size_t i = our_size; i < size; i++) {
        if (((const char *)given)[i] != 0) {
            return BP_ERROR_UNSUPPORTED;
        }
    }
    memcpy(ours, given, BP_MIN(size, our_size));
    return BP_OK;
}

#endif
