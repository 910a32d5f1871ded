/* Gives each pane a verdict: on request, and always for a method that may miss pairs. */
#include "lab.h"

static bp_status advance(void *self, lab *state, unsigned steps) {
    (void)self;
    (void)steps;
    bp_status status = BP_OK;
    for (pane *one = state->panes; status == BP_OK && one < state->panes + state->pane_count;
         one++) {
        status = verify(&one->verdict, &one->method_instance, &one->frame, &state->stage.boxes);
    }
    return status;
}

static unsigned needs(const void *self) {
    (void)self;
    return NEEDS_BUDGET;
}

static bool shows_doubtful_method(const lab *state) {
    bool doubtful = false;
    for (size_t i = 0; i < state->pane_count; i++) {
        const method_info *method = state->panes[i].config.method;
        doubtful = doubtful || method->inexact || method->unproven;
    }
    return doubtful;
}

const tool_row verifier_tool = {.key = "v",
                                .label = "V",
                                .help = "verify the pairs",
                                .button = "verify",
                                .layer = LAYER_VERDICT,
                                .advance = advance,
                                .needs = needs,
                                .runs_unasked = shows_doubtful_method};
