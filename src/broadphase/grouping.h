/* Giving layers structures of their own, where that spares many checks. */
#ifndef BP_GROUPING_H
#define BP_GROUPING_H

#include "detector.h"

/* Divides a frame's boxes among the detector's groups, setting all of each but its parts and
 * extent, and returns their number; 0 when memory runs out. `all` is the union of the frame's
 * filters. */
size_t bp_make_groups(bp_detector *detector, const bp_frame *frame, bp_filter all);

/* Once the groups are built: lists those that may pair. */
void bp_pair_groups(bp_detector *detector);

#endif
