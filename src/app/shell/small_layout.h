/* The layout of a small screen, which has one panel: a tool's, or else the card. */
#ifndef SMALL_LAYOUT_H
#define SMALL_LAYOUT_H

#include "app.h"

/* Cuts the panel from `room`. The boxes get the rest. */
void add_one_panel(app *self, rect *room);

/* With two panes there is only one card, so each pane has a line with its method and its checks.
 * This cuts that line from the top of the pane's area. */
void add_pane_caption(app *self, size_t index, rect *area);

#endif
