/* The More menu: the tools, the file's commands and the view's, and whatever the bar has no room
 * for. */
#ifndef MORE_MENU_H
#define MORE_MENU_H

#include "app.h"

/* Begins the menu's panel and fills it. The caller ends it. */
void add_more_menu(app *self);

#endif
