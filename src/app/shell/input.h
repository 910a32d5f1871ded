/* Where all input enters, whether it comes from a window, a script or a test. The widgets get the
 * first look at the pointer, then the open tools from the top down, and last the camera. */
#ifndef INPUT_H
#define INPUT_H

#include "app.h"

/* Those that return a bool say whether the picture may have changed. */
bool press_key(app *self, const char *name, bool is_repeat);
bool move_pointer(app *self, point pixel);

/* Text goes to the open dialog, if it has a field. */
bool is_typing(const app *self);
void type_text(app *self, const char *text);

/* These happen where the pointer is. One button is followed at a time. */
void press_button(app *self, mouse_button pressed);
void release_button(app *self, mouse_button released);
void turn_wheel(app *self, double notches);
void pinch(app *self, double factor, double dx, double dy); /* it zooms, and pans by some pixels */

/* Shows a box file, or what is wrong with it. */
void drop_file(app *self, const char *path);

#endif
