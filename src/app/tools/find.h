/* What the Find tool's query did in the first pane. */
#ifndef FIND_H
#define FIND_H

#include "app.h"

/* These two return 0 while the tool is closed. */
size_t boxes_checked(const app *self);
size_t boxes_found(const app *self);

/* These two need the tool to be open, and updated in this frame. */
bp_box queried_region(const app *self);
bool was_box_checked(const app *self, size_t box);

#endif
