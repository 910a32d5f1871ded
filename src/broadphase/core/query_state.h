/* A query in progress, as a method sees it: a region here, and the ordered kinds in walk.h. */
#ifndef BP_QUERY_STATE_H
#define BP_QUERY_STATE_H

#include "callback.h"
#include "geometry.h"

typedef struct bp_query bp_query;
struct bp_query {
    bp_box region; /* finite; for a walk, the point or box that it starts from */
    uint32_t mask;
    const bp_filter *filters;
    bool strict; /* of a region */
    /* Receives each box that the query wants, with no flags; false ends the query. */
    bool (*visit)(bp_query *query, const bp_entry *entry);
    bp_region_fn *on_box; /* the caller's, for a region with no `visit` */
    void *user;
    const bp_query_trace *trace; /* NULL unless the query is traced */
    bp_callback_state callback;
    bp_status status; /* why it ended early */
    uint64_t checks, node_tests;
};

static inline bool bp_in_mask(const bp_query *query, uint32_t index) {
    return (query->mask & (query->filters ? query->filters[index].layers : BP_ALL_LAYERS)) != 0;
}

/* Follows each callback, as bp_before_callback precedes it. False ends the query. */
static inline bool bp_after_query_callback(bp_query *query, bool running) {
    query->status = bp_after_callback(&query->callback, running);
    return query->status == BP_OK;
}

static inline bool bp_report_box(bp_query *query, uint32_t index) {
    bp_before_callback(&query->callback);
    return bp_after_query_callback(query, query->on_box(query->user, index));
}

/* For a traced query only. These and all that follow return false once the query must end. */
bool bp_trace_cell(bp_query *query, bp_box box, size_t load, uint32_t depth);
bool bp_trace_check(bp_query *query, uint32_t id);
bool bp_trace_checks(bp_query *query, const bp_entry *run, size_t count);

/* Checks a run of entries against the region, which has `flags` in their cell as a copy would, and
 * passes on those that collide with it. */
static inline bool bp_query_entries(bp_query *query, uint32_t flags, const bp_entry *run,
                                    size_t count) {
    query->checks += count;
    if (query->trace && !bp_trace_checks(query, run, count)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        if (!bp_touch(&query->region, &run[i].box) || bp_is_repeat(flags, run[i].id)) {
            continue;
        }
        bp_entry entry = {run[i].box, bp_index_of(run[i].id)};
        if ((!query->strict || bp_overlap_strictly(&query->region, &entry.box)) &&
            bp_in_mask(query, entry.id) &&
            !(query->visit ? query->visit(query, &entry) : bp_report_box(query, entry.id))) {
            return false;
        }
    }
    return true;
}

#endif
