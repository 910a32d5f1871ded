#include "query_state.h"

bool bp_trace_cell(bp_query *query, bp_box box, size_t load, uint32_t depth) {
    const bp_query_trace *trace = query->trace;
    bp_cell cell = {.box = box, .load = (uint32_t)load, .depth = depth};
    bp_before_callback(&query->callback);
    bool running = true;
    if (trace->on_cell) {
        running = trace->on_cell(trace->user, &cell);
    }
    return bp_after_query_callback(query, running);
}

bool bp_trace_check(bp_query *query, uint32_t id) {
    const bp_query_trace *trace = query->trace;
    bp_before_callback(&query->callback);
    bool running = true;
    if (trace->on_check) {
        running = trace->on_check(trace->user, bp_index_of(id));
    }
    return bp_after_query_callback(query, running);
}

bool bp_trace_checks(bp_query *query, const bp_entry *run, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (!bp_trace_check(query, run[i].id)) {
            return false;
        }
    }
    return true;
}
