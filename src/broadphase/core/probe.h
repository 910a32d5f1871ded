/* A region query in progress: what region, ray, nearest and set-against-set are all built on. */
#ifndef BP_PROBE_H
#define BP_PROBE_H

#include "geometry.h"

typedef struct bp_probe {
    bp_box region; /* finite */
    /* Receives each box that touches the region, once and with no flags; false stops the query. */
    bool (*visit)(void *context, const bp_entry *entry);
    void *context;
    uint64_t checks, node_tests;
} bp_probe;

/* Checks a run of entries against the region, which has `flags` in their cell as a copy would. */
static inline bool bp_probe_run(bp_probe *probe, uint32_t flags, const bp_entry *run,
                                size_t count) {
    probe->checks += count;
    for (size_t i = 0; i < count; i++) {
        if (bp_touch(&probe->region, &run[i].box) && !bp_is_repeat(flags, run[i].id) &&
            !probe->visit(probe->context, &(bp_entry){run[i].box, bp_index_of(run[i].id)})) {
            return false;
        }
    }
    return true;
}

#endif
