/* A pane's card: what its method cost in this frame, and the sliders. */
#ifndef CARD_H
#define CARD_H

#include "app.h"

void add_card(app *self, size_t index, rect area, anchor place);

/* A small screen's only card, which is the focused pane's. */
void add_small_card(app *self, rect area);

/* Adds the main rows of that card to the open panel. */
void add_card_under_toolbar(app *self);

/* Whether the control that is held down is on a pane's card. */
bool is_on_card(const app *self, size_t pane);

/* ---- Parts of a card that tools use too. They add rows to the open panel ---- */

/* A note shown in the web page when the user's own method, called Mine, is in use. */
#define JAVASCRIPT_TIMES_NOTE                                                                      \
    "Mine is JavaScript and the others are C, so compare their checks, and not their times."

/* A number in large type, and its unit. Returns the area of their row. */
rect add_large_figure(ui *gui, const char *number, const char *unit);

/* A slider over the first `count` values of a setting. `choose` gets the chosen value's index. */
void add_setting_slider(app *self, const char *name, const setting_info *setting,
                        const bp_options *options, size_t count, command_fn *choose);

/* A row with the slider for the number of boxes. */
void add_boxes_slider(app *self);

/* Adds a separator line, a title and a paragraph of small text. `shown` and `paint` are the title's
 * icon and colour. `title` may be NULL. */
void add_note(app *self, icon shown, colour paint, const char *title, const char *text);

#endif
