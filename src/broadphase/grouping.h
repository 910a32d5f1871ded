/* Splitting the boxes into groups by layer, where that saves many checks. */
#ifndef BP_GROUPING_H
#define BP_GROUPING_H

#include "detector.h"

/* Fills detector->groups, except for each group's `parts` and `extent`. `all` is the union of the
 * frame's filters. Returns the number of groups, or 0 when memory runs out. */
size_t bp_make_groups(bp_detector *detector, const bp_frame *frame, bp_filter all);

/* Fills detector->group_pairs. Call it once the groups are built. */
void bp_pair_groups(bp_detector *detector);

#endif
