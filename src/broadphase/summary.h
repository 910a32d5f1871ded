/* A set of boxes, and what one pass over it or a sample of it tells. */
#ifndef BP_SUMMARY_H
#define BP_SUMMARY_H

#include "geometry.h"
#include "numbers.h"

/* Boxes `stride` bytes apart: the caller's array, or an array of entries. */
typedef struct bp_source {
    const void *first;
    size_t stride, count;
} bp_source;

static inline const bp_box *bp_source_box(bp_source source, size_t index) {
    return (const bp_box *)(const void *)((const char *)source.first + index * source.stride);
}

static inline bp_source bp_source_part(bp_source source, size_t first, size_t count) {
    return (bp_source){bp_source_box(source, first), source.stride, count};
}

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

/* bp_sparser_axis, unless a sample of pairs clearly disagrees: one outlier can mislead a mean. */
static inline int bp_better_axis(bp_source boxes, const bp_summary *summary) {
    int overlaps[2] = {0, 0};
    for (size_t i = 0; i < BP_MIN(boxes.count / 8, 128); i++) {
        const bp_box *a = bp_source_box(boxes, bp_pick(2 * i, boxes.count));
        const bp_box *b = bp_source_box(boxes, bp_pick(2 * i + 1, boxes.count));
        overlaps[BP_X] += (a->min_x <= b->max_x) & (b->min_x <= a->max_x);
        overlaps[BP_Y] += (a->min_y <= b->max_y) & (b->min_y <= a->max_y);
    }
    int axis = bp_sparser_axis(summary);
    return overlaps[axis] > 2 * overlaps[1 - axis] + 2 ? 1 - axis : axis;
}

#endif
