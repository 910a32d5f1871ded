/* Running methods over the same moving frames, and checking that they find the same pairs. */
#ifndef COMPARISON_H
#define COMPARISON_H

#include "timing.h"
#include "world.h"

typedef struct comparison {
    const world *start;     /* the first frame */
    const world *recording; /* a file whose groups are the frames; NULL if the boxes move instead */
    size_t frames;
    uint64_t budget; /* the most checks that a method may make in one frame */
    void (*on_progress)(const bench_result *running, size_t frame, size_t frames); /* may be NULL */

    /* For each frame, the hash of its pairs, as found by the first method to finish it. Later
     * methods must match that hash. The first `frames_known` entries are filled in. */
    pair_hash *expected;
    size_t frames_known;
    const method_info *expected_from;
    double *times; /* of each frame, for the method that is running */
} comparison;

/* Allocates the arrays. Set the fields from `start` to `on_progress` first. */
bool comparison_open(comparison *self, message *error);
void comparison_close(comparison *self);

/* Advances `boxes`, a copy of frame number `frame`, to the next frame. False when memory runs
 * out. */
bool comparison_step(const comparison *self, world *boxes, size_t frame);

/* Runs the method of entry->config over all the frames, and fills in the rest of `entry`. The
 * counts are the first frame's, and the time is the median. Returns false on an error, on a fault
 * in the method, or if its pairs differ from an earlier method's. Going over budget is not a
 * failure, and is recorded in entry->run.status. */
bool comparison_run(comparison *self, bench_result *entry, message *error);

#endif
