/* Any of the demo's seven methods behind one set of calls. */
#ifndef FINDER_H
#define FINDER_H

#include "centre_grid.h"
#include "settings.h"

/* Starts zeroed. */
typedef struct finder {
    bp_detector *detector; /* NULL for centre-grid, and until the first update */
    centre_grid shortcut;
} finder;

/* Makes the library's detector for a method over a world. */
bp_status create_detector(const host *on, int method, bp_options options, const world *boxes,
                          bp_detector **detector);

/* Call finder_reset first if the settings or the world's bounds have changed. */
bp_status finder_update(finder *self, const host *on, const settings *chosen, const world *boxes);

bp_status finder_search(const finder *self, const bp_search *search, bp_counts *counts);
void finder_list_cells(const finder *self, bp_cell_fn *on_cell, void *user);

/* Says so if the library used a coarser grid than was asked for; otherwise empty. */
phrase describe_coarsening(const finder *self, const settings *chosen, const world *boxes);

/* Frees everything. */
void finder_reset(finder *self);

#endif
