/* The frame's own search: which boxes collide, and what it cost. */
#ifndef DETECTION_H
#define DETECTION_H

#include "trial.h"

/* Starts zeroed. */
typedef struct detection {
    bp_counts counts;
    fingerprint found;
    bool complete; /* or the method gave up, and its counts are short; `colliding` never is */
    double ms;
    size_t colliding_count;
    uint64_t *colliding; /* a bit for each box; after it, each further worker's own */
    size_t words_held;
    finder fastest; /* for the colours, when the method gives up */
} detection;

/* Prepares and updates the finder, and searches it. Running out of budget is no error: see
 * `complete`. */
bp_status detect(detection *self, finder *method, const host *on, const settings *chosen,
                 const world *boxes, uint64_t budget);

void detection_free(detection *self);

#endif
