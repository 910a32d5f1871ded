/* An independent search for the pairs, against which the methods are verified. It shares no code
 * and no idea with any of them. However the boxes are laid out, it takes O(n log n) time, plus
 * O(log n) for each pair. */
#ifndef REFERENCE_H
#define REFERENCE_H

#include "world.h"

/* Finds the pairs and passes them to on_pairs, on the calling thread. Returns BP_STOPPED if
 * on_pairs returns false. It also stops after 50 million overlaps that the layer filters forbid,
 * because on_pairs never sees those and so cannot limit them. */
bp_status find_reference_pairs(const world *boxes, bool strict, bp_pairs_fn *on_pairs, void *user);

#endif
