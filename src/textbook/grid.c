/* Uniform grid: put each box in every cell that it touches, then check
 * within each cell.
 *
 * Cost: brute force, divided by the number of cells.
 * Defeated by: a crowd in one cell, or boxes of very mixed sizes. */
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
static int cell_at(exercise *ex, float x, float y) {
    box all = ex->world;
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

static void insert(exercise *ex, cell *cells, int index) {
    box b = ex->boxes[index];
    int columns = grid_columns(ex);
    int first = cell_at(ex, b.min_x, b.min_y);
    int last = cell_at(ex, b.max_x, b.max_y);
    for (int row = first / columns; row <= last / columns; row++) {
        for (int col = first % columns; col <= last % columns; col++) {
            int i = row * columns + col;
            add(ex, &cells[i], index);
            narrate(ex, index, "box %d %s cell %d", index,
                    i == first ? "goes in" : "also reaches into", i);
        }
    }
}

/* Two boxes may share several cells. To report them once, only the
 * cell with the top left corner of their overlap does. */
static void check_pair(exercise *ex, const cell *cells, int here, int a,
                       int b) {
    if (!check(ex, a, b)) {
        return;
    }
    box p = ex->boxes[a];
    box q = ex->boxes[b];
    float overlap_x = p.min_x > q.min_x ? p.min_x : q.min_x;
    float overlap_y = p.min_y > q.min_y ? p.min_y : q.min_y;
    int owner = cell_at(ex, overlap_x, overlap_y);
    if (owner != here) {
        draw_cell(ex, cells[owner].area, 0, cells[owner].count);
        narrate(
            ex, a,
            "both are also in cell %d, so they are left to that cell",
            owner);
        draw_cell(ex, cells[here].area, 0, cells[here].count);
        return;
    }
    report(ex, a, b);
}

void find_pairs(exercise *ex) {
    cell *cells = make_cells(ex, grid_columns(ex), grid_rows(ex));
    for (int index = 0; index < ex->count; index++) {
        insert(ex, cells, index);
    }
    for (int i = 0; i < grid_columns(ex) * grid_rows(ex); i++) {
        draw_cell(ex, cells[i].area, 0, cells[i].count);
        narrate(ex, NO_BOX, "search cell %d, which holds %d box%s", i,
                cells[i].count, cells[i].count == 1 ? "" : "es");
        for (entry *a = cells[i].first; a; a = a->next) {
            for (entry *b = a->next; b; b = b->next) {
                check_pair(ex, cells, i, a->box, b->box);
            }
        }
    }
}
