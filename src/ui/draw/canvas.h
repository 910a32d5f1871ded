/* The picture in memory that everything is drawn on. A window only shows it, so a screenshot is
 * the same with or without one, and on any graphics driver. Drawing is clipped to the canvas. */
#ifndef CANVAS_H
#define CANVAS_H

#include "palette.h"
#include "words.h"

#include <SDL.h>

typedef SDL_Rect rect;

typedef struct point {
    double x, y;
} point;

/* Starts zeroed. */
typedef struct canvas {
    SDL_Surface *surface;
    uint32_t *pixels; /* row after row, with no padding */
    int width, height;
} canvas;

/* Does nothing if it already has that size. */
bool canvas_resize(canvas *self, int width, int height, message *error);
void canvas_free(canvas *self);

void fill(const canvas *self, rect area, colour paint);
void outline(const canvas *self, rect area, int thickness, colour paint);

/* Smooth-edged shapes. `opacity` runs from 0 to 1. */
void stroke(const canvas *self, point from, point to, double width, colour paint, double opacity);
void ring(const canvas *self, point centre, double radius, double width, colour paint);

static inline int lesser(int a, int b) {
    return a < b ? a : b;
}

static inline int greater(int a, int b) {
    return a > b ? a : b;
}

#endif
