/* Where all input enters, whether it comes from a window, a script or a test. The widgets get the
 * first look at the pointer, then the open tools from the top down, and last the camera. */
#ifndef INPUT_H
#define INPUT_H

#include "app.h"

/* Those that return a bool say whether the picture may have changed. */
bool press_key(app *self, const char *name, bool is_repeat);
bool move_pointer(app *self, point pixel);

/* For a screen reader, and for a web page, whose browser moves the focus. Each gives the focus to
 * the control with this name, and returns false if there is none that can have it. With an empty
 * name, focus_control takes the focus away. */
bool focus_control(app *self, const char *name);
bool activate_control(app *self, const char *name);
bool set_slider(app *self, const char *name, double fraction);
bool step_slider(app *self, const char *name, int steps);

/* Text goes to the open dialog, if it has a field. */
bool is_typing(const app *self);
void type_text(app *self, const char *text);

/* Says whether the pointer's next moves and presses are a finger's or a mouse's. */
void set_pointer_kind(app *self, bool is_finger);

/* Ends a press with no click, as when a second finger comes down. */
void cancel_press(app *self);

/* These act at the pointer's current position. While one button is down, presses of the others are
 * ignored. */
void press_button(app *self, mouse_button pressed);
void release_button(app *self, mouse_button released);
void turn_wheel(app *self, double notches);
void pinch(app *self, double factor, double dx, double dy); /* it zooms, and pans by some pixels */

/* Lets the widgets see the input, and runs the command that they ask for. */
void run_widgets(app *self);

/* Shows a box file, or what is wrong with it. */
void drop_file(app *self, const char *path);

#endif
