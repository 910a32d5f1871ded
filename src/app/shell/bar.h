/* The bar of buttons along the bottom. */
#ifndef BAR_H
#define BAR_H

#include "app.h"

/* Cuts the bar from the bottom of `room`. */
void add_bar(app *self, rect *room);

/* Whether the command belongs in the bar, but did not fit there in this layout. */
bool is_left_off_bar(const app *self, const command *one);

#endif
