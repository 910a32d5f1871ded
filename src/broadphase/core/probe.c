#include "probe.h"

bool bp_trace_cell(bp_probe *probe, bp_box box, size_t load, uint32_t depth) {
    const bp_query_trace *trace = probe->trace;
    bp_cell cell = {.box = box, .load = (uint32_t)load, .depth = depth};
    bp_before_callback(&probe->guard);
    return bp_heed_callback(probe, !trace->on_cell || trace->on_cell(trace->user, &cell));
}

bool bp_trace_check(bp_probe *probe, uint32_t id) {
    const bp_query_trace *trace = probe->trace;
    bp_before_callback(&probe->guard);
    return bp_heed_callback(probe,
                            !trace->on_check || trace->on_check(trace->user, bp_index_of(id)));
}

bool bp_trace_checks(bp_probe *probe, const bp_entry *run, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (!bp_trace_check(probe, run[i].id)) {
            return false;
        }
    }
    return true;
}
