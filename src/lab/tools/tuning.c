#include "tuning.h"

enum { ROUNDS = 3, MOST_REPEATS = 9, REPEAT_MS = 4 };

static void close_tuning(void *tool, lab *state) {
    (void)state;
    tuning *self = tool;
    finder_free(&self->finder);
    world_free(&self->frame);
    *self = (tuning){0};
}

static void list_values(tuning *self, settings chosen) {
    const setting_row *setting = chosen.method->setting;
    setting->least(&chosen.options);
    while (self->count < MOST_VALUES) {
        self->values[self->count++].chosen = chosen;
        setting->adjust(&chosen.options, 1);
        if (same_options(&chosen.options, &self->values[0].chosen.options) ||
            same_options(&chosen.options, &self->values[self->count - 1].chosen.options)) {
            return;
        }
    }
}

bool tuning_is_done(const tuning *self) {
    return self->turn >= ROUNDS * self->count;
}

/* The least of a few runs, as the first pays for its memory and any may be interrupted. */
static bp_status measure(tuning *self, const host *on, standing *value) {
    double until = on->now_ms() + REPEAT_MS;
    for (size_t runs = 0; runs < MOST_REPEATS && (runs == 0 || on->now_ms() < until) &&
                          value->result.status == BP_OK;
         runs++) {
        double best = value->measured ? value->result.ms : INFINITY;
        value->result = run_trial(on, &self->finder, &value->chosen, &self->frame, SHARED_BUDGET);
        value->result.ms = fmin(value->result.ms, best);
        value->measured = true;
    }
    return value->result.status < 0 ? value->result.status : BP_OK;
}

static bp_status advance(void *tool, lab *state, unsigned steps) {
    (void)steps;
    tuning *self = tool;
    const stage *shown = &state->stage;
    const settings *chosen = &state->panes[state->focus].chosen;
    if (self->method != chosen->method || self->frame.revision < shown->replaced_at ||
        self->frame.revision < shown->edited_at) {
        close_tuning(self, state);
        self->method = chosen->method;
        if (!world_copy_still(&self->frame, &shown->boxes)) {
            return BP_ERROR_MEMORY;
        }
        if (chosen->method->setting) {
            list_values(self, *chosen);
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
