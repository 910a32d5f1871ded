/* The menus: More, the methods and the scenes. */
#ifndef MENUS_H
#define MENUS_H

#include "app.h"

void add_menu_button(app *self, rect area, const button *shown, menu opens);

/* It lies over everything, so it is added last. */
void add_open_menu(app *self);

/* Whether a command chooses a method that is known to miss pairs. */
bool is_inexact_method(const command *one);

#endif
