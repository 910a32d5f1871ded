/* What tools paint over the boxes: outlines, the lines of checks, rings and tags. */
#include "label_layout.h"
#include "pane_parts.h"

#include <math.h>

/* As multiples of port->line_width. */
enum {
    LIT_CELL_WIDTH = 2,
    OUTLINE_WIDTH = 2,
    OUTLINE_DISTANCE = 4, /* from the box to the outer edge of its outline */
    FOCUS_RING_DISTANCE = 10,
    HIT_WIDTH = 3,
    ACCENTED_MISS_WIDTH = 2,
    MISS_WIDTH = 1,
    RING_WIDTH = 2,
    RING_BACKING_WIDTH = 4
};

/* A hit's line stops NUMBER_CLEARANCE layout units short of a box's centre, so as not to cover its
 * number. But it loses at most max_clearance_share of its length at each end. */
enum { NUMBER_CLEARANCE = 13 };
static const double max_clearance_share = 0.35;

/* A divisor is at least this, so that a line of no length causes no division by zero. */
static const double min_length = 1e-9;

/* As multiples of the font's size. */
static const double tag_padding = 1.2; /* both sides together */
static const double tag_height = 1.7;
static const double tag_radius = 0.5;
static const double tag_inset = 0.4; /* from the edge of what it labels */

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

void paint_focus_ring(const viewport *port, uint32_t box) {
    const int distance = FOCUS_RING_DISTANCE * port->line_width;
    const rect ring = grow(project_box(port, &port->boxes->boxes[box]), distance);
    draw_rounded(&port->canvas, grow(ring, port->line_width), distance + port->line_width,
                 RING_BACKING_WIDTH * port->line_width, port->ground);
    draw_rounded(&port->canvas, ring, distance, RING_WIDTH * port->line_width, port->theme->text);
}

/* `line` is a vector in pixels that starts at the box's centre. Returns the share of its length
 * that lies inside the box. */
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

/* Whether the area overlaps a rectangle that is drawn in the panels' colour. This catches
 * backgrounds that belong to no control, such as the one behind the first screen's sentence. */
static bool is_under_backdrop(const viewport *port, rect in_window) {
    for (size_t i = 0; i < port->ui->list.count; i++) {
        const shape *each = &port->ui->list.shapes[i];
        const bool is_left_out = port->is_for_recording && each->is_unrecorded;
        if (each->kind != SHAPE_RECT || each->paint != port->theme->panel || is_left_out) {
            continue;
        }
        const rect both = intersect(in_window, to_pixels(each->area, port->screen.scale));
        if (both.w > 0 && both.h > 0) {
            return true;
        }
    }
    return false;
}

bool is_under_panel(const viewport *port, rect area) {
    const rect in_window = {area.x + port->area.x, area.y + port->area.y, area.w, area.h};
    for (size_t i = 0; i < port->ui->control_count; i++) {
        const bool is_left_out = port->is_for_recording && port->ui->controls[i].is_unrecorded;
        if (port->ui->controls[i].role == ROLE_PICTURE || is_left_out) {
            continue;
        }
        const rect covered = to_pixels(port->ui->controls[i].area, port->screen.scale);
        const rect both = intersect(in_window, covered);
        if (both.w > 0 && both.h > 0) {
            return true;
        }
    }
    return is_under_backdrop(port, in_window);
}

static label_request request_tag(const viewport *port, rect target, const char *text) {
    const font type = scaled_font(port, TEXT_SMALL);
    const double width = text_width(port->ui->glyphs, type, text, SIZE_MAX);
    return (label_request){.target = intersect(target, canvas_area(&port->canvas)),
                           .width = (int)(width + type.size * tag_padding),
                           .height = (int)(type.size * tag_height),
                           .inset = (int)(type.size * tag_inset),
                           .box = BP_NONE,
                           .avoids_boxes = true};
}

static void draw_tag(const viewport *port, rect area, colour paint, const char *text) {
    const theme *look = port->theme;
    const font type = scaled_font(port, TEXT_SMALL);
    const double width = text_width(port->ui->glyphs, type, text, SIZE_MAX);
    const double radius = type.size * tag_radius;
    const colour border = paint == look->dim ? look->edge : paint;
    const int filled = 0; /* a line width of 0 fills the shape */
    draw_rounded(&port->canvas, area, radius, filled, look->panel);
    draw_rounded(&port->canvas, area, radius, port->line_width, border);
    const point text_start = {centre_of(area).x - width / 2, centre_of(area).y};
    draw_text(port->ui->glyphs, &port->canvas, text_start, type, paint, text);
    take_place(port, (placed_label){.area = area, .box = BP_NONE});
}

void paint_tag(const viewport *port, point centre, colour paint, const char *text) {
    const rect middle = {.x = to_pixel(centre.x, port->canvas.width),
                         .y = to_pixel(centre.y, port->canvas.height)};
    const label_request wanted = request_tag(port, middle, text);
    const rect area = centred(middle, wanted.width, wanted.height);
    if (!is_under_panel(port, area)) {
        draw_tag(port, area, paint, text);
    }
}

void paint_tag_in_gap(const viewport *port, rect target, const char *text) {
    const label_request wanted = request_tag(port, target, text);
    rect area;
    if (find_place_inside(port, &wanted, &area)) {
        draw_tag(port, area, port->theme->dim, text);
    }
}

static bool find_place(const viewport *port, const label_request *wanted, rect *found) {
    return find_place_inside(port, wanted, found) || find_place_outside(port, wanted, found);
}

void paint_tag_for(const viewport *port, rect target, colour paint, const char *text) {
    /* The target is grown by a pixel, so that one with no width or height can count as in view. */
    const rect in_view = intersect(grow(target, 1), canvas_area(&port->canvas));
    if (in_view.w == 0 || in_view.h == 0) {
        return;
    }
    label_request wanted = request_tag(port, target, text);
    rect area;
    bool has_place = find_place(port, &wanted, &area);
    if (!has_place) {
        wanted.avoids_boxes = false;
        has_place = find_place(port, &wanted, &area);
    }
    if (!has_place) {
        return;
    }
    paint_leader(port, area, wanted.target, paint);
    draw_tag(port, area, paint, text);
}

void paint_tag_for_box(const viewport *port, uint32_t box, colour paint, const char *text) {
    const int distance = box == port->doc->selected ? FOCUS_RING_DISTANCE : OUTLINE_DISTANCE;
    const rect area = project_box(port, &port->boxes->boxes[box]);
    paint_tag_for(port, grow(area, distance * port->line_width), paint, text);
}
