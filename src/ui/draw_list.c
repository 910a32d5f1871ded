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
    if (added.text) {
        added.text = keep_text(self, added.text, strlen(added.text));
    }
    self->shapes[self->count++] = added;
}

/* Both ends are rounded, so that neighbours still touch. A length above 0 gets at least a pixel. */
static int length_in_pixels(int start, int length, double scale) {
    const int pixels = (int)lround((start + length) * scale) - (int)lround(start * scale);
    const int least = length > 0 ? 1 : 0;
    return max_int(pixels, least);
}

/* Borders are whole pixels, and thicken more slowly than the rest grows. */
static int border_in_pixels(double width, double scale) {
    return (int)ceil(width * fmax(scale - 0.5, 0.5));
}

rect to_pixels(rect area, double scale) {
    return (rect){.x = (int)lround(area.x * scale),
                  .y = (int)lround(area.y * scale),
                  .w = length_in_pixels(area.x, area.w, scale),
                  .h = length_in_pixels(area.y, area.h, scale)};
}

static void paint_shape(const shape *one, const canvas *picture, glyph_cache *glyphs,
                        double scale) {
    const rect clip = intersect(to_pixels(one->clip, scale), canvas_area(picture));
    const canvas part = canvas_part(picture, clip);
    rect area = to_pixels(one->area, scale);
    area.x -= clip.x;
    area.y -= clip.y;
    point at[3];
    for (size_t i = 0; i < 3; i++) {
        at[i] = (point){one->points[i].x * scale - clip.x, one->points[i].y * scale - clip.y};
    }
    font scaled_font = one->type;
    scaled_font.size *= scale;
    switch (one->kind) {
    case SHAPE_RECT:
        draw_rounded(&part, area, one->radius * scale, border_in_pixels(one->width, scale),
                     one->paint);
        break;
    case SHAPE_SHADE:
        blend_rect(&part, area, one->paint, shade_opacity);
        break;
    case SHAPE_LINE:
        draw_line(&part, at[0], at[1], fmax(one->width * scale, 1), one->paint, 1);
        break;
    case SHAPE_TRIANGLE:
        draw_triangle(&part, at, one->radius * scale, one->paint);
        break;
    case SHAPE_TEXT:
        draw_text(glyphs, &part, at[0], scaled_font, one->paint, one->text);
        break;
    }
}

void paint_draw_list(const draw_list *self, const canvas *picture, glyph_cache *glyphs,
                     double scale) {
    for (size_t i = 0; i < self->count; i++) {
        paint_shape(&self->shapes[i], picture, glyphs, scale);
    }
}
