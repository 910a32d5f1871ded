/* The region query: a method's probe, with the touching rule and layers applied. */
#include "detector.h"

typedef struct region_query {
    const bp_detector *detector;
    bp_probe probe;
    uint32_t mask;
    bp_region_fn *on_box;
    void *user;
} region_query;

static bool visit_region(void *context, const bp_entry *entry) {
    const region_query *asked = context;
    bool only_touches =
        asked->detector->options.strict && !bp_overlap_strictly(&asked->probe.region, &entry->box);
    return only_touches || !bp_in_mask(asked->detector, entry->id, asked->mask) ||
           asked->on_box(asked->user, entry->id);
}

bp_status bp_query_region(const bp_detector *detector, bp_box region, uint32_t mask,
                          bp_region_fn *on_box, void *user) {
    if (!detector || !on_box || !bp_box_is_valid(&region)) {
        return BP_ERROR_ARGUMENT;
    }
    region_query asked = {detector, {region, visit_region, &asked, 0, 0}, mask, on_box, user};
    return bp_run_probe(detector, &asked.probe) ? BP_OK : BP_STOPPED;
}
