/* All of a search's pairs at once. */
#ifndef BP_COLLECT_H
#define BP_COLLECT_H

#include "detector.h"

/* Stores the pairs, unsorted, in first->pair_buffer. `second` is NULL for those within `first`. */
bp_status bp_gather_pairs(bp_detector *first, const bp_detector *second, size_t *count);

#endif
