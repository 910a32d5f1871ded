#include "tuning.h"

enum { ROUNDS = 3, MAX_REPEATS = 9, REPEAT_MS = 4 };

static void close_tuning(void *tool, lab *state) {
    (void)state;
    tuning *self = tool;
    instance_free(&self->method_instance);
    world_free(&self->frame);
    *self = (tuning){0};
}

static void list_values(tuning *self, method_config config) {
    const setting_info *setting = config.method->setting;
    setting->least(&config.options);
    while (self->count < MAX_VALUES) {
        self->values[self->count++].config = config;
        setting->adjust(&config.options, 1);
        if (same_options(&config.options, &self->values[0].config.options) ||
            same_options(&config.options, &self->values[self->count - 1].config.options)) {
            return;
        }
    }
}

bool tuning_is_done(const tuning *self) {
    return self->turn >= ROUNDS * self->count;
}

/* The least of a few runs, as the first pays for its memory and any may be interrupted. */
static bp_status measure(tuning *self, const host *on, bench_result *value) {
    double until = on->now_ms() + REPEAT_MS;
    for (size_t runs = 0;
         runs < MAX_REPEATS && (runs == 0 || on->now_ms() < until) && value->result.status == BP_OK;
         runs++) {
        double best = value->measured ? value->result.ms : INFINITY;
        value->result =
            time_method(on, &self->method_instance, &value->config, &self->frame, SHARED_BUDGET);
        value->result.ms = fmin(value->result.ms, best);
        value->measured = true;
    }
    return value->result.status < 0 ? value->result.status : BP_OK;
}

static bp_status advance(void *tool, lab *state, unsigned steps) {
    (void)steps;
    tuning *self = tool;
    const stage *shown = &state->stage;
    const method_config *config = &state->panes[state->focus].config;
    if (self->method != config->method || self->frame.revision < shown->replaced_at ||
        self->frame.revision < shown->edited_at) {
        close_tuning(self, state);
        self->method = config->method;
        if (!world_copy_still(&self->frame, &shown->boxes)) {
            return BP_ERROR_MEMORY;
        }
        if (config->method->setting) {
            list_values(self, *config);
        }
    }
    return tuning_is_done(self)
               ? BP_OK
               : measure(self, &state->on, &self->values[self->turn++ % self->count]);
}

static unsigned needs(const void *self) {
    return tuning_is_done(self) ? 0 : NEEDS_FRAMES | NEEDS_BUDGET;
}

const tool_row tuning_tool = {.key = "a",
                              .label = "A",
                              .help = "chart against the setting",
                              .layer = LAYER_PANEL,
                              .size = sizeof(tuning),
                              .advance = advance,
                              .close = close_tuning,
                              .needs = needs};
