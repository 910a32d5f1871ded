/* Statistics of a set of boxes, from one pass over it or from a sample. */
#ifndef BP_BOX_SUMMARY_H
#define BP_BOX_SUMMARY_H

#include "geometry.h"
#include "numbers.h"

/* A strided array of boxes: the caller's own, or an array of entries. */
typedef struct bp_span {
    const void *first;
    size_t stride, count;
} bp_span;

static inline const bp_box *bp_span_box(bp_span span, size_t index) {
    return (const bp_box *)(const void *)((const char *)span.first + index * span.stride);
}

static inline bp_span bp_subspan(bp_span span, size_t first, size_t count) {
    return (bp_span){bp_span_box(span, first), span.stride, count};
}

typedef struct bp_summary {
    bp_box extent;
    double total_size[2]; /* the sums of the widths and of the heights; infinite on overflow */
    size_t count;
    bool ordered; /* every min <= max, which also rules out NaN */
} bp_summary;

static inline void bp_add_summary(bp_summary *total, const bp_summary *part) {
    total->extent = bp_union(total->extent, part->extent);
    total->total_size[BP_X] += part->total_size[BP_X];
    total->total_size[BP_Y] += part->total_size[BP_Y];
    total->count += part->count;
    if (!part->ordered) {
        total->ordered = false;
    }
}

/* The extent's length on an axis, in units of the mean box size. It is finite even for points. */
static inline double bp_length_in_boxes(const bp_summary *summary, int axis) {
    double length = bp_length_on(&summary->extent, axis);
    if (length > 0) {
        /* A 64th of the length is added so that the divisor is not 0 for points. */
        const double total_size = summary->total_size[axis] + length / 64;
        return length * (double)summary->count / total_size;
    }
    return 0;
}

/* The axis on which fewer boxes would overlap if spread evenly; for points, the longer axis. */
static inline int bp_sparser_axis(const bp_summary *summary) {
    bool points = summary->total_size[BP_X] + summary->total_size[BP_Y] == 0;
    if (points) {
        const double width = bp_length_on(&summary->extent, BP_X);
        const double height = bp_length_on(&summary->extent, BP_Y);
        return height > width ? BP_Y : BP_X;
    }
    const double width_in_boxes = bp_length_in_boxes(summary, BP_X);
    const double height_in_boxes = bp_length_in_boxes(summary, BP_Y);
    return height_in_boxes > width_in_boxes ? BP_Y : BP_X;
}

/* How many of some random pairs of boxes overlap on each axis, and on both. */
typedef struct bp_overlaps {
    int pairs; /* how many were sampled */
    int on[2]; /* indexed by BP_X and BP_Y */
    int on_both;
} bp_overlaps;

static inline bp_overlaps bp_sample_overlaps(bp_span boxes) {
    enum { BOXES_PER_PAIR = 8, MAX_PAIRS = 128 };
    bp_overlaps seen = {.pairs = (int)BP_MIN(boxes.count / BOXES_PER_PAIR, MAX_PAIRS)};
    for (size_t i = 0; i < (size_t)seen.pairs; i++) {
        const bp_box *a = bp_span_box(boxes, bp_random_below(2 * i, boxes.count));
        const bp_box *b = bp_span_box(boxes, bp_random_below(2 * i + 1, boxes.count));
        /* Branch-free for speed: the comparisons of random boxes are unpredictable. */
        int on_x = (a->min_x <= b->max_x) & (b->min_x <= a->max_x);
        int on_y = (a->min_y <= b->max_y) & (b->min_y <= a->max_y);
        seen.on[BP_X] += on_x;
        seen.on[BP_Y] += on_y;
        seen.on_both += on_x & on_y;
    }
    return seen;
}

/* Chooses the axis to sweep along. This is bp_sparser_axis, unless the sample `seen` has far fewer
 * overlaps on the other axis. The sample is needed because one outlier can distort the summary. */
static inline int bp_better_axis(const bp_summary *summary, bp_overlaps seen) {
    const int axis = bp_sparser_axis(summary);
    const int other = bp_other_axis(axis);
    /* Switch only if this axis has over twice the other's overlaps. The extra 2 keeps a few chance
     * overlaps from deciding. */
    if (seen.on[axis] > 2 * seen.on[other] + 2) {
        return other;
    }
    return axis;
}

#endif
