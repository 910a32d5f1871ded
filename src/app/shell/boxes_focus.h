/* Using the boxes with the keyboard. Each pane's picture is a control that can have the focus. Keys
 * then choose a box, pan, and reach the open tools through tool.on_boxes_key. */
#ifndef BOXES_FOCUS_H
#define BOXES_FOCUS_H

#include "app.h"

/* ---- boxes_focus.c ---- */

/* Adds a control for each pane, "picture" and "picture-2", and while one has the focus, shortens
 * the panes to make room for a line that lists the keys. `room` is what the panels have left of the
 * screen. */
void add_picture_controls(app *self, rect room);

/* Whether a pane's picture has the focus. `place` is 0 for the first pane that is on show. */
bool picture_has_focus(const app *self, size_t place);
bool boxes_have_focus(const app *self);

/* The box that the keys act on. BP_NONE if none is chosen, or no picture has the focus. */
uint32_t focused_box(const app *self);

/* ---- boxes_keys.c ---- */

/* `key` is spelled as it is shown, such as "Shift+←". False if no picture has the focus, or the key
 * means nothing there. */
bool press_key_on_boxes(app *self, const char *key, bool is_repeat);

/* Call it after the boxes have moved. It keeps the focused box in view, and lets go of a box that
 * the keys were moving once the focus has left. */
void follow_focused_box(app *self);

/* Pans just far enough to bring a point of the world into view. */
void pan_to_point(camera *eye, bp_point position);

#endif
