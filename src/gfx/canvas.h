/* The picture in memory that everything is drawn on. A window only shows it, so a screenshot is
 * the same with or without one, and on any graphics driver. Drawing is clipped to the canvas. */
#ifndef CANVAS_H
#define CANVAS_H

#include "rect.h"
#include "text.h"

typedef uint32_t colour; /* 0xRRGGBB */

/* Blends two colours. `amount` runs from 0, which gives `from`, to 256, which gives `to`. */
static inline colour mix(colour from, colour to, uint32_t amount) {
    /* Red and blue are far enough apart in the word to be mixed by the same multiplications. */
    uint32_t red_blue = (from & 0xFF00FF) * (256 - amount) + (to & 0xFF00FF) * amount;
    uint32_t green = (from & 0x00FF00) * (256 - amount) + (to & 0x00FF00) * amount;
    return (red_blue >> 8 & 0xFF00FF) | (green >> 8 & 0x00FF00);
}

/* Either a whole picture, which owns its pixels, or a part of one from canvas_part. Zero this
 * struct before the first call of canvas_resize. */
typedef struct canvas {
    colour *pixels;
    int width, height;
    int stride; /* pixels from one row to the next; in a whole picture, the width */
} canvas;

/* Replaces the picture with a black one of this size. Does nothing if it already has that size. */
bool canvas_resize(canvas *self, int width, int height, message *error);
void canvas_free(canvas *self);

static inline colour *canvas_row(const canvas *self, int y) {
    return self->pixels + (ptrdiff_t)y * self->stride;
}

static inline rect canvas_area(const canvas *self) {
    return (rect){0, 0, self->width, self->height};
}

/* A canvas for the part of `area` that lies inside `whole`. It shares its pixels with `whole`, so
 * do not free it. */
canvas canvas_part(const canvas *whole, rect area);

/* Shapes on whole pixels. An opacity runs from 0 to 1. */
void fill_rect(const canvas *self, rect area, colour paint);
void blend_rect(const canvas *self, rect area, colour paint, double opacity);
void outline_rect(const canvas *self, rect area, int thickness, colour paint);

/* Paints through a mask, such as a glyph, that has one byte for each pixel of `area`. */
void draw_mask(const canvas *self, rect area, const uint8_t *mask, colour paint);

/* Shapes with smooth edges. `width` is the thickness of the line, and a rounded rectangle of
 * `width` 0 is filled. */
void draw_rounded(const canvas *self, rect area, double radius, int width, colour paint);
void draw_line(const canvas *self, point from, point to, double width, colour paint,
               double opacity);
void draw_dashed_line(const canvas *self, point from, point to, double width, colour paint);
void draw_ring(const canvas *self, point centre, double radius, double width, colour paint);

/* A filled triangle, grown by `radius` so that its corners are round. If two corners are equal it
 * is a line with round ends, and if all three are, a dot. Use it only for small shapes, as it
 * visits every pixel of their bounding box. */
void draw_triangle(const canvas *self, const point corners[3], double radius, colour paint);

#endif
