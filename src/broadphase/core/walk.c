#include "walk.h"

#include "numbers.h"

/* Larger than the squared distance between any two floats, but finite. */
#define MAX_DISTANCE_SQUARED 1e80
#define ROUNDING_MARGIN (1 + 1e-9)

enum { FEW_ENTRIES = 8 };

/* A box around everything that is within the limit, with room for rounding. */
static bp_box search_bounds(const bp_walk *walk) {
    const double radius = walk->moves ? 0 : bp_sqrt(BP_MIN(walk->limit, MAX_DISTANCE_SQUARED));
    float min[2];
    float max[2];
    for (int axis = BP_X; axis <= BP_Y; axis++) {
        double move = walk->moves ? walk->move[axis] * walk->limit : 0;
        double back = (BP_MAX(-move, 0) + radius) * ROUNDING_MARGIN;
        double forward = (BP_MAX(move, 0) + radius) * ROUNDING_MARGIN;
        min[axis] = bp_to_float((double)bp_min_on(&walk->query.region, axis) - back);
        max[axis] = bp_to_float((double)bp_max_on(&walk->query.region, axis) + forward);
    }
    return (bp_box){min[BP_X], min[BP_Y], max[BP_X], max[BP_Y]};
}

bool bp_walk_entries(bp_walk *walk, const bp_entry *run, size_t count) {
    bp_query *query = &walk->query;
    query->checks += count;
    if (query->trace && !bp_trace_checks(query, run, count)) {
        return false;
    }
    /* With many entries, first test each against a box around the search. That rejects most of
     * them, and is cheaper than computing their keys. */
    bp_box bounds = {-INFINITY, -INFINITY, INFINITY, INFINITY};
    if (count > FEW_ENTRIES) {
        bounds = search_bounds(walk);
    }
    for (size_t i = 0; i < count; i++) {
        if (!bp_touch(&bounds, &run[i].box)) {
            continue;
        }
        bp_entry entry = {run[i].box, bp_index_of(run[i].id)};
        const bool is_within_limit = bp_walk_key(walk, &entry.box) <= walk->limit;
        if (!is_within_limit || !bp_in_mask(query, entry.id)) {
            continue;
        }
        if (!query->visit(query, &entry)) {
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
    BP_ASSERT(count <= BP_MAX_CHILDREN);
    walk->query.node_tests += count;
    /* An insertion sort of the children by key. */
    struct {
        double key;
        bp_branch *branch;
    } order[BP_MAX_CHILDREN] = {{0}};
    for (size_t i = 0; i < count; i++) {
        double key = bp_walk_key(walk, &children.each[i].bounds);
        size_t at = i;
        while (at > 0 && order[at - 1].key > key) {
            order[at] = order[at - 1];
            at--;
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
