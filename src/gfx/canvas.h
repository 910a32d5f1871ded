/* The picture in memory that everything is drawn on. A window only shows it, so a screenshot is
 * the same with or without one, and on any graphics driver. Drawing is clipped to the canvas. */
#ifndef CANVAS_H
#define CANVAS_H

#include "palette.h"
#include "text.h"

#include <SDL.h>

typedef SDL_Rect rect;

typedef struct point {
    double x, y;
} point;

/* A whole picture, which starts zeroed, or a part of one. */
typedef struct canvas {
    SDL_Surface *surface;
    int left, top; /* where it lies in the surface */
    int width, height;
} canvas;

/* Does nothing if it already has that size. */
bool canvas_resize(canvas *self, int width, int height, message *error);
void canvas_free(canvas *self);

/* The pixels of a row. Those of a whole picture follow each other with no padding. */
static inline uint32_t *canvas_row(const canvas *self, int y) {
    return (uint32_t *)self->surface->pixels + (ptrdiff_t)(self->top + y) * self->surface->w +
           self->left;
}

/* A canvas on the same pixels, whose 0,0 is the corner of `area` and which is clipped to it. What
 * of `area` lies outside `whole` is left out. */
canvas canvas_part(const canvas *whole, rect area);

/* Paints through a mask, such as a glyph. */
void stamp(const canvas *self, int x, int y, SDL_Surface *mask, colour paint);

void fill(const canvas *self, rect area, colour paint);
void tint(const canvas *self, rect area, colour paint, double opacity);
void outline(const canvas *self, rect area, int thickness, colour paint);

/* Smooth-edged shapes. `opacity` runs from 0 to 1. */
void stroke(const canvas *self, point from, point to, double width, colour paint, double opacity);
void ring(const canvas *self, point centre, double radius, double width, colour paint);

void dashed_stroke(const canvas *self, point from, point to, double width, colour paint);

static inline rect grown(rect area, int by) {
    return (rect){area.x - by, area.y - by, area.w + 2 * by, area.h + 2 * by};
}

static inline int min_int(int a, int b) {
    return a < b ? a : b;
}

static inline int max_int(int a, int b) {
    return a > b ? a : b;
}

#endif
