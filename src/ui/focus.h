/* The focus: which control gets the keys, and the order in which the controls are read. These
 * functions look at the controls of the last pass. */
#ifndef FOCUS_H
#define FOCUS_H

#include "ui.h"

/* The open menu or dialog, or NULL. */
const control *ui_popup(const ui *self);

/* Whether a control can have the focus. One that is scrolled out of view can; one behind a menu or
 * a dialog cannot. A panel itself can have the focus only if it scrolls and none of its controls
 * takes keys, since the keys would otherwise have no way to scroll it. */
bool ui_is_focusable(const ui *self, const control *one);

typedef struct control_list {
    const control *at[MAX_CONTROLS];
    size_t count;
} control_list;

/* Lists every control that is not behind a menu or a dialog. Panels go from top to bottom and from
 * left to right, and each is followed by its own controls. */
control_list ui_reading_order(const ui *self);

/* The focusable controls, in reading order. */
control_list ui_focus_order(const ui *self);

/* Each is NULL if there is no such control. */
const control *ui_find_focusable(const ui *self, const char *name);
const control *ui_focused_control(const ui *self);

/* The control that stands for the panel that `one` is on, or NULL. */
const control *ui_panel_of(const ui *self, const control *one);

/* Scrolls the control's panel so that the next pass shows it. */
void ui_scroll_into_view(ui *self, const control *target);

/* Gives a control the focus, and scrolls it into view. */
void ui_focus(ui *self, const control *target);
void ui_clear_focus(ui *self);

/* If any control has the focus, this passes it to the text field. */
void ui_focus_text_field(ui *self);

/* Moves the focus to the next control, or with a negative direction to the one before. The first
 * follows the last. */
void ui_move_focus(ui *self, int direction);

/* In the next pass the control acts as if it was clicked. */
void ui_activate(ui *self, const control *target);

/* In the next pass the slider acts as if it was dragged to a fraction, or by some of its steps. */
void ui_set_slider(ui *self, const control *target, double fraction);
void ui_step_slider(ui *self, const control *target, int steps);

/* ui_end calls this. It moves the focus into a menu or a dialog that has opened, back from one that
 * has closed, and off a control that is gone. */
void ui_update_focus(ui *self);

#endif
