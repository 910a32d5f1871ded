/* A join finds the pairs between two sets of boxes. As in a database join, each box of the outer
 * set is looked up in the inner set. */
#ifndef BP_JOIN_H
#define BP_JOIN_H

#include "worker.h"

typedef enum bp_pair_order { BP_OUTER_FIRST, BP_INNER_FIRST, BP_LOWER_FIRST } bp_pair_order;

typedef struct bp_join {
    bp_worker *worker;
    bp_pair_order order;
    bool same_cell; /* both sets come from one cell or band, so bp_is_repeat applies */
} bp_join;

/* Whether a pair must be skipped because it is reported elsewhere. Within one cell, that is so if
 * the two ids share a copy flag (see geometry.h). Between two separate structures, it is so if
 * either id has a flag, because the two unflagged originals are also checked against each other. */
static inline bool bp_is_join_repeat(const bp_join *join, uint32_t id, uint32_t other_id) {
    const uint32_t flags = join->same_cell ? (id & other_id) : (id | other_id);
    return (flags & BP_COPY_FLAGS) != 0;
}

/* Counts one check of a join, and traces it. */
static inline bool bp_trace_join(const bp_join *join, uint32_t id, uint32_t other_id, bool hit) {
    join->worker->checks++;
    /* bp_trace shows a repeat if the ids share a flag, so a repeat gets all the flags on both. */
    const uint32_t flags = bp_is_join_repeat(join, id, other_id) ? BP_COPY_FLAGS : 0;
    return bp_trace(join->worker, bp_index_of(id) | flags, other_id | flags, hit);
}

static inline bp_pair bp_ordered_pair(bp_pair_order order, uint32_t outer_id, uint32_t inner_id) {
    if (order == BP_LOWER_FIRST) {
        return (bp_pair){BP_MIN(outer_id, inner_id), BP_MAX(outer_id, inner_id)};
    }
    if (order == BP_OUTER_FIRST) {
        return (bp_pair){outer_id, inner_id};
    }
    return (bp_pair){inner_id, outer_id};
}

#endif
