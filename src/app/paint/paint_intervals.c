/* What a sweep sees: each box as an interval on one axis. The intervals are stacked in a strip
 * along that axis, and those above one another are the ones that it checks. */
#include "bits.h"
#include "pane_parts.h"

#include <assert.h>
#include <stdlib.h>

enum {
    MAX_ROWS = 20,
    MAX_ROWS_FOR_FEW = 6,
    STRIPS_PER_SCREEN = 12 /* the rows take about a twelfth of the screen's height at most */
};

/* In thin lines. */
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
    int under_bar; /* a floating bar would hide a horizontal strip, so it is this much higher */
    int base;      /* its bottom edge, or its right edge if it is vertical */
} strip;

/* A range of pixels on one axis. */
typedef struct pixel_span {
    int from, to;
} pixel_span;

/* Sets all but `base`. */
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
        const strip own = measure_strip(doc, &doc->panes[first_pane + i], screen);
        if (own.rows == 0) {
            continue;
        }
        if (own.is_horizontal) {
            room.y = own.depth + own.under_bar;
        } else {
            room.x = own.depth;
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
    uint32_t used = 0;
    for (int i = along.from; i <= along.to; i++) {
        used |= taken[i];
        if (used == all_rows) {
            return false;
        }
    }
    *row = __builtin_ctz(~used);
    assert(*row < self->rows);
    for (int i = along.from; i <= along.to; i++) {
        taken[i] |= 1U << *row;
    }
    return true;
}

/* An interval is left out if no row has room for it. */
static void paint_interval(const viewport *port, const strip *self, uint32_t *taken, int length,
                           size_t index) {
    const theme *look = port->theme;
    const rect box = project_box(port, &port->boxes->boxes[index]);
    pixel_span along = span_along(self, box);
    along.to = max_int(along.to, along.from + 1);
    along.from = max_int(along.from, 0);
    along.to = min_int(along.to, length);
    if (along.from >= along.to) {
        return;
    }
    int row;
    if (!take_row(self, taken, along, &row)) {
        return;
    }
    const int rows_start = self->base - self->depth + FIRST_ROW_INSET * port->line_width;
    const int row_end = rows_start + (row + 1) * self->pitch;
    if (port->shows_numbers) {
        /* A faint band joins the box to its interval. */
        const pixel_span band = {span_across(self, box).to, row_end};
        blend_rect(&port->canvas, rect_of_spans(self, along, band), look->line,
                   look->pane_opacities.interval_band);
    }
    const int thickness = self->pitch * 2 / 3;
    const pixel_span across = {row_end - thickness, row_end};
    const colour paint = has_bit(port->colliding, index) ? look->red : look->blue;
    fill_rect(&port->canvas, rect_of_spans(self, along, across), paint);
}

static void label_strip(const viewport *port, const strip *self, rect area) {
    const char *label = self->is_horizontal ? "Each box's span on x" : "y spans";
    const double scale = port->screen.scale;
    const double inset = ui_text_width(port->ui, TEXT_SMALL, label) / 2.0 + LABEL_INSET;
    const int bottom = area.y + area.h - self->under_bar;
    const point at = {area.x + area.w - inset * scale, bottom - LABEL_RISE * scale};
    paint_tag(port, at, port->theme->dim, label);
}

void paint_intervals(const viewport *port) {
    strip self = measure_strip(port->doc, port->pane, &port->screen);
    if (self.rows == 0) {
        return;
    }
    const rect whole = canvas_area(&port->canvas);
    const int length = span_along(&self, whole).to;
    uint32_t *taken = calloc((size_t)length + 1, sizeof *taken);
    if (!taken) {
        return;
    }
    /* The strip lies just outside the world, or as near to that as stays in view. */
    const rect world_area = visible_area(port, &port->boxes->bounds);
    const int beside_world = span_across(&self, world_area).to + self.depth;
    const int last_in_view = span_across(&self, whole).to - self.under_bar;
    self.base = min_int(beside_world, last_in_view);

    const pixel_span across = {self.base - self.depth, self.base + self.under_bar};
    const rect area = rect_of_spans(&self, span_along(&self, world_area), across);
    fill_rect(&port->canvas, area, port->theme->panel);
    outline_rect(&port->canvas, area, port->line_width, port->theme->edge);
    for (size_t i = 0; i < port->boxes->count; i++) {
        paint_interval(port, &self, taken, length, i);
    }
    free(taken);
    if (port->shows_labels) {
        label_strip(port, &self, area);
    }
}
