/* Finding the box under the pointer. */
#ifndef PICK_H
#define PICK_H

#include "world.h"

/* The smallest box under a point, or else the nearest within `reach`; or BP_NONE. */
uint32_t pick_box(const world *boxes, double x, double y, double reach);

#endif
