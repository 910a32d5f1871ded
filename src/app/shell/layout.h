/* The layout: where the bar, the cards, the tools' panels and the boxes go. */
#ifndef LAYOUT_H
#define LAYOUT_H

#include "app.h"

/* Runs every widget, which rebuilds the draw list, and sets the panes' areas. If a control has been
 * used, its command is left in app.queued. */
void lay_out_screen(app *self);

/* What painting needs to know of the last layout. */
screen_metrics measure_screen(const app *self);

/* Whether an area of the layout lies over a part of this box, in any pane. */
bool covers_box(const app *self, rect area, bp_box box);

/* The part of `room` that is clear of the card, if that floats. */
rect beside_floating_card(const app *self, rect room);

#endif
