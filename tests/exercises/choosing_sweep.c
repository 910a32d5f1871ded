/* Task 2. Sweeps along the axis on which the boxes are more spread out. */
#include "exercise.h"

#include <stdlib.h>

typedef struct interval {
    float begin, end;
    int box;
} interval;

static int by_begin(const void *left, const void *right) {
    const interval *a = left;
    const interval *b = right;
    return (a->begin > b->begin) - (a->begin < b->begin);
}

static double variance(const exercise *ex, bool along_y) {
    double sum = 0;
    double squares = 0;
    for (int i = 0; i < ex->count; i++) {
        const double at = along_y ? ex->boxes[i].min_y : ex->boxes[i].min_x;
        sum += at;
        squares += at * at;
    }
    return ex->count ? (squares - sum * sum / ex->count) / ex->count : 0;
}

void find_pairs(exercise *ex) {
    const bool along_y = variance(ex, true) > variance(ex, false);
    interval *list = lend(ex, (size_t)ex->count, sizeof(interval));
    for (int i = 0; i < ex->count; i++) {
        const box b = ex->boxes[i];
        list[i] = along_y ? (interval){b.min_y, b.max_y, i} : (interval){b.min_x, b.max_x, i};
    }
    qsort(list, (size_t)ex->count, sizeof(interval), by_begin);
    for (int i = 0; i < ex->count; i++) {
        for (int j = i + 1; j < ex->count && list[j].begin <= list[i].end; j++) {
            if (check(ex, list[i].box, list[j].box)) {
                report(ex, list[i].box, list[j].box);
            }
        }
    }
}
