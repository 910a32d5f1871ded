/* The usual keys of buttons, menus, lists, sliders and text that scrolls. */
#ifndef FOCUS_KEYS_H
#define FOCUS_KEYS_H

#include "ui.h"

/* Whether the key is an arrow, Home, End, PageUp or PageDown. Keys are spelled as on screen. */
bool is_navigation_key(const char *key);

/* Offers a key to the focused control, or else to the open menu or dialog. Returns whether the key
 * was taken. Its effect shows in the next pass. */
bool ui_press_key(ui *self, const char *key, bool is_repeat);

#endif
