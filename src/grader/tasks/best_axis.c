/* Task: best-axis
 *
 * A sweep along x is brute force when the boxes stand in a column.
 * Choose the axis from the boxes.
 *
 * Do steps 1 to 2 in order, and save after each to see your marks.
 * To get marks, give this file to `broadphase try` or `./run try`.
 *
 *   ex->boxes[i]      box i: min_x, min_y, max_x, max_y; y points down
 *   check(ex, a, b)   whether boxes a and b collide; touching counts
 *   report(ex, a, b)  call it once for each pair that collides */
#include "exercise.h"

#include <stdlib.h>

typedef struct interval {
    float begin, end;
    int box; /* its number */
} interval;

/* Step 1. Return where the box begins and ends on the chosen axis. */
static interval interval_of(exercise *ex, int index, bool along_y) {
    return (interval){(float)index, (float)index, index};
}

/* Step 2. Return whether the boxes are more spread out along y than
 * along x. The variance of their positions is a good measure. */
static bool should_sweep_along_y(exercise *ex) {
    return false;
}

/* ---- The rest is written for you ---- */

static int by_begin(const void *left, const void *right) {
    const interval *a = left;
    const interval *b = right;
    if (a->begin != b->begin) {
        return a->begin < b->begin ? -1 : 1;
    }
    return 0;
}

void find_pairs(exercise *ex) {
    bool along_y = should_sweep_along_y(ex);
    int count = ex->count;
    interval *list = lend(ex, (size_t)count, sizeof *list);
    for (int i = 0; i < count; i++) {
        list[i] = interval_of(ex, i, along_y);
    }
    qsort(list, (size_t)count, sizeof *list, by_begin);
    for (int i = 0; i < count; i++) {
        interval a = list[i];
        draw_sweep(ex, along_y, a.begin);
        for (int j = i + 1; j < count && list[j].begin <= a.end; j++) {
            if (check(ex, a.box, list[j].box)) {
                report(ex, a.box, list[j].box);
            }
        }
    }
}
