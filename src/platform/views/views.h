/* What the views share. frame_view.h puts them together. */
#ifndef VIEWS_H
#define VIEWS_H

#include "buttons.h"
#include "lab.h"

/* A pane, as the camera shows it in its own rectangle. */
typedef struct viewport {
    painter brush; /* clipped to the rectangle */
    view seen;
    const world *boxes;
    const pane *shown;
    size_t index; /* of the pane */
    const lab *state;
    const uint64_t *colliding; /* the boxes to paint red, one bit each */
    uint32_t
        fullest; /* the load of the darkest cell, once draw_cells has run; 0 if there is none */
    int floor;   /* what stands at the bottom of the pane ends here */
} viewport;

/* A line at the bottom of a pane; nothing if its text is empty. */
typedef struct status_line {
    colour paint; /* of the label, or of the text if there is none */
    short_string label, text;
} status_line;

/* Panels are this wide, and their type is made small enough for this many lines. */
enum { PANEL_COLUMNS = 72, PANEL_LINES = 21, OVERLAY_COLUMNS = 106 /* with the figures */ };

/* How a tool looks. Any function may be NULL; `tool` is its state. */
typedef struct tool_view {
    /* The boxes to paint red in place of the pane's own, one bit each. */
    const uint64_t *(*colliding)(const void *tool, const viewport *port);
    /* Likewise its cells. */
    void (*list_cells)(const void *tool, bp_cell_fn *on_cell, void *user);
    void (*draw_under_boxes)(const void *tool, const viewport *port);
    void (*draw_marks)(const void *tool, const viewport *port);
    status_line (*status)(const void *tool, const viewport *port);
    /* From the top of `room`, which is PANEL_COLUMNS wide. */
    void (*draw_panel)(const void *tool, const painter *brush, rect room, const lab *state);
    /* A tool may keep the edges of `room` for itself, and the panes then shrink to what is left. */
    margins (*reserve)(const void *tool, const painter *brush, rect room);
    void (*draw_reserved)(const void *tool, const painter *brush, rect room, const lab *state);
} tool_view;

#define DECLARE_VIEW(ID, name) extern const tool_view name##_view;
EACH_TOOL(DECLARE_VIEW)

const tool_view *view_of(tool_id tool);

/* The cells on show: the method's, unless the open mode has its own. */
void list_shown_cells(const viewport *port, bp_cell_fn *on_cell, void *user);

/* structure_view.c: the background; the method's cells on it; and what goes over the boxes. */
void draw_ground(const viewport *port);
void draw_cells(viewport *port);
void draw_cell_marks(const viewport *port);

colour shade_of(uint32_t load, uint32_t fullest);

/* interval_view.c: the boxes as a sweep sees them, along an edge. Raises the floor. */
void draw_intervals(viewport *port);
margins room_for_intervals(const painter *brush, const lab *state, const pane *shown);

/* name_view.c: the boxes' names, where there is room. */
void draw_names(const viewport *port);

/* box_view.c. Starts zeroed. */
typedef struct box_layer {
    uint8_t *maps;
    size_t bytes;
} box_layer;

/* False when memory runs out. */
bool draw_boxes(box_layer *layer, const viewport *port);
void box_layer_free(box_layer *layer);

/* figures_view.c: the pane's counts and times, at its top left. */
void draw_figures(const viewport *port);

/* status_view.c: the pane's messages, in one panel on its floor. Returns the top of that. */
int draw_statuses(const viewport *port);

/* button_view.c: the row of methods and tools, and the open mode's own row. With `drawn` false it
 * is only measured. Both return their top. */
int draw_main_buttons(const painter *brush, const lab *state, bool drawn);
int draw_mode_buttons(const painter *brush, const lab *state, int bottom);

#endif
