#include "draw_list.h"

#include <math.h>
#include <string.h>

static const double shade_opacity = 0.6;

const char *keep_text(draw_list *self, const char *text, size_t bytes) {
    if (self->text_size + bytes >= MAX_LIST_TEXT) {
        return "";
    }
    char *copy = self->text + self->text_size;
    memcpy(copy, text, bytes);
    copy[bytes] = '\0';
    self->text_size += bytes + 1;
    return copy;
}

void add_shape(draw_list *self, shape added) {
    if (self->count == MAX_SHAPES) {
        return;
    }
    added.clip = self->clip;
    added.is_unrecorded = self->is_unrecorded;
    if (added.text) {
        added.text = keep_text(self, added.text, strlen(added.text));
    }
    self->shapes[self->count] = added;
    self->count++;
}

/* Converts a length to pixels by rounding the positions of its two ends, so that neighbouring
 * rectangles still touch. A length above 0 gets at least one pixel. */
static int length_in_pixels(int start, int length, double scale) {
    const int pixels = (int)lround((start + length) * scale) - (int)lround(start * scale);
    const int least = length > 0 ? 1 : 0;
    return max_int(pixels, least);
}

/* Converts a border's width to whole pixels. Taking 0.5 off the scale keeps a border of one unit at
 * one pixel up to a scale of 1.5. */
static int border_in_pixels(double width, double scale) {
    return (int)ceil(width * fmax(scale - 0.5, 0.5));
}

rect to_pixels(rect area, double scale) {
    return (rect){.x = (int)lround(area.x * scale),
                  .y = (int)lround(area.y * scale),
                  .w = length_in_pixels(area.x, area.w, scale),
                  .h = length_in_pixels(area.y, area.h, scale)};
}

rect from_pixels(rect area, double scale) {
    return to_pixels(area, 1 / scale);
}

static void paint_shape(const shape *painted, const canvas *picture, glyph_cache *glyphs,
                        double scale) {
    const rect clip = intersect(to_pixels(painted->clip, scale), canvas_area(picture));
    const canvas part = canvas_part(picture, clip);
    rect area = to_pixels(painted->area, scale);
    area.x -= clip.x;
    area.y -= clip.y;
    point points[COUNT_OF(painted->points)];
    for (size_t i = 0; i < COUNT_OF(points); i++) {
        points[i] =
            (point){painted->points[i].x * scale - clip.x, painted->points[i].y * scale - clip.y};
    }
    font scaled_font = painted->type;
    scaled_font.size *= scale;
    switch (painted->kind) {
    case SHAPE_RECT:
        draw_rounded(&part, area, painted->radius * scale, border_in_pixels(painted->width, scale),
                     painted->paint);
        break;
    case SHAPE_SHADE:
        blend_rect(&part, area, painted->paint, shade_opacity);
        break;
    case SHAPE_LINE:
        draw_line(&part, points[0], points[1], fmax(painted->width * scale, 1), painted->paint,
                  /*opacity=*/1);
        break;
    case SHAPE_TRIANGLE:
        draw_triangle(&part, points, painted->radius * scale, painted->paint);
        break;
    case SHAPE_TEXT:
        draw_text(glyphs, &part, points[0], scaled_font, painted->paint, painted->text);
        break;
    }
}

void paint_draw_list(const draw_list *self, const canvas *picture, glyph_cache *glyphs,
                     double scale, bool is_for_recording) {
    for (size_t i = 0; i < self->count; i++) {
        if (is_for_recording && self->shapes[i].is_unrecorded) {
            continue;
        }
        paint_shape(&self->shapes[i], picture, glyphs, scale);
    }
}
