#include "finder.h"

#include <math.h>

bp_status create_detector(const host *on, int method, bp_options options, const world *boxes,
                          bp_detector **detector) {
    options = options_on(on, options);
    options.method = (bp_method)method;
    options.bounds = boxes->bounds;
    return bp_create(&options, detector);
}

bp_status finder_update(finder *self, const host *on, const settings *chosen, const world *boxes) {
    if (chosen->method == METHOD_CENTRE_GRID) {
        return centre_grid_update(&self->shortcut, boxes, &chosen->options);
    }
    bp_status status = self->detector ? BP_OK
                                      : create_detector(on, chosen->method, chosen->options, boxes,
                                                        &self->detector);
    return status == BP_OK ? bp_update(self->detector, boxes->boxes, boxes->count) : status;
}

bp_status finder_search(const finder *self, const bp_search *search, bp_counts *counts) {
    return self->detector ? bp_find_pairs(self->detector, search, counts)
                          : centre_grid_find_pairs(&self->shortcut, search, counts);
}

void finder_list_cells(const finder *self, bp_cell_fn *on_cell, void *user) {
    if (self->detector) {
        bp_list_cells(self->detector, on_cell, user);
    } else {
        centre_grid_list_cells(&self->shortcut, on_cell, user);
    }
}

static bool keep_first_cell(void *user, const bp_cell *cell) {
    *(bp_box *)user = cell->box;
    return false;
}

static double cells_across(float min, float first_edge, float max, uint32_t asked) {
    return first_edge > min && max > min ? round(((double)max - min) / ((double)first_edge - min))
                                         : asked;
}

phrase describe_coarsening(const finder *self, const settings *chosen, const world *boxes) {
    const bp_options *asked = &chosen->options;
    const bp_box *all = &boxes->bounds;
    bp_box first = {0};
    if (chosen->method != BP_METHOD_GRID ||
        bp_list_cells(self->detector, keep_first_cell, &first) != BP_STOPPED) {
        return (phrase){""};
    }
    double columns = cells_across(all->min_x, first.max_x, all->max_x, asked->grid_columns);
    double rows = cells_across(all->min_y, first.max_y, all->max_y, asked->grid_rows);
    /* Coarsening halves; anything less is rounding in the cell's edge. */
    bool coarser =
        asked->grid_columns > 0 && columns * rows <= 0.6 * asked->grid_columns * asked->grid_rows;
    return coarser ? say("coarsened to %.0fx%.0f, as its copies of large boxes would take too much "
                         "memory",
                         columns, rows)
                   : (phrase){""};
}

void finder_reset(finder *self) {
    bp_destroy(self->detector);
    self->detector = NULL;
    centre_grid_free(&self->shortcut);
}
