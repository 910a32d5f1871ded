/* The parts of a pane's picture, from the bottom up. */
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
void paint_cell_labels(const viewport *port);
void paint_names(const viewport *port);
void paint_intervals(const viewport *port);

/* The width and the height that a sweep's strip of intervals takes from each of these panes. */
point room_for_intervals(const document *doc, size_t first_pane, size_t pane_count,
                         const screen_metrics *screen);

/* ---- What the parts share ---- */

/* The box's pixels that lie on the canvas. */
rect visible_area(const viewport *port, const bp_box *box);

/* The theme's font, with its size in pixels. */
font scaled_font(const viewport *port, text_style style);

static inline bool is_dimmed(const viewport *port, size_t box) {
    return port->lit && !has_bit(port->lit, box);
}

#endif
