/* The bar of buttons along the bottom. */
#ifndef BAR_H
#define BAR_H

#include "app.h"

/* Cuts it from the bottom of `room`. */
void add_bar(app *self, rect *room);

#endif
