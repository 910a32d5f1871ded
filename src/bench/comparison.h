/* Running methods over the same moving frames, and checking that they find the same pairs. */
#ifndef COMPARISON_H
#define COMPARISON_H

#include "timing.h"
#include "world.h"

typedef struct comparison {
    const world *start;     /* the first frame */
    const world *recording; /* a file whose groups are the frames; NULL if the boxes move instead */
    size_t frames;
    uint64_t budget; /* checks a frame */
    void (*on_progress)(const bench_result *running, size_t frame, size_t frames); /* may be NULL */

    /* Each frame's pairs, as the first method to finish it found them. */
    pair_hash *expected;
    size_t frames_known;
    const method_info *expected_from;
    double *times;
} comparison;

/* Call it once the fields down to `on_progress` are set. */
bool comparison_open(comparison *self, message *error);
void comparison_close(comparison *self);

/* Turns a copy of one frame into the next. False when memory runs out. */
bool comparison_step(const comparison *self, world *boxes, size_t frame);

/* Measures entry->config. Counts are the first frame's, and the time is the
 * median. Going over budget is a result; an error, a fault, or pairs that differ, fails. */
bool comparison_run(comparison *self, bench_result *entry, message *error);

#endif
