/* What on the screen answers to the pointer. Drawing a frame notes each such place, and until the
 * next frame the pointer is matched against those, from the top down. */
#ifndef BUTTONS_H
#define BUTTONS_H

#include "painter.h"

enum { MAX_HOTSPOTS = 128 };

typedef struct hotspot {
    rect area;
    const char *key;  /* that a click presses; may be NULL */
    const char *hint; /* shown while the pointer rests on it; may be NULL */
    bool slides;      /* a press or a drag on it tells how far along it is */
    int tag;          /* the views' own; 0 for none */
} hotspot;

struct hotspots {
    hotspot each[MAX_HOTSPOTS];
    size_t count;
    SDL_Point pointer;
    bool is_hovering; /* the pointer has moved since it last clicked, and no button is down */
};

/* The area is in the painter's own pixels. */
void add_hotspot(const painter *brush, hotspot spot);

/* The topmost under the pointer, or NULL. */
const hotspot *hotspot_under_pointer(const hotspots *self);

typedef struct button {
    const char *key, *label; /* as it is pressed, and as it is shown */
    const char *name, *hint;
    bool is_on;
    bool starts_group; /* a rule goes before it */
} button;

/* A row that stands on `bottom`, and wraps upwards if it must. Returns where it is. */
rect place_buttons(const painter *brush, int left, int bottom, const button *all, size_t count);
void draw_buttons(const painter *brush, rect row, const button *all, size_t count);

/* Draws the hint of whatever is under the pointer. Call it last. */
void draw_hint(const painter *brush);

#endif
