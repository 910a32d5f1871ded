#include "finder.h"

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

void finder_reset(finder *self) {
    bp_destroy(self->detector);
    self->detector = NULL;
    centre_grid_free(&self->shortcut);
}
