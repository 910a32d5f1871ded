/* The detector's insides, for the calls that are written once on top of the methods. */
#ifndef BP_DETECTOR_H
#define BP_DETECTOR_H

#include "method_table.h"

struct bp_detector {
    bp_memory memory; /* first, as bp_create_owner requires */
    bp_options options;
    const bp_method_table *method;
    const bp_kernel_table *kernel;

    size_t count; /* 0 after a failed update, and then `state` must not be read */
    size_t parts;
    bp_box extent;
    const bp_filter *filters;
    bool has_layerless; /* some box is on no layer, and so in no mask */

    bp_query_trace trace;
    bp_usage *usage; /* points to the next, so that a const call can write to it */
    bp_usage own_usage;

    uint32_t bad_box;
    char error[64];
    bp_buffer filter_buffer, pair_buffer, spare_pair_buffer;
    max_align_t state[];
};

/* Sets all of a probe but its region and `visit`. Until bp_finish_probe, which returns the query's
 * status, the thread is in the plain floating-point mode. */
static inline void bp_start_probe(bp_probe *probe, const bp_detector *detector, uint32_t mask) {
    probe->mask = mask;
    /* Looking a box's layers up may cost more than checking it. */
    probe->filters = mask == BP_ALL_LAYERS && !detector->has_layerless ? NULL : detector->filters;
    probe->trace = detector->trace.on_cell || detector->trace.on_check ? &detector->trace : NULL;
    probe->guard =
        (bp_guard){bp_start_watch(detector->usage, detector->usage), bp_enter_plain_mode()};
    probe->status = BP_OK;
    probe->checks = probe->node_tests = 0;
}

static inline bp_status bp_finish_probe(const bp_probe *probe) {
    bp_leave_plain_mode(probe->guard.callers);
    return probe->status;
}

/* These two return false if the query ended early. */
static inline bool bp_run_probe(const bp_detector *detector, bp_probe *probe) {
    return detector->count == 0 || detector->method->region(detector->state, probe);
}

static inline bool bp_run_walk(const bp_detector *detector, bp_walk *walk) {
    return detector->count == 0 || detector->method->walk(detector->state, &detector->extent, walk);
}

#endif
