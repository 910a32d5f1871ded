#include "walk.h"

bool bp_walk_run(bp_walk *walk, const bp_entry *run, size_t count) {
    bp_probe *probe = &walk->probe;
    probe->checks += count;
    if (probe->trace && !bp_trace_checks(probe, run, count)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        bp_entry entry = {run[i].box, bp_index_of(run[i].id)};
        if (bp_key(walk, &entry.box) <= walk->limit && bp_in_mask(probe, entry.id) &&
            !probe->visit(probe, &entry)) {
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
    walk->probe.node_tests += children.count;
    struct {
        double key;
        bp_branch *branch;
    } order[4];
    for (size_t i = 0; i < children.count; i++) {
        double key = bp_key(walk, &children.each[i].bounds);
        size_t at = i;
        for (; at > 0 && order[at - 1].key > key; at--) {
            order[at] = order[at - 1];
        }
        order[at].key = key;
        order[at].branch = &children.each[i];
    }
    for (size_t i = 0; i < children.count && order[i].key <= walk->limit; i++) {
        order[i].branch->depth = branch->depth + 1;
        if (!bp_walk_from(order[i].branch, open, state, walk)) {
            return false;
        }
    }
    return true;
}
