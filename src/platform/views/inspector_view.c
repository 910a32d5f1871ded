/* A fan of lines from the inspected box to each box that it was checked against. */
#include "inspector.h"
#include "marks.h"

#include <math.h>

static void draw_fan(const void *tool, const viewport *port) {
    const inspector *self = tool;
    const inspection *found = &self->in[port->index];
    double opacity = fmin(0.55, 6 / sqrt((double)found->miss_links + 1));
    for (size_t i = 0; i < found->miss_links; i++) {
        draw_check(port, self->box, found->missed[i], false, opacity);
    }
    for (size_t i = 0; i < found->hit_links; i++) {
        draw_check(port, self->box, found->hit[i], true, 1);
        if (i < MAX_RINGS) {
            draw_ring(port, centre_of(port, found->hit[i]), 1.4 * port->brush.unit, GOOD);
        }
    }
    frame_box(port, self->box, INK);
}

static status_line describe(const void *tool, const viewport *port) {
    const inspector *self = tool;
    const char *lives = self->homes[port->index].text.text;
    return (status_line){
        MUTED, describe_box(port, self->box),
        format("%s%s%s", lives, lives[0] ? "; " : "",
               describe_inspection(&self->in[port->index], port->boxes->count).text)};
}

const tool_view inspector_view = {.draw_marks = draw_fan, .status = describe};
