/* The functions that paint the layers of a pane's picture, listed from the bottom layer up. */
#ifndef PANE_PARTS_H
#define PANE_PARTS_H

#include "bits.h"
#include "viewport.h"

/* Memory that paint_boxes keeps from frame to frame. It starts zeroed. */
typedef struct box_painter {
    uint8_t *maps;
    uint32_t *listed;
} box_painter;

void paint_ground(const viewport *port);
void paint_cells(const viewport *port);
void paint_walls(const viewport *port);
bool paint_boxes(const viewport *port, box_painter *memory); /* false when memory runs out */
void paint_centres(const viewport *port);
void paint_intervals(const viewport *port);
void paint_cell_counts(const viewport *port);
void paint_names(const viewport *port);

/* Chooses where paint_names will write, before any tag is painted. */
void place_names(const viewport *port);

/* A pane that shows a sweep has a strip of intervals along one edge. Returns the width (x) and the
 * height (y), in pixels, that each of the given panes must leave free for such strips. */
point room_for_intervals(const document *doc, size_t first_pane, size_t pane_count,
                         const screen_metrics *screen);

/* ---- What the parts share ---- */

/* Returns the box's rectangle in pixels, clipped to the canvas. */
rect visible_area(const viewport *port, const bp_box *box);

/* The radius in pixels of the dot on a box's centre, or 0 if it has none. */
double dot_radius(const viewport *port, const bp_box *box);

/* The theme's font, with its size in pixels. */
font scaled_font(const viewport *port, text_style style);

/* Whether the sweep's strip of intervals would cover part of an area of the pane. */
bool is_on_intervals(const viewport *port, rect area);

/* Like paint_tag_for, but the tag is left out unless it fits inside the target, clear of the boxes
 * that tags avoid (see keep_tags_off). */
void paint_tag_in_gap(const viewport *port, rect target, const char *text);

static inline bool is_dimmed(const viewport *port, size_t box) {
    return port->lit && !has_bit(port->lit, box);
}

#endif
