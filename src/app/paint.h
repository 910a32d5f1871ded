/* Painting a frame. It reads the app and changes nothing in it, and it never runs a search. */
#ifndef PAINT_H
#define PAINT_H

#include "app.h"

/* Memory that painting keeps from frame to frame. It starts zeroed. */
typedef struct painter {
    canvas picture;
    uint8_t *maps; /* see paint_boxes.c */
} painter;

/* Leaves the frame in self->picture. False when memory runs out. */
bool paint_frame(painter *self, const app *shown, message *error);
void painter_free(painter *self);

/* One pane, as the camera shows it. */
struct viewport {
    canvas canvas; /* the pane's part of the picture */
    transform view;
    const app *app;
    const theme *theme;
    const world *boxes;
    const pane *pane;
    size_t index; /* of the pane */
    int thin;     /* the thinnest line, in pixels */
    int unit;

    /* A tool's adjust_viewport may change these. */
    const uint64_t *colliding; /* the boxes to paint red, one bit each */
    const cell_tree *cells;    /* if not NULL, these in place of the method's */
    bool shows_numbers;        /* of the boxes */
};

enum {
    COLLIDING = 0xFF0000,
    CLEAR = 0x0000FF,
    COLLIDING_EDGE = 0x640000,
    CLEAR_EDGE = 0x000064,
    PAPER = 0xFAF8F3,
    OUTSIDE = 0xDEDFE1,
    FULLEST = 0xEDD69A,
    RULE = 0x77705F,
    STAYED = 0xA85F00,
    VISITED = 0x9FDCE8,
    ASKED = 0x006E8A,
    PANEL = 0xFFFFFF,
    INK = 0x1F2328,
    MUTED = 0x646A73,
    GOOD = 0x14733B,
    ALERT = 0xB04A00
};

/* ---- For tools ---- */

/* Rounded, and held a little outside the canvas so that no int overflows. */
int to_pixel(double position, int limit);
rect project_box(const viewport *port, const bp_box *box);
point project_centre(const viewport *port, const bp_box *box);

void outline_box(const viewport *port, uint32_t box, colour paint);

/* A check, as a line between two boxes. A hit is thicker, so that it differs in more than colour.
 */
void paint_check(const viewport *port, uint32_t a, uint32_t b, bool is_hit, double opacity);

/* A ring that stands out on any background. More full-sized ones than this would hide the boxes. */
enum { MAX_RINGS = 200 };
void paint_ring(const viewport *port, point centre, double radius, colour paint);

/* Small text on a rounded patch, which is centred on a point. */
void paint_tag(const viewport *port, point at, colour paint, const char *text);

/* ---- The parts of a pane, from the bottom up ---- */

void paint_ground(const viewport *port);
void paint_cells(const viewport *port);
bool paint_boxes(const viewport *port, uint8_t **maps);
void paint_cell_labels(const viewport *port);
void paint_intervals(const viewport *port);

/* The width and the height that a sweep's strip of intervals takes from each docked pane. */
point room_for_intervals(const app *self);

#endif
