/* The frame's own search: which boxes collide, and what it cost. */
#ifndef DETECTION_H
#define DETECTION_H

#include "timing.h"

/* Starts zeroed. */
typedef struct detection {
    bp_counts counts;
    pair_hash found;
    bool complete; /* or the method gave up, and its counts are short; `colliding` never is */
    double ms;
    size_t colliding_count;
    uint64_t *colliding; /* a bit for each box; after it, each further worker's own */
    size_t words_held;
    method_instance fastest; /* for the colours, when the method gives up */
} detection;

/* Prepares and updates the finder, and searches it. Running out of budget is no error: see
 * `complete`. */
bp_status detect(detection *self, method_instance *method, const host *on,
                 const method_config *config, const world *boxes, uint64_t budget);

void detection_free(detection *self);

#endif
