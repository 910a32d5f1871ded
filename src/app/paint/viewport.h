/* One pane as the camera shows it, and the marks that tools paint on it. */
#ifndef VIEWPORT_H
#define VIEWPORT_H

#include "document.h"
#include "widgets.h"

typedef struct screen_metrics {
    int width, height;       /* of the window, in pixels */
    double scale;            /* pixels per layout unit of the theme */
    double density;          /* pixels per point of the display */
    int floating_bar_height; /* the pixels at the bottom that the bar hides; 0 if it is docked */
} screen_metrics;

/* The width of the thinnest line, in pixels. */
int thin_line_width(const screen_metrics *screen);

typedef struct label_layout label_layout;

typedef struct viewport {
    canvas canvas;    /* the pane's part of the picture */
    rect area;        /* where that is in the window */
    point strip_room; /* the pixels that the layout has kept for the sweep's intervals */
    transform projection;
    screen_metrics screen;
    const ui *ui;
    const theme *theme;
    const thread_pool *pool;
    const document *doc;
    /* The document's boxes, or a copy with positions between two of its steps. */
    const world *boxes;
    const pane *pane;
    size_t index;   /* of the pane */
    int line_width; /* the thinnest line, in pixels */
    colour ground;  /* behind the boxes */
    bool shows_labels;
    bool is_for_recording; /* a recording leaves some controls out; see draw_list.h */
    label_layout *labels;  /* filled as the pane is painted; see label_layout.h */

    /* A tool's adjust_viewport may change the fields below. */
    const uint64_t *colliding; /* the boxes to paint red, one bit each */
    const uint64_t *lit;       /* if not NULL, any box without its bit here is dimmed */
    const cell_tree *cells;    /* if not NULL, drawn in place of the method's cells */
    bool shows_numbers;        /* whether each box is labelled with its index */
    bool hides_cell_counts;
    uint32_t first_labelled_box; /* the boxes before it get no name or number */
    rect reserved_area;          /* no label is placed on these pixels */
} viewport;

/* With at most this many boxes, the eye can tell them apart, so tools number the boxes and draw
 * every check. */
enum { FEW_BOXES = 50 };

/* Rounds a position to a whole pixel. A position far outside 0..limit is first clamped to just
 * outside that range, so that no int overflows. */
int to_pixel(double position, int limit);
rect project_box(const viewport *port, const bp_box *box);
point project_centre(const viewport *port, const bp_box *box);

/* ---- paint_marks.c ---- */

/* Draws a cell's border centred on its edges, so that neighbouring cells share one line. `width` is
 * a multiple of port->line_width. */
void outline_cell_area(const viewport *port, rect area, int width, colour paint);

/* Highlights a cell by tinting and outlining it in the accent colour. */
void light_area(const viewport *port, const bp_box *cell);

/* Draws a frame around the box, with a small gap between them. */
void outline_box(const viewport *port, uint32_t box, colour paint);

/* Draws a ring around the box that the keys act on, outside the frame of outline_box. */
void paint_focus_ring(const viewport *port, uint32_t box);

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
void paint_tag(const viewport *port, point centre, colour paint, const char *text);

/* A tag in an area of the pane, or else beside it, where it covers no other label. If it can, it
 * covers no box either. */
void paint_tag_for(const viewport *port, rect target, colour paint, const char *text);

/* Whether a panel would cover part of an area of the pane. */
bool is_under_panel(const viewport *port, rect area);

/* Makes later tags avoid this box, which may be BP_NONE. If the boxes are few, tags avoid all of
 * them without being asked. */
void keep_tags_off(const viewport *port, uint32_t box);

/* A tag that stands clear of the box's outline or focus ring. */
void paint_tag_for_box(const viewport *port, uint32_t box, colour paint, const char *text);

#endif
