/* Task: grid
 *
 * Put each box in every cell that it touches, and then check only the
 * boxes that share a cell.
 *
 * Do steps 1 to 4 in order, and save after each to see your marks.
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

typedef struct cell {
    box area;
    entry *first;
    int count;
} cell;

typedef struct grid {
    int columns, rows;
    cell *cells; /* row by row */
} grid;

static int column_at(exercise *ex, float x);
static int row_at(exercise *ex, float y);
static void add(exercise *ex, grid *all, int column, int row, int box);
static bool reports(exercise *ex, int column, int row, int a, int b);

/* Step 1. Check each pair of the cell's boxes, once. If they collide,
 * and `reports` says that it is this cell's turn, report them. */
static void search_cell(exercise *ex, cell *here, int column, int row) {
    for (const entry *a = here->first; a; a = a->next) {
        /* Go through the entries after `a`. */
    }
}

/* Step 2. Add the box to every cell that it touches. So far it goes
 * only in the cell of its top left corner. */
static void insert(exercise *ex, grid *all, int index) {
    box b = ex->boxes[index];
    add(ex, all, column_at(ex, b.min_x), row_at(ex, b.min_y), index);
}

/* Step 3. Two boxes may share several cells, and just one of those
 * must report them. Return whether this cell holds the top left corner
 * of their overlap. */
static bool reports(exercise *ex, int column, int row, int a, int b) {
    return true;
}

/* Step 4. Which of `count` equal slots from min to max holds `at`? It
 * may be on the edge or outside, and then belongs to the nearest. */
static int slot(float at, float min, float max, int count) {
    return (int)((at - min) / (max - min) * (float)count);
}

/* ---- The rest is written for you ---- */

static int column_at(exercise *ex, float x) {
    return slot(x, ex->world.min_x, ex->world.max_x, grid_columns(ex));
}

static int row_at(exercise *ex, float y) {
    return slot(y, ex->world.min_y, ex->world.max_y, grid_rows(ex));
}

static void add(exercise *ex, grid *all, int column, int row, int box) {
    if (column < 0 || column >= all->columns || row < 0 ||
        row >= all->rows) {
        return; /* there is no such cell */
    }
    cell *to = &all->cells[row * all->columns + column];
    entry *added = lend(ex, 1, sizeof(entry)); /* freed for you */
    *added = (entry){box, to->first};
    to->first = added;
    to->count++;
    draw_cell(ex, to->area, 0, to->count);
    narrate(ex, box, "box %d goes in this cell", box);
}

void find_pairs(exercise *ex) {
    grid all = {grid_columns(ex), grid_rows(ex), NULL};
    int cells = all.columns * all.rows;
    box world = ex->world;
    float width = (world.max_x - world.min_x) / (float)all.columns;
    float height = (world.max_y - world.min_y) / (float)all.rows;
    all.cells = lend(ex, (size_t)cells, sizeof(cell));
    for (int i = 0; i < cells; i++) {
        int row = i / all.columns;
        float x = world.min_x + (float)(i % all.columns) * width;
        float y = world.min_y + (float)row * height;
        all.cells[i].area = (box){x, y, x + width, y + height};
        draw_cell(ex, all.cells[i].area, 0, 0);
    }
    for (int i = 0; i < ex->count; i++) {
        insert(ex, &all, i);
    }
    for (int i = 0; i < cells; i++) {
        cell *here = &all.cells[i];
        draw_cell(ex, here->area, 0, here->count);
        search_cell(ex, here, i % all.columns, i / all.columns);
    }
}
