/* Shows source code in colour, with some lines highlighted. `line` counts from 1; pass 0 to
 * highlight nothing. A line that is too long for the area goes on in the next row. */
#ifndef SOURCE_LISTING_H
#define SOURCE_LISTING_H

#include "widgets.h"

/* Lists the source with no statement left out, and highlights the statement on `line`. */
void add_source_listing(ui *gui, rect area, const char *source, int line);

/* Lists the source for one step of a replay. It shows only the function that contains `line`, and
 * hides the calls of narrate, draw_cell and draw_sweep. If `line` is a hidden call, the plain
 * statements that must have run just before it are highlighted instead. If there are none, the head
 * of the enclosing block is highlighted. */
void add_step_listing(ui *gui, rect area, const char *source, int line);

#endif
