/* What a sweep sees: each box as an interval on one axis. The intervals are stacked in a strip
 * along that axis, and those above one another are the ones that it checks. */
#include "bits.h"
#include "pane_parts.h"

#include <stdlib.h>

enum { MAX_ROWS = 20 };

typedef struct strip {
    bool is_horizontal;
    int rows, pitch, depth; /* it has no rows unless the pane shows a sweep */
    int base;               /* where it ends, across its axis */
} strip;

static strip measure_strip(const document *doc, const pane *shown, const screen_metrics *screen) {
    const bool is_few = doc->drawing.boxes.count <= FEW_BOXES;
    const int line_width = screen->line_width;
    strip self = {shown->effective.axis != BP_AXIS_Y, .pitch = (is_few ? 7 : 3) * line_width};
    if (doc->shows_structure && shown->config.method->structure == STRUCTURE_INTERVALS) {
        self.rows = min_int(is_few ? 6 : MAX_ROWS, screen->height / 12 / self.pitch + 1);
        self.depth = self.rows * self.pitch + 8 * line_width;
    }
    return self;
}

/* A floating bar would hide a horizontal strip, which therefore ends above it. */
static int height_under_bar(const screen_metrics *screen, const strip *own) {
    return own->is_horizontal ? screen->floating_bar_height : 0;
}

point room_for_intervals(const document *doc, size_t first_pane, size_t pane_count,
                         const screen_metrics *screen) {
    point room = {0, 0};
    for (size_t i = 0; i < pane_count; i++) {
        const strip own = measure_strip(doc, &doc->panes[first_pane + i], screen);
        double *taken = own.is_horizontal ? &room.y : &room.x;
        *taken = own.depth > 0 ? own.depth + height_under_bar(screen, &own) : *taken;
    }
    return room;
}

/* `from` and `to` are along the axis; `out` and `thickness` lead away from the strip's base. */
static rect in_strip(const strip *self, int from, int to, int out, int thickness) {
    const int across = self->base - out - thickness;
    return self->is_horizontal ? (rect){from, across, to - from, thickness}
                               : (rect){across, from, thickness, to - from};
}

/* `taken` has, for each pixel along the strip, a bit for each row. An interval is left out if every
 * row is taken there. */
static void add_interval(const viewport *port, const strip *self, uint32_t *taken, int length,
                         size_t index) {
    const rect box = project_box(port, &port->boxes->boxes[index]);
    const int start = self->is_horizontal ? box.x : box.y;
    const int from = max_int(start, 0);
    const int to = min_int(start + max_int(self->is_horizontal ? box.w : box.h, 1), length);
    const uint32_t full = (1U << self->rows) - 1;
    uint32_t used = 0;
    for (int i = from; i <= to && used != full; i++) {
        used |= taken[i];
    }
    if (from >= to || used == full) {
        return;
    }
    const int row = __builtin_ctz(~used);
    const int out = self->depth - (row + 1) * self->pitch - 3 * port->line_width;
    for (int i = from; i <= to; i++) {
        taken[i] |= 1U << row;
    }
    if (port->shows_numbers) { /* the box's shadow, down to its interval */
        const int edge = self->is_horizontal ? box.y + box.h : box.x + box.w;
        blend_rect(&port->canvas, in_strip(self, from, to, out, self->base - out - edge),
                   port->theme->line, 0.12);
    }
    fill_rect(&port->canvas, in_strip(self, from, to, out, self->pitch * 2 / 3),
              has_bit(port->colliding, index) ? port->theme->red : port->theme->blue);
}

void paint_intervals(const viewport *port) {
    strip self = measure_strip(port->doc, port->pane, &port->screen);
    const rect world_area =
        intersect(project_box(port, &port->boxes->bounds), canvas_area(&port->canvas));
    const int length = self.is_horizontal ? port->canvas.width : port->canvas.height;
    const int under_bar = height_under_bar(&port->screen, &self);
    self.base =
        self.is_horizontal
            ? min_int(world_area.y + world_area.h + self.depth, port->canvas.height - under_bar)
            : min_int(world_area.x + world_area.w + self.depth, port->canvas.width);
    uint32_t *taken = self.rows ? calloc((size_t)length + 1, sizeof *taken) : NULL;
    if (!taken) {
        return;
    }
    const rect area =
        self.is_horizontal
            ? in_strip(&self, world_area.x, world_area.x + world_area.w, -under_bar,
                       self.depth + under_bar)
            : in_strip(&self, world_area.y, world_area.y + world_area.h, 0, self.depth);
    fill_rect(&port->canvas, area, port->theme->panel);
    outline_rect(&port->canvas, area, port->line_width, port->theme->edge);
    for (size_t i = 0; i < port->boxes->count; i++) {
        add_interval(port, &self, taken, length, i);
    }
    free(taken);
    if (port->shows_labels) {
        const char *label = self.is_horizontal ? "Each box's span on x" : "y spans";
        const double scale = port->screen.scale;
        const double half = (ui_text_width(port->ui, TEXT_SMALL, label) / 2.0 + 10) * scale;
        const double bottom = self.is_horizontal ? self.base : area.y + area.h;
        paint_tag(port, (point){area.x + area.w - half, bottom - 14 * scale}, port->theme->dim,
                  label);
    }
}
