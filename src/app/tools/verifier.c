/* Compares each pane's pairs with those of an independent search, and draws a ring around each pair
 * on which they differ. */
#include "verifier.h"
#include "card.h"
#include "tool_list.h"

enum { RING_RADIUS = 20, SMALL_RING_RADIUS = 6 };

typedef struct verifier_state {
    verdict verdicts[MAX_PANES];
} verifier_state;

static bool shows_unproven_method(const app *self) {
    for (size_t i = 0; i < self->doc->pane_count; i++) {
        const method_info *method = self->doc->panes[i].config.method;
        if (method->inexact || method->is_plugin) {
            return true;
        }
    }
    return false;
}

static bp_status update(void *state, const app *self, unsigned steps) {
    (void)steps;
    verifier_state *verifier = state;
    document *doc = self->doc;
    for (size_t i = 0; i < doc->pane_count; i++) {
        pane *shown = &doc->panes[i];
        const bp_status status =
            verify(&verifier->verdicts[i], &shown->instance, &shown->run, &doc->drawing.boxes);
        if (status != BP_OK) {
            return status;
        }
    }
    return BP_OK;
}

static void add_card_rows(const void *state, app *self, size_t index) {
    const verifier_state *verifier = state;
    const verdict *found = &verifier->verdicts[index];
    const theme *look = self->ui.theme;
    if (found->result == VERDICT_UNKNOWN) {
        add_note(self, NO_ICON, look->text, "Not verified", describe_verdict(found).text);
    } else if (found->result == VERDICT_SAME) {
        add_note(self, ICON_TICK, look->good, "Right in this frame", describe_verdict(found).text);
    } else {
        add_note(self, ICON_CROSS, look->bad, "Wrong", describe_verdict(found).text);
    }
}

/* Each ring is around the two boxes' overlap. */
static void paint_rings(const void *state, const viewport *port) {
    const verifier_state *verifier = state;
    const verdict *found = &verifier->verdicts[port->index];
    const double radius = found->wrong_count > MAX_RINGS ? SMALL_RING_RADIUS : RING_RADIUS;
    for (size_t i = 0; i < found->wrong_count; i++) {
        const bp_pair pair = found->wrong[i];
        const bp_box overlap = box_overlap(port->boxes->boxes[pair.a], port->boxes->boxes[pair.b]);
        paint_ring(port, project_centre(port, &overlap), radius, port->theme->accent);
    }
}

uint64_t pairs_missed(const app *self) {
    const verifier_state *verifier = tool_state(self, &verifier_tool);
    return verifier ? verifier->verdicts[0].missed : 0;
}

const tool verifier_tool = {.name = "verify",
                            .key = "V",
                            .title = "Verify the pairs",
                            .slot = SLOT_VERIFIER,
                            .state_size = sizeof(verifier_state),
                            .runs_searches = true,
                            .auto_opens = shows_unproven_method,
                            .add_card_rows = add_card_rows,
                            .update = update,
                            .paint_over_boxes = paint_rings};
