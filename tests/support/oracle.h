/* The right answers, by the plainest means; it shares no code with the library. */
#ifndef ORACLE_H
#define ORACLE_H

#include "rng.h"

#include <assert.h>
#include <broadphase.h>

bool oracle_collide(bp_box a, bp_box b, bool strict);

/* Whether `pairs` is exactly the sorted list of colliding pairs. `second` is NULL for one set, and
 * either set's filters may be NULL. */
typedef struct oracle_set {
    const bp_box *boxes;
    const bp_filter *filters;
    size_t count;
} oracle_set;

bool oracle_agrees(oracle_set first, const oracle_set *second, bool strict, const bp_pair *pairs,
                   size_t count);

static inline uint32_t random_below(rng *random, size_t limit) {
    assert(limit > 0);
    return (uint32_t)(rng_bits(random) % limit);
}

/* Valid boxes at a random scale and offset, with flat, touching, repeated, huge and far ones. */
void random_boxes(rng *random, bp_box *boxes, size_t count);

/* The given method, with every other option drawn at random. */
bp_options random_options(rng *random, bp_method method);

/* A bp_parallel_for_fn that starts a thread for each task. */
void threads_for(void *user, bp_task_fn *task, void *context, uint32_t count);

#endif
