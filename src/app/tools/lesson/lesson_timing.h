/* Times two methods on the same boxes. They take turns, so that a busy machine slows both alike. */
#ifndef LESSON_TIMING_H
#define LESSON_TIMING_H

#include "timing.h"

enum { FIRST_METHOD, OTHER_METHOD, TIMED_METHODS };

/* Starts zeroed. */
typedef struct method_times {
    bool has_switched;              /* the student has chosen the other method at some time */
    uint64_t checks[TIMED_METHODS]; /* on the boxes that are on show */
    bool is_measuring;
    double ms[TIMED_METHODS]; /* both are 0 until both have settled */

    bench_result results[TIMED_METHODS];
    method_instance instances[TIMED_METHODS];
    world boxes; /* a copy, since timing moves the boxes */
} method_times;

/* Forgets the times, and counts each method's checks on `boxes`. */
bp_status restart_times(method_times *self, const method_config configs[TIMED_METHODS],
                        const world *boxes);

/* Runs each method once more. Once the times have settled it does nothing, so that the numbers on
 * screen stop changing. */
bp_status sample_times(method_times *self);

void free_times(method_times *self);

#endif
