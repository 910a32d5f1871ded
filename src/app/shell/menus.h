/* The menus: More, the methods and the scenes. */
#ifndef MENUS_H
#define MENUS_H

#include "app.h"

void add_menu_button(app *self, rect area, const button *shown, menu opens);

/* The open menu lies over everything, so it is added last. */
void add_open_menu(app *self);

/* Whether a command chooses a method that is known to miss pairs. */
bool is_inexact_method(const command *one);

/* Opens a menu, or with NO_MENU closes the open one. It is a command_fn, so it can be queued. */
void open_menu(app *self, int which);

/* The most room that a menu's contents can have. */
rect room_in_menu(const ui *gui);

/* Begins a menu's panel, for contents of this size. It lies above or below its button, on the side
 * that has more room. A menu that is too tall for that side covers the button. */
void begin_menu(app *self, const char *name, int width, int height);

#endif
