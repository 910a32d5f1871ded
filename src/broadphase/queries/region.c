/* The region query: a method's probe, with the touching rule and layers applied. */
#include "detector.h"

bp_status bp_query_region(const bp_detector *detector, bp_box region, uint32_t mask,
                          bp_region_fn *on_box, void *user) {
    if (!detector || !on_box) {
        return BP_ERROR_ARGUMENT;
    }
    bp_probe probe;
    probe.region = region;
    probe.visit = NULL;
    probe.strict = detector->options.strict;
    probe.on_box = on_box;
    probe.user = user;
    bp_start_probe(&probe, detector, mask);
    if (bp_box_is_valid(&probe.region)) {
        bp_run_probe(detector, &probe);
    } else {
        probe.status = BP_ERROR_ARGUMENT;
    }
    return bp_finish_probe(&probe);
}
