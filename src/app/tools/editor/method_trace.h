/* The method at work on a few boxes: every check is a line, and a tree is drawn as a diagram. The
 * parameter `current` is the box whose checks and cell stand out, or BP_NONE. */
#ifndef METHOD_TRACE_H
#define METHOD_TRACE_H

#include "app.h"

enum { MAX_CHECK_LINES = 4096 };

typedef struct check_lines {
    /* Their offsets are multiples of the viewport's line_width. */
    check_line lines[MAX_CHECK_LINES];
    size_t count;
    uint16_t times_checked[FEW_BOXES][FEW_BOXES];
} check_lines;

typedef struct method_trace {
    check_lines checks[MAX_PANES];
    cell_tree tree; /* the focused pane's */
    uint32_t node_of[FEW_BOXES];
    size_t boxes_in_tree;
} method_trace;

/* Runs each pane's search again to record its checks, and records the focused pane's tree. The
 * trace is left empty if there are more than FEW_BOXES boxes. */
void trace_method(method_trace *trace, const app *self);
void method_trace_free(method_trace *trace);

/* Whether the method has a tree, and the boxes are few enough to draw it. */
bool shows_tree(const app *self);

/* Cuts the diagram from `room`, if there is a tree to show. */
void add_traced_tree(const method_trace *trace, app *self, rect *room, uint32_t current);

/* Call the first of these two functions before the boxes are painted, and the second after. A hit
 * is a check that found an overlap, and a miss is one that did not. */
void paint_cell_and_misses(const method_trace *trace, const viewport *port, uint32_t current);
void paint_hits(const method_trace *trace, const viewport *port, uint32_t current);

#endif
