/* Finds which boxes collide with at least one other box. That is far cheaper than finding every
 * pair, so colliding boxes can still be painted red in a frame whose method gives up. */
#ifndef COLLIDING_H
#define COLLIDING_H

#include "world.h"

/* `colliding` has one bit per box. Sets the bit of each box that collides; a box whose bit is
 * already set is not tested again. Returns false when memory runs out. */
bool mark_colliding(const world *boxes, bool strict, uint64_t *colliding);

#endif
