#include "draw_list.h"

#include <math.h>
#include <string.h>

const char *keep_text(draw_list *self, const char *text, size_t bytes) {
    if (self->text_size + bytes >= MAX_LIST_TEXT) {
        return "";
    }
    char *copy = memcpy(self->text + self->text_size, text, bytes);
    copy[bytes] = '\0';
    self->text_size += bytes + 1;
    return copy;
}

void add_shape(draw_list *self, shape added) {
    if (self->count < MAX_SHAPES) {
        added.clip = self->clip;
        added.text = added.text ? keep_text(self, added.text, strlen(added.text)) : NULL;
        self->shapes[self->count++] = added;
    }
}

rect to_pixels(rect area, double scale) {
    const int x = (int)lround(area.x * scale);
    const int y = (int)lround(area.y * scale);
    return (rect){x, y, max_int((int)lround((area.x + area.w) * scale) - x, area.w > 0),
                  max_int((int)lround((area.y + area.h) * scale) - y, area.h > 0)};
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
    switch (one->kind) {
    case SHAPE_RECT:
        draw_rounded(&part, area, one->radius * scale,
                     (int)ceil(one->width * fmax(scale - 0.5, 0.5)), one->paint);
        break;
    case SHAPE_SHADE:
        blend_rect(&part, area, one->paint, 0.6);
        break;
    case SHAPE_LINE:
        draw_line(&part, at[0], at[1], fmax(one->width * scale, 1), one->paint, 1);
        break;
    case SHAPE_TRIANGLE:
        draw_triangle(&part, at, one->radius * scale, one->paint);
        break;
    case SHAPE_TEXT:
        draw_text(glyphs, &part, at[0],
                  (font){one->type.face, one->type.size * scale, one->type.tracking}, one->paint,
                  one->text);
        break;
    }
}

void paint_draw_list(const draw_list *self, const canvas *picture, glyph_cache *glyphs,
                     double scale) {
    for (size_t i = 0; i < self->count; i++) {
        paint_shape(&self->shapes[i], picture, glyphs, scale);
    }
}
