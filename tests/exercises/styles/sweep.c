/* Task: sweep
 *
 * The line moves from right to left, with a list of the boxes that it is crossing. */
#include "exercise.h"

#include <stdlib.h>

static const box *boxes;

static int by_right_edge(const void *left, const void *right) {
    const float a = boxes[*(const int *)left].max_x;
    const float b = boxes[*(const int *)right].max_x;
    return (a < b) - (a > b);
}

void find_pairs(exercise *ex) {
    boxes = ex->boxes;
    int *order = lend(ex, (size_t)ex->count, sizeof(int));
    int *active = lend(ex, (size_t)ex->count, sizeof(int));
    for (int i = 0; i < ex->count; i++) {
        order[i] = i;
    }
    qsort(order, (size_t)ex->count, sizeof(int), by_right_edge);
    int active_count = 0;
    for (int i = 0; i < ex->count; i++) {
        const int a = order[i];
        int kept = 0;
        for (int j = 0; j < active_count; j++) {
            if (boxes[active[j]].min_x <= boxes[a].max_x) {
                active[kept++] = active[j];
                if (check(ex, a, active[j])) {
                    report(ex, a, active[j]);
                }
            }
        }
        active[kept] = a;
        active_count = kept + 1;
        draw_sweep(ex, false, boxes[a].max_x);
    }
}
