#include "lesson_timing.h"

bp_status restart_times(method_times *self, const method_config configs[TIMED_METHODS],
                        const world *boxes) {
    world_free(&self->boxes);
    if (!world_copy(&self->boxes, boxes)) {
        return BP_ERROR_MEMORY;
    }
    for (size_t i = 0; i < TIMED_METHODS; i++) {
        const timed_run run =
            time_method(&self->instances[i], &configs[i], &self->boxes, (timing_options){0});
        if (run.status != BP_OK) {
            return run.status;
        }
        self->checks[i] = run.counts.checks;
        self->results[i] = (bench_result){.config = configs[i]};
        self->ms[i] = 0;
    }
    return BP_OK;
}

bp_status sample_times(method_times *self) {
    const bool have_settled = self->ms[FIRST_METHOD] > 0;
    if (have_settled) {
        return BP_OK;
    }
    self->is_measuring = false;
    for (size_t i = 0; i < TIMED_METHODS; i++) {
        const double spend_ms = 0; /* one run only */
        const bp_status status =
            sample_method(&self->results[i], &self->instances[i], &self->boxes, spend_ms);
        if (status != BP_OK) {
            return status;
        }
        if (!has_settled_time(&self->results[i])) {
            self->is_measuring = true;
        }
    }
    if (!self->is_measuring) {
        self->ms[FIRST_METHOD] = self->results[FIRST_METHOD].run.ms;
        self->ms[OTHER_METHOD] = self->results[OTHER_METHOD].run.ms;
    }
    return BP_OK;
}

void free_times(method_times *self) {
    for (size_t i = 0; i < TIMED_METHODS; i++) {
        instance_free(&self->instances[i]);
    }
    world_free(&self->boxes);
}
