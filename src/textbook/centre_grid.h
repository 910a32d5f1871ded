/* The tutorial's shortcut. It is inexact, so it lives here and not in the library; its calls
 * mirror the library's. */
#ifndef CENTRE_GRID_H
#define CENTRE_GRID_H

#include "world.h"

typedef struct centre_grid {
    const world *boxes; /* borrowed from the last update */
    size_t columns, rows;
    bool strict;
    uint32_t *ends;    /* cell c is members[ends[c - 1] .. ends[c]) */
    uint32_t *members; /* box indices, in the same allocation */
} centre_grid;

/* The cell, counted row by row, of a grid over the world that holds a box's centre. */
size_t cell_of_centre(const world *boxes, size_t index, size_t columns, size_t rows);

bp_status centre_grid_update(centre_grid *self, const world *boxes, const bp_options *options);
bp_status centre_grid_find_pairs(const centre_grid *self, const bp_search *search,
                                 bp_counts *counts);
void centre_grid_list_cells(const centre_grid *self, bp_cell_fn *on_cell, void *user);
void centre_grid_free(centre_grid *self);

#endif
