/* A pane's card: what its method cost in this frame, and the sliders. */
#ifndef CARD_H
#define CARD_H

#include "app.h"

void add_card(app *self, size_t index, rect area, anchor place);

/* Whether the control that is held down is on a pane's card. */
bool is_on_card(const app *self, size_t pane);

/* ---- Its parts that tools use too. They add rows to the open panel ---- */

/* For the user's own method, in a web page. */
#define JAVASCRIPT_TIMES_NOTE                                                                      \
    "Mine is JavaScript and the others are C, so compare their checks, and not their times."

/* Returns its row. */
rect add_large_figure(ui *gui, const char *number, const char *unit);

/* A slider over the first `count` values of a setting. `choose` is given the index of one. */
void add_setting_slider(app *self, const char *name, const setting_info *setting,
                        const bp_options *options, size_t count, command_fn *choose);

/* Small text under a line. The icon and the colour are the title's, which may be NULL. */
void add_note(app *self, icon shown, colour paint, const char *title, const char *text);

#endif
