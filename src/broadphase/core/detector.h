/* The detector's insides, for the calls that are written once on top of the methods. */
#ifndef BP_DETECTOR_H
#define BP_DETECTOR_H

#include "method.h"

struct bp_detector {
    bp_memory memory; /* first, as bp_create_owner requires */
    bp_options options;
    const bp_method_table *method;
    const bp_kernel_table *kernel;

    size_t count; /* 0 after a failed update, and then `state` must not be read */
    size_t parts;
    bp_box extent;
    double spacing; /* a guess at the gap between boxes, where queries start widening from */
    const bp_filter *filters;

    uint32_t bad_box;
    char error[64];
    bp_buffer filter_buffer, pair_buffer, spare_pair_buffer;
    max_align_t state[];
};

static inline bool bp_in_mask(const bp_detector *detector, uint32_t index, uint32_t mask) {
    return (mask & (detector->filters ? detector->filters[index].layers : BP_ALL_LAYERS)) != 0;
}

/* Runs a region query; false if it was stopped. */
static inline bool bp_run_probe(const bp_detector *detector, bp_probe *probe) {
    return detector->count == 0 || detector->method->region(detector->state, probe);
}

#endif
