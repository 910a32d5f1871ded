#include "engines.h"

static bp_status create(const method_info *method, const bp_options *options, void **state) {
    bp_options config = *options;
    config.method = method->library;
    bp_detector *detector;
    bp_status status = bp_create(&config, &detector);
    *state = detector;
    return status;
}

static bp_status update(void *state, const world *boxes) {
    return bp_update_layers(state, boxes->boxes, boxes->filters, boxes->count);
}

static bp_status search(const void *state, const bp_search *asked, bp_counts *counts) {
    return bp_find_pairs(state, asked, counts);
}

static void list_cells(const void *state, bp_cell_fn *on_cell, void *user) {
    bp_list_cells(state, on_cell, user);
}

static size_t bytes(const void *state) {
    return bp_memory_used(state);
}

static void destroy(void *state) {
    bp_destroy(state);
}

const engine library_engine = {create, update, search, list_cells, bytes, destroy, NULL};
