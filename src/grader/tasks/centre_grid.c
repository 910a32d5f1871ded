/* Task: centre-grid
 *
 * Each box goes only in the cell of its centre, so this grid misses
 * pairs across a border. Keep one cell for each box, and mend the
 * search. A box is checked against the earlier ones, and then added.
 *
 * Do steps 1 to 2 in order, and save after each to see your marks.
 * To get marks, give this file to `broadphase try` or `./run try`.
 *
 *   ex->boxes[i]      box i: min_x, min_y, max_x, max_y; y points down
 *   check(ex, a, b)   whether boxes a and b collide; touching counts
 *   report(ex, a, b)  call it once for each pair that collides */
#include "exercise.h"

/* One box in a cell's list. */
typedef struct entry {
    int box; /* its number */
    struct entry *next;
} entry;

static int column_at(exercise *ex, float x);
static int row_at(exercise *ex, float y);
static void check_cell(exercise *ex, entry **cells, int column, int row,
                       int a);

/* Step 1. Call check_cell for every cell that comes within `reach` of
 * box `a`. So far it looks only in the cell of its own centre. */
static void search(exercise *ex, entry **cells, int a, float reach) {
    box b = ex->boxes[a];
    check_cell(ex, cells, column_at(ex, (b.min_x + b.max_x) / 2),
               row_at(ex, (b.min_y + b.max_y) / 2), a);
}

/* Step 2. Return how far this box reaches from its centre, along x or
 * y, whichever is further. */
static float reach_of(box b) {
    return 0;
}

/* ---- The rest is written for you ---- */

/* What lies outside the world goes to the nearest slot. */
static int slot(float at, float min, float max, int count) {
    float place = (at - min) / (max - min) * (float)count;
    if (place >= (float)count) {
        return count - 1;
    }
    return place > 0 ? (int)place : 0;
}

static int column_at(exercise *ex, float x) {
    return slot(x, ex->world.min_x, ex->world.max_x, grid_columns(ex));
}

static int row_at(exercise *ex, float y) {
    return slot(y, ex->world.min_y, ex->world.max_y, grid_rows(ex));
}

static void check_cell(exercise *ex, entry **cells, int column, int row,
                       int a) {
    entry *first = cells[row * grid_columns(ex) + column];
    for (const entry *b = first; b; b = b->next) {
        if (check(ex, a, b->box)) {
            report(ex, a, b->box);
        }
    }
}

static void draw_cells(exercise *ex, entry **cells) {
    box all = ex->world;
    int columns = grid_columns(ex);
    float width = (all.max_x - all.min_x) / (float)columns;
    float height = (all.max_y - all.min_y) / (float)grid_rows(ex);
    for (int i = 0; i < columns * grid_rows(ex); i++) {
        int row = i / columns;
        int count = 0;
        float x = all.min_x + (float)(i % columns) * width;
        float y = all.min_y + (float)row * height;
        for (const entry *item = cells[i]; item; item = item->next) {
            count++;
        }
        draw_cell(ex, (box){x, y, x + width, y + height}, 0, count);
    }
}

void find_pairs(exercise *ex) {
    int columns = grid_columns(ex);
    entry **cells = lend(ex, (size_t)columns * (size_t)grid_rows(ex),
                         sizeof(entry *)); /* freed for you */
    entry *items = lend(ex, (size_t)ex->count, sizeof(entry));
    float reach = 0; /* the furthest of any box in the grid */
    for (int a = 0; a < ex->count; a++) {
        search(ex, cells, a, reach);
        box b = ex->boxes[a];
        int i = row_at(ex, (b.min_y + b.max_y) / 2) * columns +
                column_at(ex, (b.min_x + b.max_x) / 2);
        items[a] = (entry){a, cells[i]};
        cells[i] = &items[a];
        if (reach_of(b) > reach) {
            reach = reach_of(b);
        }
    }
    draw_cells(ex, cells);
}
