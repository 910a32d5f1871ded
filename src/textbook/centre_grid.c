/* The grid of many tutorials: a box goes only in the cell of its
 * centre, and is checked against the others in that cell.
 *
 * Cost: a little under the real grid's, as no box is in two cells.
 * Defeated by: two boxes that collide across a border. It never sees
 * them, so this method is WRONG. */
#include "exercise.h"

typedef struct entry {
    int box;
    struct entry *next;
} entry;

typedef struct cell {
    box area;
    entry *first;
    int count;
} cell;

/* Which of `count` equal slots from min to max holds `at`. What lies
 * outside goes to the nearest, or it would be lost. */
static int slot(double at, double min, double max, int count) {
    double place = (at - min) / (max - min) * count;
    if (place >= count) {
        return count - 1;
    }
    return place > 0 ? (int)place : 0;
}

/* Cells are numbered row by row. */
static int cell_of_centre(exercise *ex, box b) {
    box all = ex->world;
    double x = ((double)b.min_x + b.max_x) / 2;
    double y = ((double)b.min_y + b.max_y) / 2;
    int row = slot(y, all.min_y, all.max_y, grid_rows(ex));
    int col = slot(x, all.min_x, all.max_x, grid_columns(ex));
    return row * grid_columns(ex) + col;
}

static cell *make_cells(exercise *ex, int columns, int rows) {
    cell *cells =
        lend(ex, (size_t)columns * (size_t)rows, sizeof(cell));
    box all = ex->world;
    float width = (all.max_x - all.min_x) / (float)columns;
    float height = (all.max_y - all.min_y) / (float)rows;
    for (int i = 0; i < columns * rows; i++) {
        int row = i / columns;
        float x = all.min_x + (float)(i % columns) * width;
        float y = all.min_y + (float)row * height;
        cells[i].area = (box){x, y, x + width, y + height};
        draw_cell(ex, cells[i].area, 0, 0);
    }
    return cells;
}

static void add(exercise *ex, cell *to, int index) {
    entry *added = lend(ex, 1, sizeof(entry));
    *added = (entry){index, to->first};
    to->first = added;
    to->count++;
    draw_cell(ex, to->area, 0, to->count);
}

void find_pairs(exercise *ex) {
    cell *cells = make_cells(ex, grid_columns(ex), grid_rows(ex));
    for (int index = 0; index < ex->count; index++) {
        int i = cell_of_centre(ex, ex->boxes[index]);
        add(ex, &cells[i], index);
        narrate(ex, index, "by its centre, box %d goes in cell %d",
                index, i);
    }
    for (int i = 0; i < grid_columns(ex) * grid_rows(ex); i++) {
        draw_cell(ex, cells[i].area, 0, cells[i].count);
        narrate(ex, NO_BOX, "search cell %d, which holds %d box%s", i,
                cells[i].count, cells[i].count == 1 ? "" : "es");
        for (entry *a = cells[i].first; a; a = a->next) {
            for (entry *b = a->next; b; b = b->next) {
                if (check(ex, a->box, b->box)) {
                    report(ex, a->box, b->box);
                }
            }
        }
    }
}
