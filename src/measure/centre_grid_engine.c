#include "centre_grid.h"
#include "engines.h"

#include <stdlib.h>

typedef struct shortcut {
    centre_grid grid;
    bp_options options;
} shortcut;

static bp_status create(const method_row *method, const bp_options *options, void **state) {
    (void)method;
    shortcut *self = *state = calloc(1, sizeof *self);
    if (!self) {
        return BP_ERROR_MEMORY;
    }
    self->options = *options;
    return BP_OK;
}

static bp_status update(void *state, const world *boxes) {
    shortcut *self = state;
    return centre_grid_update(&self->grid, boxes, &self->options);
}

static bp_status search(const void *state, const bp_search *asked, bp_counts *counts) {
    return centre_grid_find_pairs(&((const shortcut *)state)->grid, asked, counts);
}

static void list_cells(const void *state, bp_cell_fn *on_cell, void *user) {
    centre_grid_list_cells(&((const shortcut *)state)->grid, on_cell, user);
}

static size_t bytes(const void *state) {
    const centre_grid *grid = &((const shortcut *)state)->grid;
    return grid->boxes ? (grid->columns * grid->rows + grid->boxes->count) * sizeof(uint32_t) : 0;
}

static void destroy(void *state) {
    centre_grid_free(&((shortcut *)state)->grid);
    free(state);
}

const engine centre_grid_engine = {create, update, search, list_cells, bytes, destroy};
