/* The state of a running query. walk.h extends it for rays, casts and nearest-box queries. */
#ifndef BP_QUERY_STATE_H
#define BP_QUERY_STATE_H

#include "callback.h"
#include "geometry.h"

typedef struct bp_query bp_query;
struct bp_query {
    bp_box region; /* finite; for a walk, the point or box that it starts from */
    uint32_t mask;
    const bp_filter *filters;
    bool strict; /* region queries only: boxes that just touch do not collide */
    /* Called for each box found, with the copy flags cleared. Return false to end the query. */
    bool (*visit)(bp_query *query, const bp_entry *entry);
    bp_region_fn *on_box; /* the user's callback, used if `visit` is NULL */
    void *user;
    const bp_query_trace *trace; /* NULL unless the query is traced */
    bp_callback_state callback;
    bp_status status; /* why it ended early */
    uint64_t checks, node_tests;
};

static inline bool bp_in_mask(const bp_query *query, uint32_t index) {
    const uint32_t layers = query->filters ? query->filters[index].layers : BP_ALL_LAYERS;
    return (query->mask & layers) != 0;
}

/* Call this after each user callback, with what it returned. False ends the query. */
static inline bool bp_after_query_callback(bp_query *query, bool running) {
    query->status = bp_after_callback(&query->callback, running);
    return query->status == BP_OK;
}

static inline bool bp_report_box(bp_query *query, uint32_t index) {
    bp_before_callback(&query->callback);
    const bool running = query->on_box(query->user, index);
    return bp_after_query_callback(query, running);
}

/* Call these only if query->trace is set. They return false once the query must end. */
bool bp_trace_cell(bp_query *query, bp_box box, size_t load, uint32_t depth);
bool bp_trace_check(bp_query *query, uint32_t id);
bool bp_trace_checks(bp_query *query, const bp_entry *run, size_t count);

/* Traces a cell if the query is traced. Returns false once the query must end. */
static inline bool bp_enter_cell(bp_query *query, const bp_box *box, size_t load, uint32_t depth) {
    if (!query->trace) {
        return true;
    }
    return bp_trace_cell(query, *box, load, depth);
}

/* Gives a box that was found to `visit`, or else to the user's callback. */
static inline bool bp_deliver_entry(bp_query *query, const bp_entry *entry) {
    if (query->visit) {
        return query->visit(query, entry);
    }
    return bp_report_box(query, entry->id);
}

static inline bool bp_deliver_if_colliding(bp_query *query, const bp_entry *entry) {
    const bool collides = query->strict ? bp_overlap_strictly(&query->region, &entry->box)
                                        : bp_touch(&query->region, &entry->box);
    if (!collides) {
        return true;
    }
    return bp_deliver_entry(query, entry);
}

/* Reports the entries that collide with the region. A box may have copies in several of the cells
 * that the region touches. So that it is reported only once, pass as `flags` the copy flags (see
 * geometry.h) that the region would have in this cell if it were a box. A method that makes no
 * copies passes 0. */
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
        if (query->strict && !bp_overlap_strictly(&query->region, &entry.box)) {
            continue;
        }
        if (!bp_in_mask(query, entry.id)) {
            continue;
        }
        if (!bp_deliver_entry(query, &entry)) {
            return false;
        }
    }
    return true;
}

#endif
