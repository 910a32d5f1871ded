#include "walk.h"

#include "numbers.h"

/* A box around everything that is within the limit, with room for rounding. */
static bp_box search_bounds(const bp_walk *walk) {
    const double radius = walk->moves ? 0 : bp_sqrt(BP_MIN(walk->limit, 1e80));
    float edges[4];
    for (int axis = BP_X; axis <= BP_Y; axis++) {
        double move = walk->moves ? walk->move[axis] * walk->limit : 0;
        double back = (BP_MAX(-move, 0) + radius) * (1 + 1e-9);
        double forward = (BP_MAX(move, 0) + radius) * (1 + 1e-9);
        edges[axis] = bp_to_float((double)bp_min_on(&walk->query.region, axis) - back);
        edges[axis + 2] = bp_to_float((double)bp_max_on(&walk->query.region, axis) + forward);
    }
    return (bp_box){edges[0], edges[1], edges[2], edges[3]};
}

bool bp_walk_entries(bp_walk *walk, const bp_entry *run, size_t count) {
    bp_query *query = &walk->query;
    query->checks += count;
    if (query->trace && !bp_trace_checks(query, run, count)) {
        return false;
    }
    /* For many entries, a bounding-box test rejects most of them more cheaply than their keys. */
    const bp_box bounds =
        count > 8 ? search_bounds(walk) : (bp_box){-INFINITY, -INFINITY, INFINITY, INFINITY};
    for (size_t i = 0; i < count; i++) {
        if (!bp_touch(&bounds, &run[i].box)) {
            continue;
        }
        bp_entry entry = {run[i].box, bp_index_of(run[i].id)};
        if (bp_walk_key(walk, &entry.box) <= walk->limit && bp_in_mask(query, entry.id) &&
            !query->visit(query, &entry)) {
            return false;
        }
    }
    return true;
}

bool bp_walk_from(const bp_branch *branch, bp_open_fn *open, const void *state, bp_walk *walk) {
    bp_children children;
    children.count = 0;
    if (!open(state, branch, walk, &children)) {
        return false;
    }
    const size_t count = children.count;
    walk->query.node_tests += count;
    struct {
        double key;
        bp_branch *branch;
    } order[4] = {{0}};
    for (size_t i = 0; i < count; i++) {
        double key = bp_walk_key(walk, &children.each[i].bounds);
        size_t at = i;
        for (; at > 0 && order[at - 1].key > key; at--) {
            order[at] = order[at - 1];
        }
        order[at].key = key;
        order[at].branch = &children.each[i];
    }
    for (size_t i = 0; i < count && order[i].key <= walk->limit; i++) {
        order[i].branch->depth = branch->depth + 1;
        if (!bp_walk_from(order[i].branch, open, state, walk)) {
            return false;
        }
    }
    return true;
}
