/* Finding the box under the pointer. */
#ifndef PICK_H
#define PICK_H

#include "world.h"

/* The index of the smallest box that contains the point. If none does, it is the nearest box within
 * a distance of `reach`, or BP_NONE if there is no such box. */
uint32_t pick_box(const world *boxes, double x, double y, double reach);

#endif
