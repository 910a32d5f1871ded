/* One pane as the camera shows it, and the marks that tools paint on it. */
#ifndef VIEWPORT_H
#define VIEWPORT_H

#include "document.h"
#include "widgets.h"

typedef struct screen_metrics {
    int width, height;       /* of the window, in pixels */
    double scale;            /* pixels to one of the theme's units */
    double density;          /* pixels to one of the display's points */
    int floating_bar_height; /* the pixels at the bottom that the bar hides; 0 if it is docked */
} screen_metrics;

/* The width of the thinnest line, in pixels. */
int thin_line_width(const screen_metrics *screen);

typedef struct viewport {
    canvas canvas; /* the pane's part of the picture */
    rect area;     /* where that is in the window */
    transform projection;
    screen_metrics screen;
    const ui *ui;
    const theme *theme;
    const thread_pool *pool;
    const document *doc;
    const world *boxes; /* the document's, or those between two of its steps */
    const pane *pane;
    size_t index;   /* of the pane */
    int line_width; /* the thinnest line, in pixels */
    colour ground;  /* behind the boxes */
    bool shows_labels;

    /* A tool's adjust_viewport may change these. */
    const uint64_t *colliding; /* the boxes to paint red, one bit each */
    const uint64_t *lit;       /* if not NULL, any box without its bit here is dimmed */
    const cell_tree *cells;    /* if not NULL, these in place of the method's */
    bool shows_numbers;        /* of the boxes */
    bool hides_cell_counts;
} viewport;

/* Up to this many, boxes can be told apart: tools number them, and draw every check. */
enum { FEW_BOXES = 50 };

/* Rounded, and held a little outside the canvas so that no int overflows. */
int to_pixel(double position, int limit);
rect project_box(const viewport *port, const bp_box *box);
point project_centre(const viewport *port, const bp_box *box);

/* ---- paint_marks.c ---- */

/* A cell's border, which it shares with its neighbours. The width is in thin lines. */
void outline_cell_area(const viewport *port, rect area, int width, colour paint);

/* Marks a cell as the one to look at. */
void light_area(const viewport *port, const bp_box *cell);

/* Draws a frame around the box, with a small gap between them. */
void outline_box(const viewport *port, uint32_t box, colour paint);

/* A check, as a line between two boxes, moved aside by `offset` pixels. A hit is thicker, so that
 * it differs in more than colour. */
typedef struct check_line {
    uint32_t a, b;
    bool is_hit;
    double offset;
} check_line;

void paint_check(const viewport *port, check_line line, colour paint, double opacity);

/* More full-sized rings than this would hide the boxes. */
enum { MAX_RINGS = 200 };

/* A ring that stands out on any background. Its radius is in the theme's units. */
void paint_ring(const viewport *port, point centre, double radius, colour paint);

/* Small text on a rounded patch, which is centred on a point. It is left out if a panel
 * would cover part of it. */
void paint_tag(const viewport *port, point at, colour paint, const char *text);

#endif
