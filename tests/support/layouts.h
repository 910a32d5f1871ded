/* Layouts that are meant to defeat a broad phase, shared by the tests and the benchmark. */
#ifndef LAYOUTS_H
#define LAYOUTS_H

#include "rng.h"

#include <broadphase.h>

/* NULL past the last layout. The demo's scenes come first, starting with uniform. */
const char *layout_name(size_t layout);

/* A malloc'd array of `count` boxes. */
bp_box *layout_make(size_t layout, size_t count, uint64_t seed);

/* A point in a box, between two boxes, or far outside them all. */
bp_point layout_point(rng *random, const bp_box *boxes, size_t count);

#endif
