/* The region query. The method finds the boxes, and query_state.h applies strictness and layers. */
#include "detector.h"

bp_status bp_query_region(const bp_detector *detector, bp_box region, uint32_t mask,
                          bp_region_fn *on_box, void *user) {
    if (!detector || !on_box) {
        return BP_ERROR_ARGUMENT;
    }
    bp_query query; /* not zeroed, as bp_start_query sets the rest and a query must be quick */
    query.region = region;
    query.visit = NULL;
    query.strict = detector->options.strict;
    query.on_box = on_box;
    query.user = user;
    bp_start_query(&query, detector, mask);
    if (bp_box_is_valid(&query.region)) {
        bp_run_region_query(detector, &query);
    } else {
        query.status = BP_ERROR_ARGUMENT;
    }
    return bp_finish_query(&query);
}
