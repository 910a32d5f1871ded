/* What the window's size decides: how large the text is, whether the screen is small, and whether
 * the controls are sized for a finger. */
#ifndef SCREEN_SIZE_H
#define SCREEN_SIZE_H

#include "app.h"

/* Sets app.scale, app.is_small and the sizes of the ui's theme. Returns the screen, in units. */
rect fit_to_window(app *self);

/* Whether the controls are sized for a finger. */
bool has_finger_sizes(const app *self);

#endif
