/* What a sweep sees: each box as an interval on one axis. They are stacked in a strip along that
 * axis, and those above one another are the ones that it checks. */
#include "bits.h"
#include "projection.h"
#include "views.h"

#include <stdlib.h>

enum { MAX_LANES = 20, FEW_BOXES = 24 };

typedef struct strip {
    const viewport *port;
    bool is_level; /* along x */
    int length, base, pitch, lanes, depth;
    uint32_t *taken; /* for each pixel along it, a bit for each lane */
} strip;

/* `from` and `to` are along the axis; `out` and `thickness` away from the strip's base. */
static rect in_strip(const strip *self, int from, int to, int out, int thickness) {
    int across = self->base - out - thickness;
    return self->is_level ? (rect){from, across, to - from, thickness}
                          : (rect){across, from, thickness, to - from};
}

/* False if every lane is taken there. */
static bool add_interval(const strip *self, size_t index) {
    const viewport *port = self->port;
    const canvas *page = &port->brush.page;
    rect box = project_box(&port->seen, &port->boxes->boxes[index], page);
    int start = self->is_level ? box.x : box.y;
    int from = max_int(start, 0);
    int to = min_int(start + max_int(self->is_level ? box.w : box.h, 1), self->length);
    const uint32_t full = (1U << self->lanes) - 1;
    uint32_t taken = 0;
    for (int i = from; i <= to && taken != full; i++) {
        taken |= self->taken[i];
    }
    if (from >= to || taken == full) {
        return from >= to;
    }
    int lane = __builtin_ctz(~taken);
    for (int i = from; i <= to; i++) {
        self->taken[i] |= 1U << lane;
    }
    int out = lane * self->pitch + 3 * port->brush.hair;
    if (port->boxes->count <= FEW_BOXES) {
        int edge = self->is_level ? box.y + box.h : box.x + box.w;
        tint(page, in_strip(self, from, to, out, self->base - out - edge), RULE, 0.15);
    }
    fill(page, in_strip(self, from, to, out, self->pitch * 2 / 3),
         has_bit(port->colliding, index) ? COLLIDING : CLEAR);
    return true;
}

static strip measure_strip(const painter *brush, const lab *state, const pane *shown) {
    const bool few = state->stage.boxes.count <= FEW_BOXES;
    strip self = {.is_level = instance_options(&shown->method_instance).axis != BP_AXIS_Y,
                  .pitch = (few ? 9 : 3) * brush->hair};
    self.lanes = min_int(few ? MAX_LANES / 4 : MAX_LANES, state->height / 8 / self.pitch + 1);
    self.depth = self.lanes * self.pitch + 4 * brush->hair;
    return self;
}

margins room_for_intervals(const painter *brush, const lab *state, const pane *shown) {
    strip self = measure_strip(brush, state, shown);
    return self.is_level ? (margins){.bottom = self.depth} : (margins){.right = self.depth};
}

void draw_intervals(viewport *port) {
    const painter *brush = &port->brush;
    strip self = measure_strip(brush, port->state, port->shown);
    self.port = port;
    self.length = self.is_level ? brush->page.width : brush->page.height;
    self.base = self.is_level ? port->floor : brush->page.width;
    self.taken = calloc((size_t)self.length + 1, sizeof *self.taken);
    if (!self.taken) {
        return;
    }
    const int depth = self.depth;
    fill(&brush->page, in_strip(&self, 0, self.length, 0, depth), PANEL);
    fill(&brush->page, in_strip(&self, 0, self.length, depth, brush->hair), RULE);
    fill(&brush->page, in_strip(&self, 0, self.length, 0, 2 * brush->hair), RULE);
    size_t left_out = 0;
    for (size_t i = 0; i < port->boxes->count; i++) {
        left_out += !add_interval(&self, i);
    }
    free(self.taken);
    if (port->state->shows.overlay) {
        const painter quiet = painter_quiet(brush);
        short_string label =
            format("the boxes on %s%s", self.is_level ? "x" : "y",
                   left_out > port->boxes->count / 50
                       ? format("; %s more pile up", format_number(left_out).text).text
                       : "");
        int x = brush->page.width - (self.is_level ? 0 : depth) -
                (text_length(label.text) + 2) * quiet.cell / 2;
        write_tag(&quiet, x, port->floor - (self.is_level ? depth : 0) - quiet.line / 2, INK, PANEL,
                  label.text);
    }
    port->floor -= self.is_level ? depth + brush->unit / 2 : 0;
}
