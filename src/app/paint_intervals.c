/* What a sweep sees: each box as an interval on one axis. They are stacked in a strip along that
 * axis, and those above one another are the ones that it checks. */
#include "bits.h"
#include "paint.h"

#include <stdlib.h>

enum { MAX_ROWS = 20, FEW_BOXES = 24 };

typedef struct strip {
    const viewport *port;
    bool is_horizontal; /* along x */
    int length, base, pitch, rows, depth;
    uint32_t *taken; /* for each pixel along it, a bit for each row */
} strip;

/* `from` and `to` are along the axis; `out` and `thickness` away from the strip's base. */
static rect in_strip(const strip *self, int from, int to, int out, int thickness) {
    int across = self->base - out - thickness;
    return self->is_horizontal ? (rect){from, across, to - from, thickness}
                               : (rect){across, from, thickness, to - from};
}

/* False if every row is taken there. */
static bool add_interval(const strip *self, size_t index) {
    const viewport *port = self->port;
    const canvas *page = &port->canvas;
    rect box = project_box(port, &port->boxes->boxes[index]);
    int start = self->is_horizontal ? box.x : box.y;
    int from = max_int(start, 0);
    int to = min_int(start + max_int(self->is_horizontal ? box.w : box.h, 1), self->length);
    const uint32_t full = (1U << self->rows) - 1;
    uint32_t taken = 0;
    for (int i = from; i <= to && taken != full; i++) {
        taken |= self->taken[i];
    }
    if (from >= to || taken == full) {
        return from >= to;
    }
    int row = __builtin_ctz(~taken);
    for (int i = from; i <= to; i++) {
        self->taken[i] |= 1U << row;
    }
    int out = row * self->pitch + 3 * port->thin;
    if (port->boxes->count <= FEW_BOXES) {
        int edge = self->is_horizontal ? box.y + box.h : box.x + box.w;
        blend_rect(page, in_strip(self, from, to, out, self->base - out - edge), RULE, 0.15);
    }
    fill_rect(page, in_strip(self, from, to, out, self->pitch * 2 / 3),
              has_bit(port->colliding, index) ? COLLIDING : CLEAR);
    return true;
}

/* It has no rows unless the pane shows a sweep. */
static strip measure_strip(const app *state, const pane *shown, int thin) {
    const bool few = state->doc->boxes.count <= FEW_BOXES;
    strip self = {.is_horizontal = shown->used.axis != BP_AXIS_Y, .pitch = (few ? 9 : 3) * thin};
    if (state->doc->shows_structure && shown->config.method->structure == STRUCTURE_INTERVALS) {
        self.rows = min_int(few ? MAX_ROWS / 4 : MAX_ROWS, state->height / 8 / self.pitch + 1);
        self.depth = self.rows * self.pitch + 4 * thin;
    }
    return self;
}

point room_for_intervals(const app *self) {
    point room = {0, 0};
    for (size_t i = 0; self->is_docked && i < shown_panes(self); i++) {
        const strip own = measure_strip(self, &self->doc->panes[first_shown_pane(self) + i],
                                        max_int((int)self->scale, 1));
        *(own.is_horizontal ? &room.y : &room.x) +=
            own.rows && (own.is_horizontal ? room.y : room.x) == 0 ? own.depth : 0;
    }
    return room;
}

void paint_intervals(const viewport *port) {
    strip self = measure_strip(port->app, port->pane, port->thin);
    self.port = port;
    self.length = self.is_horizontal ? port->canvas.width : port->canvas.height;
    self.base = self.is_horizontal ? port->canvas.height : port->canvas.width;
    self.taken = self.rows ? calloc((size_t)self.length + 1, sizeof *self.taken) : NULL;
    if (!self.taken) {
        return;
    }
    fill_rect(&port->canvas, in_strip(&self, 0, self.length, 0, self.depth), PANEL);
    fill_rect(&port->canvas, in_strip(&self, 0, self.length, self.depth, port->thin), RULE);
    fill_rect(&port->canvas, in_strip(&self, 0, self.length, 0, 2 * port->thin), RULE);
    for (size_t i = 0; i < port->boxes->count; i++) {
        add_interval(&self, i);
    }
    free(self.taken);
}
