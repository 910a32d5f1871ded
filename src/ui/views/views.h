/* The layers of a frame, bottom to top. */
#ifndef VIEWS_H
#define VIEWS_H

#include "lab.h"
#include "painter.h"

/* structure_view.c: the background, and the method's cells on it. */
void draw_structure(const painter *brush, const lab *state);

/* box_view.c: the boxes. Starts zeroed. */
typedef struct box_layer {
    uint8_t *maps;
    size_t bytes;
} box_layer;

/* False when memory runs out. */
bool draw_boxes(box_layer *layer, const painter *brush, const lab *state);
void box_layer_free(box_layer *layer);

/* mark_view.c: the inspector's and the replay's lines, and the rings on wrong pairs. */
void draw_marks(const painter *brush, const lab *state);

/* overlay.c: the figures, the status lines and the open panel. */
void draw_overlay(painter *brush, const lab *state);

/* The panels are PANEL_COLUMNS wide, and start at the top of `room`. */
enum { PANEL_COLUMNS = 72 };

/* help_view.c */
void draw_help(painter *brush, rect room);

/* bar_view.c: for the race and for `compare --plot`. */
typedef struct bar_chart {
    phrase title;
    const standing *rows;
    size_t count;
    int highlighted; /* a method, or 0 */
    bool timings, judged, agree;
} bar_chart;

int bar_chart_height(const painter *brush, size_t rows);
void draw_bars(painter *brush, rect room, const bar_chart *chart);

/* chart_view.c */
void draw_chart(painter *brush, rect room, const lab *state);

#endif
