/* The detector's insides, for the calls that are written once on top of the methods. */
#ifndef BP_DETECTOR_H
#define BP_DETECTOR_H

#include "method_table.h"

enum { BP_MAX_GROUPS = 8 };

/* Some of the boxes, in a structure of their own. There is one group unless layers make more pay.
 */
typedef struct bp_group {
    void *state;         /* the method's */
    size_t first, count; /* among the detector's grouped boxes */
    size_t parts;        /* of the search within it; 0 if its boxes all ignore each other */
    bp_box extent;
    bp_filter filter; /* the union of its boxes' */
} bp_group;

static inline bool bp_filters_match(bp_filter a, bp_filter b) {
    return (a.layers & b.mask) && (b.layers & a.mask);
}

/* Two groups that may pair. */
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
    /* If there are several groups: the boxes group by group, their indices, and each index's place.
     */
    const bp_box *grouped;
    const uint32_t *indices, *places;
    const bp_filter *filters;
    bool has_layerless; /* some box is on no layer, and so in no mask */

    bp_query_trace trace;
    bp_usage *usage; /* points to the next, so that a const call can write to it */
    bp_usage own_usage;

    uint32_t bad_box;
    char error[64];
    bp_buffer group_buffer, state_buffer; /* the first group has `state` */
    bp_buffer filter_buffer, pair_buffer, spare_pair_buffer;
    bp_max_align state[];
};

/* Sets all of a probe but its region and `visit`. Until bp_finish_query, which returns the query's
 * status, the thread is in the plain floating-point mode. */
static inline void bp_start_query(bp_query *query, const bp_detector *detector, uint32_t mask) {
    query->mask = mask;
    /* Looking a box's layers up may cost more than checking it. */
    query->filters = mask == BP_ALL_LAYERS && !detector->has_layerless ? NULL : detector->filters;
    query->trace = detector->trace.on_cell || detector->trace.on_check ? &detector->trace : NULL;
    query->callback =
        (bp_callback_state){bp_take_stamp(detector->usage, detector->usage), bp_reset_fp_mode()};
    query->status = BP_OK;
    query->checks = query->node_tests = 0;
}

static inline bp_status bp_finish_query(const bp_query *query) {
    bp_restore_fp_mode(query->callback.caller_mode);
    return query->status;
}

/* The same for a walk, apart from where it starts, how it moves and its limit. */
static inline void bp_start_walk(bp_walk *walk, const bp_detector *detector, uint32_t mask,
                                 bool (*visit)(bp_query *, const bp_entry *)) {
    bp_start_query(&walk->query, detector, mask);
    walk->query.visit = visit;
    walk->max_index = BP_ANY_INDEX;
    walk->kept = 0;
    walk->must_scan = false;
}

/* These return false if the query ended early. */
static inline bool bp_run_region_query(const bp_detector *detector, bp_query *query) {
    for (size_t i = 0; i < detector->group_count; i++) {
        const bp_group *group = &detector->groups[i];
        if (group->filter.layers & query->mask && !detector->method->region(group->state, query)) {
            return false;
        }
    }
    return true;
}

static inline bool bp_walk_groups(const bp_detector *detector, bp_walk *walk) {
    for (size_t i = 0; i < detector->group_count; i++) {
        const bp_group *group = &detector->groups[i];
        if (group->filter.layers & walk->query.mask &&
            !detector->method->walk(group->state, &group->extent, walk)) {
            return false;
        }
    }
    return true;
}

static inline bool bp_run_walk(const bp_detector *detector, bp_walk *walk) {
    bool finished = bp_walk_groups(detector, walk);
    if (!finished && walk->query.status == BP_OK) {
        walk->kept = 0;
        walk->must_scan = true;
        finished = bp_walk_groups(detector, walk);
    }
    return finished;
}

#endif
