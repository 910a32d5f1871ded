/* The definition of bp_detector, and the code that runs a query on each of its groups. */
#ifndef BP_DETECTOR_H
#define BP_DETECTOR_H

#include "method_table.h"

enum { BP_MAX_GROUPS = 8 };

/* A subset of the boxes with its own instance of the method. A detector has one group, unless
 * splitting by layer saves checks: see grouping.c. */
typedef struct bp_group {
    void *state;         /* the method's data structure */
    size_t first, count; /* its range in bp_detector.grouped */
    /* The number of independent parts in the search for this group's own pairs. It is 0 if the
     * group's boxes ignore each other. */
    size_t parts;
    bp_box extent;
    bp_filter filter; /* the union of its boxes' filters */
} bp_group;

/* Two groups whose boxes may collide. Each box of `outer` is looked up in `inner`. */
typedef struct bp_group_pair {
    const bp_group *outer, *inner;
} bp_group_pair;

struct bp_detector {
    bp_memory memory; /* first, as bp_create_object requires */
    bp_options options;
    const bp_method_table *method;
    const bp_kernel_table *kernel;

    size_t count;
    size_t group_count; /* 0 with no boxes, as after a failed update */
    bp_group groups[BP_MAX_GROUPS];
    size_t group_pair_count;
    bp_group_pair group_pairs[BP_MAX_GROUPS * (BP_MAX_GROUPS - 1) / 2];
    /* These three are set only with several groups. `grouped` is the boxes sorted by group,
     * indices[p] is the caller's index of grouped[p], and places[i] is where the caller's box i is
     * in `grouped`. */
    const bp_box *grouped;
    const uint32_t *indices, *places;
    const bp_filter *filters;
    bool has_layerless; /* some box is on no layer, so even BP_ALL_LAYERS leaves it out */
    /* Set in place of `filters` when the detector belongs to a bp_world, which applies the layers
     * to its queries itself. */
    bp_filter (*find_filter)(const void *state, uint32_t index);

    bp_query_trace trace;
    bp_usage *usage; /* points to own_usage, so that a const call can write to it */
    bp_usage own_usage;

    uint32_t bad_box;
    char error[64];
    bp_buffer group_buffer, state_buffer; /* state_buffer is for all groups but the first */
    bp_buffer filter_buffer, pair_buffer, spare_pair_buffer;
    bp_max_align state[]; /* the method's state for the first group */
};

/* The second half of bp_create. `options` must be valid, with its defaults filled in. */
bp_status bp_create_detector(const bp_options *options, const bp_kernel_table *kernel,
                             const bp_method_table *method, bp_detector **detector);

/* Records an invalid box for bp_bad_box and bp_update_error, and returns BP_ERROR_BOX. */
bp_status bp_report_bad_box(bp_detector *detector, uint32_t index, const bp_box *box);

/* A query's `filters`. It has none when every box matches, because loading a filter can cost more
 * than the check. */
static inline const bp_filter *bp_filters_for(const bp_detector *detector, uint32_t mask) {
    const bool all_match = mask == BP_ALL_LAYERS && !detector->has_layerless;
    return all_match ? NULL : detector->filters;
}

/* Initialises a query, except for `region` and `visit`. The thread is in the default floating-point
 * mode until bp_finish_query, which returns the query's status. */
static inline void bp_start_query(bp_query *query, const bp_detector *detector, uint32_t mask) {
    query->mask = mask;
    query->filters = bp_filters_for(detector, mask);
    const bool is_traced = detector->trace.on_cell || detector->trace.on_check;
    query->trace = is_traced ? &detector->trace : NULL;
    query->callback.stamp = bp_take_single_stamp(detector->usage);
    query->callback.caller_mode = bp_reset_fp_mode();
    query->status = BP_OK;
    query->checks = 0;
    query->node_tests = 0;
}

static inline bp_status bp_finish_query(const bp_query *query) {
    bp_restore_fp_mode(query->callback.caller_mode);
    return query->status;
}

/* Like bp_start_query, for a walk. The caller must then set the walk's start, move and limit. */
static inline void bp_start_walk(bp_walk *walk, const bp_detector *detector, uint32_t mask,
                                 bool (*visit)(bp_query *, const bp_entry *)) {
    bp_start_query(&walk->query, detector, mask);
    walk->query.visit = visit;
    walk->max_index = BP_ANY_INDEX;
    walk->kept = 0;
    walk->must_scan = false;
}

/* The next three functions return false if the query ended early. */
static inline bool bp_run_region_query(const bp_detector *detector, bp_query *query) {
    for (size_t i = 0; i < detector->group_count; i++) {
        const bp_group *group = &detector->groups[i];
        if ((group->filter.layers & query->mask) == 0) {
            continue;
        }
        if (!detector->method->region(group->state, query)) {
            return false;
        }
    }
    return true;
}

static inline bool bp_walk_groups(const bp_detector *detector, bp_walk *walk) {
    for (size_t i = 0; i < detector->group_count; i++) {
        const bp_group *group = &detector->groups[i];
        if ((group->filter.layers & walk->query.mask) == 0) {
            continue;
        }
        if (!detector->method->walk(group->state, &group->extent, walk)) {
            return false;
        }
    }
    return true;
}

static inline bool bp_run_walk(const bp_detector *detector, bp_walk *walk) {
    if (bp_walk_groups(detector, walk)) {
        return true;
    }
    if (walk->query.status != BP_OK) {
        return false;
    }
    /* The status is still BP_OK, so the method gave up because the walk was costing too much. Start
     * again, and check every box. */
    walk->kept = 0;
    walk->must_scan = true;
    return bp_walk_groups(detector, walk);
}

#endif
