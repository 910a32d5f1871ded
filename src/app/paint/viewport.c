#include "pane_parts.h"

#include "bits.h"

#include <math.h>
#include <stdlib.h>

enum { MAX_NAMES = 1000 };

int to_pixel(double position, int limit) {
    enum { BEYOND = 64 };
    return (int)(clamp(position, -BEYOND, limit + BEYOND) + (BEYOND + 0.5)) - BEYOND;
}

rect project_box(const viewport *port, const bp_box *box) {
    const point min = project(&port->view, box->min_x, box->min_y);
    const point max = project(&port->view, box->max_x, box->max_y);
    const int x = to_pixel(min.x, port->canvas.width);
    const int y = to_pixel(min.y, port->canvas.height);
    return (rect){x, y, to_pixel(max.x, port->canvas.width) - x,
                  to_pixel(max.y, port->canvas.height) - y};
}

point project_centre(const viewport *port, const bp_box *box) {
    return project(&port->view, ((double)box->min_x + box->max_x) / 2,
                   ((double)box->min_y + box->max_y) / 2);
}

void outline_cell_area(const viewport *port, rect area, int width, colour paint) {
    width *= port->line_width;
    outline_rect(&port->canvas,
                 (rect){area.x - width / 2, area.y - width / 2, area.w + width, area.h + width},
                 width, paint);
}

void light_area(const viewport *port, const bp_box *cell) {
    const rect area =
        intersect(project_box(port, cell), grow(canvas_area(&port->canvas), -port->line_width));
    blend_rect(&port->canvas, area, port->theme->accent, 0.07);
    outline_cell_area(port, area, 2, port->theme->accent);
}

void outline_box(const viewport *port, uint32_t box, colour paint) {
    draw_rounded(&port->canvas,
                 grow(project_box(port, &port->boxes->boxes[box]), 4 * port->line_width),
                 4 * port->line_width, 2 * port->line_width, paint);
}

/* How far along a line from a box's centre it leaves the box, as a share of the line. */
static double share_inside(const viewport *port, const bp_box *box, point line) {
    return port->view.scale / 2 *
           fmin(((double)box->max_x - box->min_x) / fmax(fabs(line.x), 1e-9),
                ((double)box->max_y - box->min_y) / fmax(fabs(line.y), 1e-9));
}

/* A miss runs from edge to edge. Boxes that hit have no gap between them, so that line runs on
 * almost to their centres. */
void paint_check(const viewport *port, check_line line, colour paint, double opacity) {
    const bp_box *boxes = port->boxes->boxes;
    const point from = project_centre(port, &boxes[line.a]);
    const point to = project_centre(port, &boxes[line.b]);
    const point along = {to.x - from.x, to.y - from.y};
    const double length = fmax(hypot(along.x, along.y), 1e-9);
    const point aside = {-along.y / length * line.offset, along.x / length * line.offset};
    const double clear_of_number =
        port->shows_numbers ? fmin(13 * port->screen.scale / length, 0.35) : 0;
    const double start = line.is_hit ? clear_of_number : share_inside(port, &boxes[line.a], along);
    const double end =
        1 - (line.is_hit ? clear_of_number : share_inside(port, &boxes[line.b], along));
    draw_line(&port->canvas,
              (point){from.x + along.x * start + aside.x, from.y + along.y * start + aside.y},
              (point){from.x + along.x * end + aside.x, from.y + along.y * end + aside.y},
              port->line_width * (line.is_hit                                           ? 3
                                  : paint == port->theme->accent && port->shows_numbers ? 2
                                                                                        : 1),
              paint, opacity);
}

void paint_ring(const viewport *port, point centre, double radius, colour paint) {
    draw_ring(&port->canvas, centre, radius * port->screen.scale, 4 * port->line_width,
              port->ground);
    draw_ring(&port->canvas, centre, radius * port->screen.scale, 2 * port->line_width, paint);
}

static font scaled_font(const viewport *port, text_style style) {
    const font type = port->theme->fonts[style];
    return (font){type.face, type.size * port->screen.scale, type.tracking};
}

static bool is_under_panel(const viewport *port, rect area) {
    area = (rect){area.x + port->area.x, area.y + port->area.y, area.w, area.h};
    for (size_t i = 0; i < port->ui->control_count; i++) {
        const rect covered = to_pixels(port->ui->controls[i].area, port->screen.scale);
        const rect both = intersect(area, covered);
        if (both.w > 0 && both.h > 0) {
            return true;
        }
    }
    return false;
}

void paint_tag(const viewport *port, point at, colour paint, const char *text) {
    const font type = scaled_font(port, TEXT_SMALL);
    const double width = text_width(port->ui->glyphs, type, text, SIZE_MAX);
    const rect area = centred(
        (rect){to_pixel(at.x, port->canvas.width), to_pixel(at.y, port->canvas.height), 0, 0},
        (int)(width + type.size * 1.2), (int)(type.size * 1.7));
    if (is_under_panel(port, area)) {
        return;
    }
    draw_rounded(&port->canvas, area, type.size / 2, 0, port->theme->panel);
    draw_rounded(&port->canvas, area, type.size / 2, port->line_width,
                 paint == port->theme->dim ? port->theme->edge : paint);
    draw_text(port->ui->glyphs, &port->canvas,
              (point){centre_of(area).x - width / 2, centre_of(area).y}, type, paint, text);
}

/* `box` is empty if the name lies outside it. A number gets a patch, which hides lines under it. */
static void paint_name(const viewport *port, rect box, bool is_red, point at, font type,
                       const char *name) {
    const double width = text_width(port->ui->glyphs, type, name, SIZE_MAX);
    if (box.w > 0 && port->shows_numbers) {
        const rect patch = centred((rect){(int)at.x, (int)at.y, 0, 0},
                                   (int)width + 4 * port->line_width, (int)type.size);
        fill_rect(&port->canvas, intersect(patch, grow(box, -port->line_width)),
                  is_red ? port->theme->red : mix(port->ground, port->theme->blue, 51));
    }
    /* The dark theme's red is too bright for white text, and the light theme's too dark for black.
     */
    draw_text(port->ui->glyphs, &port->canvas, (point){at.x - width / 2, at.y}, type,
              box.w > 0 && is_red ? port->theme->floor : port->theme->text, name);
}

/* A name or a number is written in its box if it fits there. A number that does not goes above. */
void paint_names(const viewport *port) {
    const world *boxes = port->boxes;
    glyph_cache *glyphs = port->ui->glyphs;
    const bool has_dots = port->pane->config.method->structure == STRUCTURE_CENTRES;
    size_t written = 0;
    for (size_t i = 0;
         (has_names(boxes) || port->shows_numbers) && i < boxes->count && written < MAX_NAMES;
         i++) {
        const rect area =
            intersect(project_box(port, &boxes->boxes[i]), canvas_area(&port->canvas));
        const font type =
            scaled_font(port, area.h > 24 * port->screen.scale ? TEXT_BUTTON : TEXT_SMALL);
        if ((!port->shows_numbers && (area.h < type.size || !box_name(boxes, i)[0])) ||
            (port->lit && !has_bit(port->lit, i))) {
            continue;
        }
        const short_string name = port->shows_numbers
                                      ? format("%zu%s%s", i, box_name(boxes, i)[0] ? " " : "",
                                               printable(box_name(boxes, i)).text)
                                      : printable(box_name(boxes, i));
        const double width = text_width(glyphs, type, name.text, SIZE_MAX);
        const bool fits = area.w > width + 2 && area.h > type.size;
        point at = centre_of(area);
        at.y = !fits                                ? area.y - type.size * 0.75
               : has_dots && area.h > 3 * type.size ? area.y + type.size
                                                    : at.y;
        if (fits || (port->shows_numbers && contains(grow(canvas_area(&port->canvas), 1),
                                                     project_centre(port, &boxes->boxes[i])))) {
            paint_name(port, fits ? area : (rect){0}, has_bit(port->colliding, i), at, type,
                       name.text);
            written++;
        }
    }
}

static rect world_on_canvas(const viewport *port) {
    return intersect(project_box(port, &port->boxes->bounds), canvas_area(&port->canvas));
}

void paint_ground(const viewport *port) {
    if (port->ground != port->theme->ground) {
        fill_rect(&port->canvas, world_on_canvas(port), port->ground);
    }
}

/* A world that fills the window needs none. */
void paint_walls(const viewport *port) {
    rect area = world_on_canvas(port);
    if (area.w >= port->screen.width && area.h >= port->screen.height) {
        return;
    }
    area.w += port->line_width;
    area.h += port->line_width;
    outline_rect(&port->canvas, intersect(area, canvas_area(&port->canvas)), port->line_width,
                 port->theme->line);
}
