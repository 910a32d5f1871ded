/* What the Find tool's query did in the first pane. Both are 0 while it is closed. */
#ifndef FIND_H
#define FIND_H

#include "app.h"

size_t boxes_checked(const app *self);
size_t boxes_found(const app *self);

#endif
