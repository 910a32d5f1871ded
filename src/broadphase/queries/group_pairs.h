/* The pairs between two groups. Both searches return false once they must stop. */
#ifndef BP_GROUP_PAIRS_H
#define BP_GROUP_PAIRS_H

#include "detector.h"

enum { BP_BOXES_PER_PART = 256 };

static inline size_t bp_group_pair_parts(const bp_group_pair *pair) {
    return (pair->outer->count + BP_BOXES_PER_PART - 1) / BP_BOXES_PER_PART;
}

/* Searches one part of a pair of groups in one detector. */
bool bp_search_group_pair(const bp_detector *detector, const bp_group_pair *pair, size_t part,
                          bp_worker *worker);

/* Finds the pairs between group `a` of the detector `first` and group `b` of the detector
 * `second`. */
bool bp_search_groups(bp_worker *worker, const bp_detector *first, const bp_group *a,
                      const bp_detector *second, const bp_group *b);

#endif
