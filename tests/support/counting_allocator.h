/* An allocator that counts its calls and bytes, and fails when told to. */
#ifndef COUNTING_ALLOCATOR_H
#define COUNTING_ALLOCATOR_H

#include "testing.h"

typedef struct alloc_stats {
    size_t calls, bytes, failing_call; /* calls count from 1 */
} alloc_stats;

/* Returns misaligned blocks on purpose. */
static inline void *counting_allocate(void *user, size_t bytes) {
    alloc_stats *stats = user;
    if (++stats->calls == stats->failing_call) {
        return NULL;
    }
    stats->bytes += bytes;
    return (char *)allocate(bytes, 1) + 1;
}

static inline void counting_release(void *user, void *block, size_t bytes) {
    ((alloc_stats *)user)->bytes -= bytes;
    free((char *)block - 1);
}

#endif
