/* What the views share. frame_view.h puts them together. */
#ifndef VIEWS_H
#define VIEWS_H

#include "lab.h"
#include "painter.h"

/* A pane, as the camera shows it in its own rectangle. */
typedef struct viewport {
    painter brush; /* clipped to the rectangle */
    view seen;
    const world *boxes;
    const pane *shown;
    size_t index; /* of the pane */
} viewport;

/* A line at the bottom of a pane; nothing if its text is empty. */
typedef struct status_line {
    colour paint; /* of the label, or of the text if there is none */
    phrase label, text;
} status_line;

/* Panels are this wide. */
enum { PANEL_COLUMNS = 72 };

/* How a tool looks. Any function may be NULL; `tool` is its state. */
typedef struct tool_view {
    /* The boxes to paint red in place of the pane's own, one bit each. */
    const uint64_t *(*colliding)(const void *tool, const viewport *port);
    void (*draw_marks)(const void *tool, const viewport *port);
    status_line (*status)(const void *tool, const viewport *port);
    /* From the top of `room`, which is PANEL_COLUMNS wide. */
    void (*draw_panel)(const void *tool, const painter *brush, rect room, const lab *state);
} tool_view;

#define DECLARE_VIEW(ID, name) extern const tool_view name##_view;
EACH_TOOL(DECLARE_VIEW)

const tool_view *view_of(tool_id tool);

/* structure_view.c: the background and, if asked, the method's cells on it. */
void draw_structure(const viewport *port, bool with_cells);

/* box_view.c. Starts zeroed. */
typedef struct box_layer {
    uint8_t *maps;
    size_t bytes;
} box_layer;

/* False when memory runs out. */
bool draw_boxes(box_layer *layer, const viewport *port, const uint64_t *colliding,
                const crew *team);
void box_layer_free(box_layer *layer);

/* figures_view.c: the pane's counts and times, at its top left. */
void draw_figures(const viewport *port, const lab *state);

/* status_view.c: lines stacked up from the bottom of the pane. Returns the top of the stack. */
int draw_statuses(const viewport *port, const lab *state);

#endif
