/* What tools paint over the boxes: outlines, the lines of checks, rings and tags. */
#include "pane_parts.h"

#include <math.h>

/* In thin lines. */
enum {
    LIT_CELL_WIDTH = 2,
    OUTLINE_WIDTH = 2,
    OUTLINE_DISTANCE = 4, /* from the box to the outer edge of its outline */
    HIT_WIDTH = 3,
    ACCENTED_MISS_WIDTH = 2,
    MISS_WIDTH = 1,
    RING_WIDTH = 2,
    RING_BACKING_WIDTH = 4
};

/* A hit's line stops this many units from a box's number, but loses at most this share of its
 * length at each end. */
enum { NUMBER_CLEARANCE = 13 };
static const double max_clearance_share = 0.35;

/* Lengths are raised to this before they divide anything. */
static const double min_length = 1e-9;

/* As multiples of the font's size. */
static const double tag_padding = 1.2; /* both sides together */
static const double tag_height = 1.7;
static const double tag_radius = 0.5;

void outline_cell_area(const viewport *port, rect area, int width, colour paint) {
    const int pixels = width * port->line_width;
    const rect border = {area.x - pixels / 2, area.y - pixels / 2, area.w + pixels,
                         area.h + pixels};
    outline_rect(&port->canvas, border, pixels, paint);
}

void light_area(const viewport *port, const bp_box *cell) {
    const theme *look = port->theme;
    const rect room = grow(canvas_area(&port->canvas), -port->line_width);
    const rect area = intersect(project_box(port, cell), room);
    blend_rect(&port->canvas, area, look->accent, look->pane_opacities.lit_cell);
    outline_cell_area(port, area, LIT_CELL_WIDTH, look->accent);
}

void outline_box(const viewport *port, uint32_t box, colour paint) {
    const int distance = OUTLINE_DISTANCE * port->line_width;
    const rect area = project_box(port, &port->boxes->boxes[box]);
    draw_rounded(&port->canvas, grow(area, distance), distance, OUTLINE_WIDTH * port->line_width,
                 paint);
}

/* How far along a line from a box's centre it leaves the box, as a share of the line. */
static double share_inside(const viewport *port, const bp_box *box, point line) {
    const double width = (double)box->max_x - box->min_x;
    const double height = (double)box->max_y - box->min_y;
    const double by_width = width / fmax(fabs(line.x), min_length);
    const double by_height = height / fmax(fabs(line.y), min_length);
    return port->projection.scale / 2 * fmin(by_width, by_height);
}

static int width_of_check(const viewport *port, check_line line, colour paint) {
    if (line.is_hit) {
        return HIT_WIDTH;
    }
    if (port->shows_numbers && paint == port->theme->accent) {
        return ACCENTED_MISS_WIDTH;
    }
    return MISS_WIDTH;
}

/* A miss runs from edge to edge. Boxes that hit have no gap between them, so that line runs on
 * almost to their centres. */
void paint_check(const viewport *port, check_line line, colour paint, double opacity) {
    const bp_box *a = &port->boxes->boxes[line.a];
    const bp_box *b = &port->boxes->boxes[line.b];
    const point from = project_centre(port, a);
    const point to = project_centre(port, b);
    const point along = {to.x - from.x, to.y - from.y};
    const double length = fmax(hypot(along.x, along.y), min_length);
    const point aside = {-along.y / length * line.offset, along.x / length * line.offset};

    /* The part that is drawn, from 0 at a's centre to 1 at b's. */
    double start = 0;
    double end = 1;
    if (!line.is_hit) {
        start = share_inside(port, a, along);
        end = 1 - share_inside(port, b, along);
    } else if (port->shows_numbers) {
        start = fmin(NUMBER_CLEARANCE * port->screen.scale / length, max_clearance_share);
        end = 1 - start;
    }
    const point first = {from.x + along.x * start + aside.x, from.y + along.y * start + aside.y};
    const point last = {from.x + along.x * end + aside.x, from.y + along.y * end + aside.y};
    const int width = width_of_check(port, line, paint) * port->line_width;
    draw_line(&port->canvas, first, last, width, paint, opacity);
}

void paint_ring(const viewport *port, point centre, double radius, colour paint) {
    const double pixels = radius * port->screen.scale;
    draw_ring(&port->canvas, centre, pixels, RING_BACKING_WIDTH * port->line_width, port->ground);
    draw_ring(&port->canvas, centre, pixels, RING_WIDTH * port->line_width, paint);
}

static bool is_under_panel(const viewport *port, rect area) {
    const rect in_window = {area.x + port->area.x, area.y + port->area.y, area.w, area.h};
    for (size_t i = 0; i < port->ui->control_count; i++) {
        const rect covered = to_pixels(port->ui->controls[i].area, port->screen.scale);
        const rect both = intersect(in_window, covered);
        if (both.w > 0 && both.h > 0) {
            return true;
        }
    }
    return false;
}

void paint_tag(const viewport *port, point at, colour paint, const char *text) {
    const theme *look = port->theme;
    const font type = scaled_font(port, TEXT_SMALL);
    const double width = text_width(port->ui->glyphs, type, text, SIZE_MAX);
    const rect middle = {.x = to_pixel(at.x, port->canvas.width),
                         .y = to_pixel(at.y, port->canvas.height)};
    const rect area =
        centred(middle, (int)(width + type.size * tag_padding), (int)(type.size * tag_height));
    if (is_under_panel(port, area)) {
        return;
    }
    const double radius = type.size * tag_radius;
    const colour border = paint == look->dim ? look->edge : paint;
    draw_rounded(&port->canvas, area, radius, 0, look->panel);
    draw_rounded(&port->canvas, area, radius, port->line_width, border);
    const point text_start = {centre_of(area).x - width / 2, centre_of(area).y};
    draw_text(port->ui->glyphs, &port->canvas, text_start, type, paint, text);
}
