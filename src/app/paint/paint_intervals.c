/* Paints each box as an interval on the sweep's axis. The intervals are stacked in rows, in a strip
 * along that axis. The sweep checks two boxes only if their intervals overlap. */
#include "bits.h"
#include "pane_parts.h"

#include <assert.h>
#include <stdlib.h>

enum {
    MAX_ROWS = 20,
    MAX_ROWS_FOR_FEW = 6,
    STRIPS_PER_SCREEN = 12 /* the rows take about a twelfth of the screen's height at most */
};

/* As multiples of the thinnest line's width. */
enum {
    ROW_PITCH = 3,
    ROW_PITCH_FOR_FEW = 7,
    STRIP_PADDING = 8, /* on both sides of the rows together */
    FIRST_ROW_INSET = 3
};

/* From the strip's corner to the end and to the middle of its label, in the theme's units. */
enum { LABEL_INSET = 10, LABEL_RISE = 14 };

typedef struct strip {
    bool is_horizontal;
    int rows;      /* 0 unless the pane shows a sweep */
    int pitch;     /* from one row to the next, in pixels */
    int depth;     /* its size across its axis */
    int under_bar; /* the pixels by which a horizontal strip is raised to clear a floating bar */
    int base;      /* its bottom edge, or its right edge if it is vertical */
} strip;

/* A range of pixels on one axis. */
typedef struct pixel_span {
    int from, to;
} pixel_span;

/* Sets every field but `base`. */
static strip measure_strip(const document *doc, const pane *shown, const screen_metrics *screen) {
    strip self = {.is_horizontal = shown->effective.axis != BP_AXIS_Y};
    if (!doc->shows_structure || shown->config.method->structure != STRUCTURE_INTERVALS) {
        return self;
    }
    const int line_width = thin_line_width(screen);
    const bool is_few = doc->drawing.boxes.count <= FEW_BOXES;
    self.pitch = (is_few ? ROW_PITCH_FOR_FEW : ROW_PITCH) * line_width;
    const int rows_that_fit = screen->height / STRIPS_PER_SCREEN / self.pitch + 1;
    self.rows = min_int(is_few ? MAX_ROWS_FOR_FEW : MAX_ROWS, rows_that_fit);
    self.depth = self.rows * self.pitch + STRIP_PADDING * line_width;
    if (self.is_horizontal) {
        self.under_bar = screen->floating_bar_height;
    }
    return self;
}

point room_for_intervals(const document *doc, size_t first_pane, size_t pane_count,
                         const screen_metrics *screen) {
    assert(first_pane + pane_count <= MAX_PANES);
    point room = {0, 0};
    for (size_t i = 0; i < pane_count; i++) {
        const strip measured = measure_strip(doc, &doc->panes[first_pane + i], screen);
        if (measured.rows == 0) {
            continue;
        }
        if (measured.is_horizontal) {
            room.y = measured.depth + measured.under_bar;
        } else {
            room.x = measured.depth;
        }
    }
    return room;
}

static pixel_span span_along(const strip *self, rect area) {
    if (self->is_horizontal) {
        return (pixel_span){area.x, area.x + area.w};
    }
    return (pixel_span){area.y, area.y + area.h};
}

static pixel_span span_across(const strip *self, rect area) {
    if (self->is_horizontal) {
        return (pixel_span){area.y, area.y + area.h};
    }
    return (pixel_span){area.x, area.x + area.w};
}

static rect rect_of_spans(const strip *self, pixel_span along, pixel_span across) {
    const pixel_span x = self->is_horizontal ? along : across;
    const pixel_span y = self->is_horizontal ? across : along;
    return (rect){x.from, y.from, x.to - x.from, y.to - y.from};
}

/* Takes the first row that is free all along the span, or returns false. `taken` has, for each
 * pixel along the strip, a bit for each row. */
static bool take_row(const strip *self, uint32_t *taken, pixel_span along, int *row) {
    static_assert(MAX_ROWS < 32, "each row has a bit of a uint32_t");
    const uint32_t all_rows = (1U << self->rows) - 1;
    uint32_t busy_rows = 0;
    for (int i = along.from; i <= along.to; i++) {
        busy_rows |= taken[i];
        if (busy_rows == all_rows) {
            return false;
        }
    }
    *row = __builtin_ctz(~busy_rows); /* the lowest bit that is clear */
    assert(*row < self->rows);
    for (int i = along.from; i <= along.to; i++) {
        taken[i] |= 1U << *row;
    }
    return true;
}

static colour interval_colour(const viewport *port, size_t index) {
    const theme *look = port->theme;
    const colour full = has_bit(port->colliding, index) ? look->red : look->blue;
    if (is_dimmed(port, index)) {
        return mix(look->panel, full, look->tints.dimmed_box);
    }
    return full;
}

/* Returns false if the interval is left out because no row has room for it. */
static bool paint_interval(const viewport *port, const strip *self, uint32_t *taken, int length,
                           size_t index) {
    const theme *look = port->theme;
    const rect box = project_box(port, &port->boxes->boxes[index]);
    pixel_span along = span_along(self, box);
    along.to = max_int(along.to, along.from + 1);
    along.from = max_int(along.from, 0);
    along.to = min_int(along.to, length);
    if (along.from >= along.to) {
        return true;
    }
    int row;
    if (!take_row(self, taken, along, &row)) {
        return false;
    }
    const int rows_start = self->base - self->depth + FIRST_ROW_INSET * port->line_width;
    const int row_end = rows_start + (row + 1) * self->pitch;
    if (port->shows_numbers && !is_dimmed(port, index)) {
        /* A faint band joins the box to its interval. */
        const pixel_span band = {span_across(self, box).to, row_end};
        blend_rect(&port->canvas, rect_of_spans(self, along, band), look->line,
                   look->pane_opacities.interval_band);
    }
    const int thickness = self->pitch * 2 / 3;
    const pixel_span across = {row_end - thickness, row_end};
    fill_rect(&port->canvas, rect_of_spans(self, along, across), interval_colour(port, index));
    return true;
}

static void label_strip(const viewport *port, const strip *self, rect area, bool has_all) {
    const char *label = "y spans";
    if (self->is_horizontal) {
        label = has_all ? "Each box's span on x" : "Some boxes' spans on x";
    }
    const double scale = port->screen.scale;
    const double inset = ui_text_width(port->ui, TEXT_SMALL, label) / 2.0 + LABEL_INSET;
    const int bottom = area.y + area.h - self->under_bar;
    point tag_centre = {area.x + area.w - inset * scale, bottom - LABEL_RISE * scale};
    /* A vertical strip is narrower than its label, which goes below it if there is room. */
    if (!self->is_horizontal && bottom + 2 * LABEL_RISE * scale <= port->canvas.height) {
        tag_centre.y = bottom + LABEL_RISE * scale;
    }
    paint_tag(port, tag_centre, port->theme->dim, label);
}

/* While the layout keeps the panes where they are (app.holds_picture), the strip may have less room
 * than it asks for. The strip then drops rows, so as to cover no box. */
static void fit_to_room(strip *self, const viewport *port) {
    const double room = self->is_horizontal ? port->strip_room.y : port->strip_room.x;
    const int excess = self->depth + self->under_bar - (int)room;
    const int dropped = (excess + self->pitch - 1) / self->pitch;
    if (dropped > 0 && dropped < self->rows) {
        self->rows -= dropped;
        self->depth -= dropped * self->pitch;
    }
}

/* Sets the strip's rows and base, and returns its area. It lies just outside the world, or as near
 * to that as stays in view. */
static rect place_strip(const viewport *port, strip *self) {
    fit_to_room(self, port);
    const rect world_area = visible_area(port, &port->boxes->bounds);
    const int beside_world = span_across(self, world_area).to + self->depth;
    const int last_in_view = span_across(self, canvas_area(&port->canvas)).to - self->under_bar;
    self->base = min_int(beside_world, last_in_view);
    const pixel_span across = {self->base - self->depth, self->base + self->under_bar};
    return rect_of_spans(self, span_along(self, world_area), across);
}

bool is_on_intervals(const viewport *port, rect area) {
    strip self = measure_strip(port->doc, port->pane, &port->screen);
    if (self.rows == 0) {
        return false;
    }
    const rect both = intersect(place_strip(port, &self), area);
    return both.w > 0 && both.h > 0;
}

void paint_intervals(const viewport *port) {
    strip self = measure_strip(port->doc, port->pane, &port->screen);
    if (self.rows == 0) {
        return;
    }
    const int length = span_along(&self, canvas_area(&port->canvas)).to;
    uint32_t *taken = calloc((size_t)length + 1, sizeof *taken);
    if (!taken) {
        return;
    }
    const rect area = place_strip(port, &self);
    fill_rect(&port->canvas, area, port->theme->panel);
    outline_rect(&port->canvas, area, port->line_width, port->theme->edge);
    bool has_all = true;
    for (size_t i = 0; i < port->boxes->count; i++) {
        if (!paint_interval(port, &self, taken, length, i)) {
            has_all = false;
        }
    }
    free(taken);
    if (port->shows_labels) {
        label_strip(port, &self, area, has_all);
    }
}
