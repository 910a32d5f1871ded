/* Task 1. A box still goes only in the cell of its centre, but looks in every cell that could hold
 * the centre of a box that touches it. */
#include "exercise.h"

#include <math.h>

static int slot(double at, double min, double max, int count) {
    return (int)fmax(0, fmin((at - min) / (max - min) * count, count - 1));
}

static int cell_at(exercise *ex, double x, double y) {
    return slot(y, ex->world.min_y, ex->world.max_y, grid_rows(ex)) * grid_columns(ex) +
           slot(x, ex->world.min_x, ex->world.max_x, grid_columns(ex));
}

void find_pairs(exercise *ex) {
    const int columns = grid_columns(ex);
    /* Lists of box numbers plus one, so that 0 ends them. */
    int *first = lend(ex, (size_t)columns * (size_t)grid_rows(ex), sizeof(int));
    int *next = lend(ex, (size_t)ex->count, sizeof(int));
    double reach = 0; /* half the longest side of the boxes that are in the grid */
    for (int a = 0; a < ex->count; a++) {
        const box b = ex->boxes[a];
        const int from = cell_at(ex, b.min_x - reach, b.min_y - reach);
        const int to = cell_at(ex, b.max_x + reach, b.max_y + reach);
        for (int row = from / columns; row <= to / columns; row++) {
            for (int column = from % columns; column <= to % columns; column++) {
                for (int i = first[row * columns + column]; i; i = next[i - 1]) {
                    if (check(ex, a, i - 1)) {
                        report(ex, a, i - 1);
                    }
                }
            }
        }
        const int home =
            cell_at(ex, ((double)b.min_x + b.max_x) / 2, ((double)b.min_y + b.max_y) / 2);
        next[a] = first[home];
        first[home] = a + 1;
        reach = fmax(reach, fmax((double)b.max_x - b.min_x, (double)b.max_y - b.min_y) / 2);
    }
}
