/* Task: grid
 *
 * Arrays in place of lists. A pair is checked only in the cell that reports it, and the cells that
 * hold a box are drawn once, at the end. */
#include "exercise.h"

static int slot(double at, double min, double max, int count) {
    const double place = (at - min) * count / (max - min);
    if (place < 0) {
        return 0;
    }
    return place < count ? (int)place : count - 1;
}

static int cell_at(exercise *ex, float x, float y) {
    const box all = ex->world;
    return slot(y, all.min_y, all.max_y, grid_rows(ex)) * grid_columns(ex) +
           slot(x, all.min_x, all.max_x, grid_columns(ex));
}

/* With no `lists`, this only counts. */
static void fill(exercise *ex, int *counts, int **lists) {
    const int columns = grid_columns(ex);
    for (int i = 0; i < ex->count; i++) {
        const int first = cell_at(ex, ex->boxes[i].min_x, ex->boxes[i].min_y);
        const int last = cell_at(ex, ex->boxes[i].max_x, ex->boxes[i].max_y);
        for (int row = first / columns; row <= last / columns; row++) {
            for (int column = first % columns; column <= last % columns; column++) {
                const int cell = row * columns + column;
                if (lists) {
                    lists[cell][counts[cell]] = i;
                }
                counts[cell]++;
            }
        }
    }
}

static void search(exercise *ex, int cell, const int *list, int count) {
    for (int i = 0; i < count; i++) {
        for (int j = 0; j < i; j++) {
            const box p = ex->boxes[list[i]];
            const box q = ex->boxes[list[j]];
            const int owner = cell_at(ex, p.min_x > q.min_x ? p.min_x : q.min_x,
                                      p.min_y > q.min_y ? p.min_y : q.min_y);
            if (owner == cell && check(ex, list[i], list[j])) {
                report(ex, list[i], list[j]);
            }
        }
    }
}

void find_pairs(exercise *ex) {
    const int columns = grid_columns(ex);
    const int cells = columns * grid_rows(ex);
    int *counts = lend(ex, (size_t)cells, sizeof(int));
    int **lists = (int **)lend(ex, (size_t)cells, sizeof(int *));
    fill(ex, counts, NULL);
    for (int i = 0; i < cells; i++) {
        lists[i] = lend(ex, (size_t)counts[i], sizeof(int));
        counts[i] = 0;
    }
    fill(ex, counts, lists);
    for (int i = 0; i < cells; i++) {
        search(ex, i, lists[i], counts[i]);
    }
    const float width = (ex->world.max_x - ex->world.min_x) / (float)columns;
    const float height = (ex->world.max_y - ex->world.min_y) / (float)grid_rows(ex);
    for (int i = 0; i < cells; i++) {
        const int row = i / columns;
        const float x = ex->world.min_x + width * (float)(i % columns);
        const float y = ex->world.min_y + height * (float)row;
        if (counts[i] > 0) {
            draw_cell(ex, (box){x, y, x + width, y + height}, 0, counts[i]);
        }
    }
}
