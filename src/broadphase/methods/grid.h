/* What grid.c, which builds and searches the grid, shares with grid_queries.c. */
#ifndef BP_GRID_H
#define BP_GRID_H

#include "methods.h"

typedef struct grid {
    size_t columns, rows;
    bp_binning x_bins, y_bins;
    bp_buffer ends;    /* uint32_t: cell c is entries [ends[c - 1], ends[c]) */
    bp_buffer entries; /* every cell's copies, cell after cell */
    size_t box_count;
    bool is_too_fine;    /* so many cells or copies that a query might cost far more than a scan */
    bp_buffer originals; /* if is_too_fine: one entry for each box, so a query can scan them */
} grid;

/* The block of cells that a box touches, inclusive. */
typedef struct cell_range {
    size_t left, top, right, bottom;
} cell_range;

static inline cell_range cells_under(const grid *self, const bp_box *box) {
    return (cell_range){.left = bp_bin_of(&self->x_bins, box->min_x),
                        .top = bp_bin_of(&self->y_bins, box->min_y),
                        .right = bp_bin_of(&self->x_bins, box->max_x),
                        .bottom = bp_bin_of(&self->y_bins, box->max_y)};
}

static inline const bp_entry *cell_entries(const grid *self, size_t cell, size_t *count) {
    const uint32_t *ends = self->ends.data;
    uint32_t first = cell > 0 ? ends[cell - 1] : 0;
    *count = ends[cell] - first;
    return (const bp_entry *)self->entries.data + first;
}

static inline bp_box cell_box(const grid *self, size_t column, size_t row) {
    return (bp_box){.min_x = bp_bin_edge(&self->x_bins, column),
                    .min_y = bp_bin_edge(&self->y_bins, row),
                    .max_x = bp_bin_edge(&self->x_bins, column + 1),
                    .max_y = bp_bin_edge(&self->y_bins, row + 1)};
}

/* The most cells and copies that a query may look at, which is about three times the cost of
 * checking every box. Past that limit, the query checks every box instead. */
static inline size_t query_budget(const grid *self) {
    return 3 * self->box_count + 256;
}

uint32_t bp_repeat_flags(const cell_range *range, size_t column, size_t row);
bool bp_grid_region(const void *state, bp_query *query);
bool bp_grid_walk(const void *state, const bp_box *extent, bp_walk *walk);

#endif
