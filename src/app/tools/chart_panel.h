/* The panel that the race and the two charts share. */
#ifndef CHART_PANEL_H
#define CHART_PANEL_H

#include "app.h"

/* Docks a panel whose first row switches between them. Returns the room that is left in it, which
 * is also ui.room. End it with ui_end_panel. */
rect begin_chart_panel(app *self, rect *room);

/* Whether the user's own method is among the exact ones, and is written in JavaScript. */
bool includes_javascript(void);

#endif
