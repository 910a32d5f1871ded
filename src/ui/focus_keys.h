/* The usual keys of buttons, menus, lists, sliders and text that scrolls. */
#ifndef FOCUS_KEYS_H
#define FOCUS_KEYS_H

#include "ui.h"

/* Whether it is an arrow, Home, End, PageUp or PageDown. Keys are spelled as they are shown. */
bool is_navigation_key(const char *key);

/* Offers a key to the focused control, or else to the open menu or dialog. Returns whether it was
 * taken; the next pass then shows what it did. */
bool ui_press_key(ui *self, const char *key, bool is_repeat);

#endif
