/* Layouts that are meant to defeat a broad phase, shared by the tests and the benchmark. */
#ifndef LAYOUTS_H
#define LAYOUTS_H

#include "rng.h"
#include "text.h"

#include <broadphase.h>

/* NULL past the last layout. The demo's scenes come first, starting with uniform. */
const char *layout_name(size_t layout);

/* A malloc'd array of `count` boxes. */
bp_box *layout_make(size_t layout, size_t count, uint64_t seed);

typedef struct mixture {
    bp_box *boxes; /* malloc'd */
    short_string name;
} mixture;

/* Two to four layouts, each with a random share of the boxes, stretch, quarter turn and place. They
 * lie side by side, or overlap if that does not make far more pairs than boxes. */
mixture layout_mixture(uint64_t seed, size_t count);

/* A point in a box, between two boxes, or far outside them all. */
bp_point layout_point(rng *random, const bp_box *boxes, size_t count);

typedef struct layered_layout {
    bp_box *boxes;
    bp_filter *filters;
} layered_layout;

/* Boxes in one place that ignore each other, and a last one there that meets them all. */
layered_layout layout_ignoring_pile(size_t count);

/* Half are enemies of 24 px, spread with sigma 600. Half are bullets of 6 px, nine tenths of them
 * in a clump of sigma 60. Neither kind meets its own. The enemies come first. */
layered_layout layout_horde(size_t count);

void layered_layout_free(layered_layout layout);

#endif
