/* Task: sweep
 *
 * Sort the boxes by where they begin along x. Each can then meet only
 * the later ones that begin before it ends.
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

/* Step 1. Check the box of list[i] against those that follow it in
 * the list, and report those that collide. Stop at the first one that
 * begins after list[i] ends. */
static void check_later(exercise *ex, const interval *list, int i) {
}

/* Step 2. For qsort: return a negative number if `a` begins before
 * `b`, a positive one if it begins after, and otherwise 0. */
static int by_begin(const void *left, const void *right) {
    const interval *a = left;
    const interval *b = right;
    return a->box - b->box;
}

/* ---- The rest is written for you ---- */

void find_pairs(exercise *ex) {
    size_t count = (size_t)ex->count;
    interval *list = lend(ex, count, sizeof *list); /* freed for you */
    for (int i = 0; i < ex->count; i++) {
        list[i] = (interval){ex->boxes[i].min_x, ex->boxes[i].max_x, i};
    }
    qsort(list, count, sizeof *list, by_begin);
    for (int i = 0; i < ex->count; i++) {
        draw_sweep(ex, false, list[i].begin); /* false: along x */
        narrate(ex, list[i].box, "the line meets box %d", list[i].box);
        check_later(ex, list, i);
    }
}
