/* Which boxes collide with anything. That is far cheaper to find than every pair, so the colours
 * stay right in a frame whose method gives up. */
#ifndef COLLIDING_H
#define COLLIDING_H

#include "world.h"

/* Sets the bit of each box that collides. Bits that are set already are trusted. False when
 * memory runs out. */
bool mark_colliding(const world *boxes, bool strict, uint64_t *colliding);

#endif
