/* Sort and sweep: order the boxes by where they begin on one axis.
 * Each can only meet those that begin before it ends.
 *
 * Cost: a sort, and a check for each pair that overlaps on that axis.
 * Defeated by: boxes lined up across the axis. */
#include "exercise.h"

#include <stdlib.h>

typedef struct interval {
    float begin, end;
    int box;
} interval;

static int by_begin(const void *left, const void *right) {
    const interval *a = left;
    const interval *b = right;
    if (a->begin != b->begin) {
        return a->begin < b->begin ? -1 : 1;
    }
    return a->box - b->box;
}

void find_pairs(exercise *ex) {
    bool along_y = sweeps_along_y(ex);
    int count = ex->count;
    interval *list = lend(ex, (size_t)count, sizeof(interval));
    for (int i = 0; i < count; i++) {
        box b = ex->boxes[i];
        if (along_y) {
            list[i] = (interval){b.min_y, b.max_y, i};
            narrate(ex, i, "box %d runs from %g to %g on y", i, b.min_y,
                    b.max_y);
        } else {
            list[i] = (interval){b.min_x, b.max_x, i};
            narrate(ex, i, "box %d runs from %g to %g on x", i, b.min_x,
                    b.max_x);
        }
    }
    qsort(list, (size_t)count, sizeof(interval), by_begin);
    narrate(ex, NO_BOX, "sort them by where they begin");

    for (int i = 0; i < count; i++) {
        interval a = list[i];
        draw_sweep(ex, along_y, a.begin);
        narrate(ex, a.box,
                "the line reaches box %d: check those after it "
                "that begin before it ends",
                a.box);
        for (int j = i + 1; j < count && list[j].begin <= a.end; j++) {
            if (check(ex, a.box, list[j].box)) {
                report(ex, a.box, list[j].box);
            }
        }
    }
}
