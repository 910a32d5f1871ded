/* Source code in colour, with some lines lit. `line` counts from 1; 0 lights nothing. */
#ifndef SOURCE_LISTING_H
#define SOURCE_LISTING_H

#include "widgets.h"

/* Hides nothing, and lights the statement that is on the line. */
void add_source_listing(ui *gui, rect area, const char *source, int line);

/* For a step of a replay: only the function around the line, without its calls of narrate,
 * draw_cell and draw_sweep. If the line is one of those calls, the plain statements just before it
 * are lit, or else the head of its block. */
void add_step_listing(ui *gui, rect area, const char *source, int line);

#endif
