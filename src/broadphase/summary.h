/* What one pass over a set of boxes tells about it. */
#ifndef BP_SUMMARY_H
#define BP_SUMMARY_H

#include "geometry.h"

typedef struct bp_summary {
    bp_box extent;
    double total_size[2]; /* on each axis; infinite if it overflowed */
    size_t count;
    bool ordered; /* every min <= max, which also rules out NaN */
} bp_summary;

static inline void bp_add_summary(bp_summary *total, const bp_summary *part) {
    total->extent = bp_union(total->extent, part->extent);
    total->total_size[BP_X] += part->total_size[BP_X];
    total->total_size[BP_Y] += part->total_size[BP_Y];
    total->count += part->count;
    total->ordered = total->ordered && part->ordered;
}

/* How many mean boxes would fit end to end along an axis of the extent; finite even for points. */
static inline double bp_room_on(const bp_summary *summary, int axis) {
    double length = bp_length_on(&summary->extent, axis);
    double used = summary->total_size[axis] + length / 64;
    return length > 0 ? length * (double)summary->count / used : 0;
}

/* The axis on which fewer boxes would overlap if they were spread evenly; for points, the longer.
 */
static inline int bp_sparser_axis(const bp_summary *summary) {
    bool points = summary->total_size[BP_X] + summary->total_size[BP_Y] == 0;
    if (points) {
        return bp_length_on(&summary->extent, BP_Y) > bp_length_on(&summary->extent, BP_X);
    }
    return bp_room_on(summary, BP_Y) > bp_room_on(summary, BP_X);
}

#endif
