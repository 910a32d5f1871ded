/* The panel that the race and the two charts share. */
#ifndef CHART_PANEL_H
#define CHART_PANEL_H

#include "app.h"

/* Docks a panel whose first row has tabs for the race and the two charts. Returns the room that is
 * left in the panel, which is also ui.room. End the panel with ui_end_panel. */
rect begin_chart_panel(app *self, rect *room);

/* Whether the charts include the user's own method, written in JavaScript. */
bool includes_javascript(void);

#endif
