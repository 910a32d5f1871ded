/* The pairs by a search that shares no code and no idea with any method, to verify them against.
 * It takes n log n, and log n for each pair, whatever the layout. */
#ifndef REFERENCE_H
#define REFERENCE_H

#include "world.h"

/* Calls on_pairs on this thread; BP_STOPPED if that returns false, or after 50 million overlaps
 * that the filters forbid, which on_pairs never sees and so cannot limit. */
bp_status find_reference_pairs(const world *boxes, bool strict, bp_pairs_fn *on_pairs, void *user);

#endif
