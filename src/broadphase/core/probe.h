/* A query in progress, as a method sees it: a region here, and the ordered kinds in walk.h. */
#ifndef BP_PROBE_H
#define BP_PROBE_H

#include "geometry.h"
#include "guard.h"

typedef struct bp_probe bp_probe;
struct bp_probe {
    bp_box region; /* finite; for a walk, the point or box that it starts from */
    uint32_t mask;
    const bp_filter *filters;
    bool strict; /* of a region */
    /* Receives each box that the query wants, with no flags; false ends the query. */
    bool (*visit)(bp_probe *probe, const bp_entry *entry);
    bp_region_fn *on_box; /* the caller's, for a region with no `visit` */
    void *user;
    const bp_query_trace *trace; /* NULL unless the query is traced */
    bp_guard guard;
    bp_status status; /* why it ended early */
    uint64_t checks, node_tests;
};

static inline bool bp_in_mask(const bp_probe *probe, uint32_t index) {
    return (probe->mask & (probe->filters ? probe->filters[index].layers : BP_ALL_LAYERS)) != 0;
}

/* Follows each callback, as bp_before_callback precedes it. False ends the query. */
static inline bool bp_heed_callback(bp_probe *probe, bool going) {
    probe->status = bp_after_callback(&probe->guard, going);
    return probe->status == BP_OK;
}

static inline bool bp_deliver(bp_probe *probe, uint32_t index) {
    bp_before_callback(&probe->guard);
    return bp_heed_callback(probe, probe->on_box(probe->user, index));
}

/* For a traced query only. These and all that follow return false once the query must end. */
bool bp_trace_cell(bp_probe *probe, bp_box box, size_t load, uint32_t depth);
bool bp_trace_check(bp_probe *probe, uint32_t id);
bool bp_trace_checks(bp_probe *probe, const bp_entry *run, size_t count);

/* Checks a run of entries against the region, which has `flags` in their cell as a copy would, and
 * passes on those that collide with it. */
static inline bool bp_probe_run(bp_probe *probe, uint32_t flags, const bp_entry *run,
                                size_t count) {
    probe->checks += count;
    if (probe->trace && !bp_trace_checks(probe, run, count)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        if (!bp_touch(&probe->region, &run[i].box) || bp_is_repeat(flags, run[i].id)) {
            continue;
        }
        bp_entry entry = {run[i].box, bp_index_of(run[i].id)};
        if ((!probe->strict || bp_overlap_strictly(&probe->region, &entry.box)) &&
            bp_in_mask(probe, entry.id) &&
            !(probe->visit ? probe->visit(probe, &entry) : bp_deliver(probe, entry.id))) {
            return false;
        }
    }
    return true;
}

#endif
