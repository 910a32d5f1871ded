/* A pane's verdict, and a ring on each pair that is wrong. */
#include "marks.h"

#include <math.h>

/* Around the two boxes' overlap. */
static void ring_faults(const void *tool, const viewport *port) {
    (void)tool;
    const verdict *judged = &port->shown->verdict;
    for (size_t i = 0; i < judged->shown; i++) {
        const bp_box *a = &port->boxes->boxes[judged->faults[i].a];
        const bp_box *b = &port->boxes->boxes[judged->faults[i].b];
        bp_box overlap = {fmaxf(a->min_x, b->min_x), fmaxf(a->min_y, b->min_y),
                          fminf(a->max_x, b->max_x), fminf(a->max_y, b->max_y)};
        double radius = port->brush.unit * (judged->shown > MAX_RINGS ? 0.7 : 2.2);
        draw_ring(port, project_centre(&port->seen, &overlap), radius, ALERT);
    }
}

static status_line describe(const void *tool, const viewport *port) {
    (void)tool;
    const pane *shown = port->shown;
    if (!shown->frame.complete ||
        (lab_is_open(port->state, TOOL_LESSON) && !lab_is_open(port->state, TOOL_VERIFIER))) {
        return (status_line){0}; /* the pane, or the page, says so itself */
    }
    finding result = shown->verdict.result;
    const char *label = result == FINDING_SAME ? "✓ this frame" : "✗ wrong";
    return (status_line){result == FINDING_SAME ? GOOD : ALERT,
                         format("%s", result == FINDING_UNKNOWN ? "? unverified" : label),
                         describe_verdict(&shown->verdict, shown->config.method)};
}

const tool_view verifier_view = {.draw_marks = ring_faults, .status = describe};
