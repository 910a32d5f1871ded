/* Running a pair search and storing all its pairs in one array. */
#ifndef BP_COLLECT_H
#define BP_COLLECT_H

#include "detector.h"

/* Finds the pairs between `first` and `second`, and stores them unsorted in first->pair_buffer. If
 * `second` is NULL, it finds the pairs within `first`. */
bp_status bp_gather_pairs(bp_detector *first, const bp_detector *second, size_t *count);

#endif
