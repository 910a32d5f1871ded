/* Boxes, entries and bins: the small value types that every method uses. */
#ifndef BP_GEOMETRY_H
#define BP_GEOMETRY_H

#include "bp_assert.h"
#include "broadphase.h"

#include <float.h>
#include <math.h> /* for its macros only: the library does not link libm */

#if defined(__FAST_MATH__) || (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__) ||           \
    defined(_M_FP_FAST)
#error                                                                                             \
    "libbroadphase relies on NaN and infinity: compile its files with -fno-fast-math -fno-finite-math-only (or /fp:precise)"
#endif

enum { BP_X, BP_Y };

static inline int bp_other_axis(int axis) {
    return 1 - axis;
}

/* A box as a method stores it. The id is the caller's index, with BP_COPY_FLAGS in its top two
 * bits. */
typedef struct bp_entry {
    bp_box box;
    uint32_t id;
} bp_entry;

/* A box that lies in several cells is copied into each, and a copy is flagged on each axis where
 * the box began in an earlier cell. Two boxes may share several cells, but only the one that holds
 * their overlap's min corner reports the pair. In each of the others the two copies have a flag in
 * common, and the pair is called a repeat. */
#define BP_BEGAN_EARLIER(axis) (0x40000000U << (axis))
#define BP_COPY_FLAGS 0xC0000000U

static inline uint32_t bp_index_of(uint32_t id) {
    return id & ~BP_COPY_FLAGS;
}

static inline bool bp_is_repeat(uint32_t id, uint32_t other_id) {
    return (id & other_id & BP_COPY_FLAGS) != 0;
}

static inline float bp_min_on(const bp_box *box, int axis) {
    return axis == BP_X ? box->min_x : box->min_y;
}

static inline float bp_max_on(const bp_box *box, int axis) {
    return axis == BP_X ? box->max_x : box->max_y;
}

/* The result is a double, because the length of a finite box can overflow a float. */
static inline double bp_length_on(const bp_box *box, int axis) {
    return (double)bp_max_on(box, axis) - (double)bp_min_on(box, axis);
}

#define BP_MIN(a, b) ((a) < (b) ? (a) : (b))
#define BP_MAX(a, b) ((a) > (b) ? (a) : (b))

/* Whether two boxes overlap or touch. It uses & and not &&, because each comparison is
 * unpredictable, so branching on it would be slow. */
static inline bool bp_touch(const bp_box *a, const bp_box *b) {
    return (a->min_x <= b->max_x) & (b->min_x <= a->max_x) & (a->min_y <= b->max_y) &
           (b->min_y <= a->max_y);
}

static inline bool bp_overlap_strictly(const bp_box *a, const bp_box *b) {
    return (a->min_x < b->max_x) & (b->min_x < a->max_x) & (a->min_y < b->max_y) &
           (b->min_y < a->max_y);
}

static inline bool bp_contains(const bp_box *outer, const bp_box *inner) {
    return (outer->min_x <= inner->min_x) & (outer->min_y <= inner->min_y) &
           (inner->max_x <= outer->max_x) & (inner->max_y <= outer->max_y);
}

/* The filter of a box that was given none. */
#define BP_OPEN_FILTER ((bp_filter){BP_ALL_LAYERS, BP_ALL_LAYERS})

static inline bool bp_filters_match(bp_filter a, bp_filter b) {
    return (a.layers & b.mask) && (b.layers & a.mask);
}

static inline bool bp_same_filter(bp_filter a, bp_filter b) {
    return a.layers == b.layers && a.mask == b.mask;
}

static inline bp_box bp_union(bp_box a, bp_box b) {
    return (bp_box){BP_MIN(a.min_x, b.min_x), BP_MIN(a.min_y, b.min_y), BP_MAX(a.max_x, b.max_x),
                    BP_MAX(a.max_y, b.max_y)};
}

/* The union of no boxes. */
#define BP_EMPTY_BOX ((bp_box){INFINITY, INFINITY, -INFINITY, -INFINITY})

static inline bool bp_box_is_empty(const bp_box *box) {
    return box->min_x > box->max_x;
}

/* `box`, with its range on one axis replaced. */
static inline bp_box bp_slice(bp_box box, int axis, float min, float max) {
    if (axis == BP_X) {
        return (bp_box){min, box.min_y, max, box.max_y};
    }
    return (bp_box){box.min_x, min, box.max_x, max};
}

static inline bool bp_box_is_finite(const bp_box *box) {
    return isfinite(box->min_x) && isfinite(box->min_y) && isfinite(box->max_x) &&
           isfinite(box->max_y);
}

static inline bool bp_box_is_valid(const bp_box *box) {
    return bp_box_is_finite(box) && box->min_x <= box->max_x && box->min_y <= box->max_y;
}

/* The midpoint. In float, the sum could overflow, and halving first could round the midpoint of two
 * tiny values to outside their range. */
static inline float bp_middle(float a, float b) {
    return (float)(((double)a + (double)b) / 2);
}

/* The nearest finite float. */
static inline float bp_to_float(double value) {
    return (float)BP_MAX(BP_MIN(value, (double)FLT_MAX), (double)-FLT_MAX);
}

/* Divides a range into equal bins; the first and last extend to infinity. However the arithmetic
 * rounds, a larger coordinate never gets a smaller bin, so boxes that touch always share a bin. */
typedef struct bp_binning {
    float origin;
    float scale; /* finite and positive, so that no product is NaN */
    float last;  /* the number of the last bin */
} bp_binning;

static inline bp_binning bp_make_binning(const bp_box *range, int axis, size_t bins) {
    BP_ASSERT(bins > 0);
    double length = bp_length_on(range, axis);
    float scale = length > 0 ? bp_to_float((double)bins / length) : 1;
    return (bp_binning){.origin = bp_min_on(range, axis),
                        .scale = BP_MAX(scale, FLT_MIN),
                        .last = (float)(bins - 1)};
}

static inline uint32_t bp_bin_of(const bp_binning *binning, float coordinate) {
    float offset = coordinate - binning->origin;
    float bin = offset * binning->scale;
    bin = BP_MAX(bin, 0.0F);
    bin = BP_MIN(bin, binning->last);
    /* Processors convert a float to a signed integer faster than to an unsigned one. */
    return (uint32_t)(int32_t)bin;
}

/* More than the relative error of the two float operations in bp_bin_of. */
#define BP_BIN_ERROR 0x1p-21

/* These two give the coordinate where `bin` begins, moved down or up to allow for the rounding in
 * bp_bin_of. A coordinate in `bin` or a later bin is at least bp_bin_min. A coordinate in an
 * earlier bin is at most bp_max_before_bin. `bin` must be above 0. */
static inline float bp_bin_min(const bp_binning *binning, size_t bin) {
    double offset = BP_MIN((double)bin / (double)binning->scale, (double)FLT_MAX);
    return bp_to_float((double)binning->origin + offset * (1 - BP_BIN_ERROR));
}

static inline float bp_max_before_bin(const bp_binning *binning, size_t bin) {
    double offset = (double)bin / (double)binning->scale;
    return bp_to_float((double)binning->origin + offset * (1 + BP_BIN_ERROR));
}

/* Where a bin begins, for drawing. */
static inline float bp_bin_edge(const bp_binning *binning, size_t bin) {
    return bp_to_float((double)binning->origin + (double)bin / (double)binning->scale);
}

#endif
