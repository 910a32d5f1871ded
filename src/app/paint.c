#include "paint.h"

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

void outline_box(const viewport *port, uint32_t box, colour paint) {
    outline_rect(&port->canvas, grow(project_box(port, &port->boxes->boxes[box]), 4 * port->thin),
                 2 * port->thin, paint);
}

void paint_check(const viewport *port, uint32_t a, uint32_t b, bool is_hit, double opacity) {
    point from = project_centre(port, &port->boxes->boxes[a]);
    point to = project_centre(port, &port->boxes->boxes[b]);
    double gap = is_hit ? 0 : fmin(2 * port->unit / hypot(to.x - from.x, to.y - from.y), 0.4);
    from = (point){from.x + (to.x - from.x) * gap, from.y + (to.y - from.y) * gap};
    draw_line(&port->canvas, from, to, port->thin * (is_hit ? 3 : 1), is_hit ? GOOD : INK, opacity);
}

void paint_ring(const viewport *port, point centre, double radius, colour paint) {
    draw_ring(&port->canvas, centre, radius, 4 * port->thin, PANEL);
    draw_ring(&port->canvas, centre, radius, 2 * port->thin, paint);
}

static font scaled_font(const viewport *port, text_style style) {
    const font type = port->theme->fonts[style];
    return (font){type.face, type.size * port->app->scale};
}

void paint_tag(const viewport *port, point at, colour paint, const char *text) {
    const font type = scaled_font(port, TEXT_SMALL);
    const double width = text_width(port->app->ui.glyphs, type, text, SIZE_MAX);
    const rect area = centred(
        (rect){to_pixel(at.x, port->canvas.width), to_pixel(at.y, port->canvas.height), 0, 0},
        (int)(width + type.size * 1.2), (int)(type.size * 1.7));
    draw_rounded(&port->canvas, area, type.size / 2, 0, port->theme->panel);
    draw_rounded(&port->canvas, area, type.size / 2, port->thin,
                 paint == port->theme->dim ? port->theme->edge : paint);
    draw_text(port->app->ui.glyphs, &port->canvas,
              (point){centre_of(area).x - width / 2, centre_of(area).y}, type, paint, text);
}

/* A name or a number is written in its box if it fits. Numbers that do not fit go above. */
static void paint_names(const viewport *port) {
    const world *boxes = port->boxes;
    glyph_cache *glyphs = port->app->ui.glyphs;
    const font type = scaled_font(port, TEXT_BUTTON);
    size_t written = 0;
    for (size_t i = 0;
         (has_names(boxes) || port->shows_numbers) && i < boxes->count && written < MAX_NAMES;
         i++) {
        const rect area =
            intersect(project_box(port, &boxes->boxes[i]), canvas_area(&port->canvas));
        if (!port->shows_numbers && (area.h < type.size || !box_name(boxes, i)[0])) {
            continue;
        }
        const short_string name =
            box_name(boxes, i)[0] ? printable(box_name(boxes, i)) : format("%zu", i);
        const double width = text_width(glyphs, type, name.text, SIZE_MAX);
        const point at = project_centre(port, &boxes->boxes[i]);
        if (area.w > width + 2 && area.h > type.size) {
            draw_text(glyphs, &port->canvas,
                      (point){centre_of(area).x - width / 2, centre_of(area).y}, type, PANEL,
                      name.text);
            written++;
        } else if (port->shows_numbers && contains(canvas_area(&port->canvas), at)) {
            paint_tag(port, (point){at.x, area.y - type.size}, port->theme->dim, name.text);
        }
    }
}

static bool paint_pane(painter *self, viewport *port) {
    const bool shows_structure = port->app->doc->shows_structure;
    tool_instance open[SLOTS];
    for (int slot = 0; slot < SLOTS; slot++) {
        /* A tool that freezes the boxes shows the search half done, so the other tools' marks wait.
         */
        open[slot] =
            tool_in(port->app, is_frozen(port->app) && slot != SLOT_MODE ? SLOT_PANEL : slot);
        if (open[slot].tool->adjust_viewport) {
            open[slot].tool->adjust_viewport(open[slot].state, port);
        }
    }
    paint_ground(port);
    if (shows_structure) {
        paint_cells(port);
    }
    for (int slot = 0; slot < SLOTS; slot++) {
        if (open[slot].tool->paint_under_boxes) {
            open[slot].tool->paint_under_boxes(open[slot].state, port);
        }
    }
    if (!paint_boxes(port, &self->maps)) {
        return false;
    }
    if (shows_structure) {
        paint_cell_labels(port);
    }
    for (int slot = 0; slot < SLOTS; slot++) {
        if (open[slot].tool->paint_over_boxes) {
            open[slot].tool->paint_over_boxes(open[slot].state, port);
        }
    }
    if (port->app->shows_overlay) {
        paint_names(port);
    }
    paint_intervals(port);
    return true;
}

bool paint_frame(painter *self, const app *shown, message *error) {
    const document *doc = shown->doc;
    const canvas *picture = &self->picture;
    const int usual = max_int(10, min_int(shown->width * 15 / 1280, shown->height * 15 / 720));
    const int thin = max_int(1, usual / 15);
    if (!canvas_resize(&self->picture, shown->width, shown->height, error)) {
        return false;
    }
    if (shown->is_docked || shown_panes(shown) > 1) {
        fill_rect(picture, canvas_area(picture), OUTSIDE);
    }
    for (size_t i = 0; i < shown_panes(shown); i++) {
        const pane *own = &doc->panes[first_shown_pane(shown) + i];
        viewport port = {canvas_part(picture, shown->pane_areas[i]),
                         camera_transform(&doc->camera),
                         shown,
                         shown->ui.theme,
                         &doc->boxes,
                         own,
                         first_shown_pane(shown) + i,
                         thin,
                         (usual * 6 + 5) / 10,
                         .colliding = own->colliding};
        if (port.canvas.width > 0 && !paint_pane(self, &port)) {
            return fail(error, "out of memory for drawing");
        }
    }
    if (shown_panes(shown) > 1 && !shown->is_docked) {
        fill_rect(picture, (rect){shown->pane_areas[1].x - thin, 0, 2 * thin, picture->height},
                  INK);
    }
    paint_draw_list(&shown->ui.list, picture, shown->ui.glyphs, shown->scale);
    return true;
}

void painter_free(painter *self) {
    canvas_free(&self->picture);
    free(self->maps);
}
