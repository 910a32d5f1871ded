/* A fat box is a box with room round it. While a box stays inside its fat box, moving it changes
 * neither the tree nor the batch. */
#ifndef BP_FAT_BOX_H
#define BP_FAT_BOX_H

#include "compiler.h"
#include "geometry.h"

#include <string.h>

/* A box whose edges are integers that have the same order as the floats. Integers compare alike in
 * every floating-point mode, so an edit need not read that mode, which would cost more than most
 * edits do. */
typedef struct bp_integer_box {
    int32_t edges[4]; /* in the order of bp_box */
} bp_integer_box;

/* Inverts all but the sign bit of each negative edge. A second call undoes the first. */
static inline void bp_flip_negative_edges(bp_integer_box *box) {
    for (size_t i = 0; i < 4; i++) {
        box->edges[i] ^= box->edges[i] < 0 ? INT32_MAX : 0;
    }
}

static inline bp_integer_box bp_to_integer_box(bp_box box) {
    bp_integer_box integers;
    memcpy(&integers, &box, sizeof integers);
    bp_flip_negative_edges(&integers);
    return integers;
}

static inline bp_box bp_from_integer_box(bp_integer_box integers) {
    bp_flip_negative_edges(&integers);
    bp_box box;
    memcpy(&box, &integers, sizeof box);
    return box;
}

static inline bp_box bp_widen(bp_box box, float margin) {
    return (bp_box){box.min_x - margin, box.min_y - margin, box.max_x + margin, box.max_y + margin};
}

/* These two functions are much of the work of a frame, so each has a version for SSE2:
 * - bp_widen_to_integer_box is bp_widen followed by bp_to_integer_box.
 * - bp_store_if_inside stores `box` in *stored and returns true, if `box` is valid and inside the
 *   fat box. Fat boxes are finite, so an edge that is infinite or NaN is never inside. */
#if defined(BP_HAS_SSE2)

static inline __m128i bp_flip_negative_lanes(__m128i bits) {
    return _mm_xor_si128(bits, _mm_srli_epi32(_mm_srai_epi32(bits, 31), 1));
}

static inline bp_integer_box bp_widen_to_integer_box(const bp_box *box, float margin) {
    const __m128 outwards = _mm_setr_ps(-margin, -margin, margin, margin);
    const __m128 wider = _mm_add_ps(_mm_loadu_ps(&box->min_x), outwards);
    bp_integer_box integers;
    _mm_storeu_si128((void *)&integers, bp_flip_negative_lanes(_mm_castps_si128(wider)));
    return integers;
}

BP_ALWAYS_INLINE bool bp_store_if_inside(const bp_integer_box *fat, bp_box box, bp_box *stored) {
    /* The box is passed in two registers. Loading both as one vector would stall the processor. */
    const __m128i min = _mm_loadl_epi64((const void *)&box.min_x);
    const __m128i max = _mm_loadl_epi64((const void *)&box.max_x);
    const __m128i bits = _mm_unpacklo_epi64(min, max);
    const __m128i inner = bp_flip_negative_lanes(bits);
    const __m128i outer = _mm_loadu_si128((const void *)fat);
    /* On each axis, these must be in order: outer min, inner min, inner max, outer max. */
    const __m128i earlier = _mm_unpacklo_epi64(outer, inner);
    const __m128i later = _mm_unpackhi_epi64(inner, outer);
    const __m128i out_of_order =
        _mm_or_si128(_mm_cmpgt_epi32(earlier, inner), _mm_cmpgt_epi32(inner, later));
    if (_mm_movemask_epi8(out_of_order) != 0) {
        return false;
    }
    _mm_storeu_si128((void *)stored, bits);
    return true;
}

#else

static inline bp_integer_box bp_widen_to_integer_box(const bp_box *box, float margin) {
    return bp_to_integer_box(bp_widen(*box, margin));
}

BP_ALWAYS_INLINE bool bp_store_if_inside(const bp_integer_box *fat, bp_box box, bp_box *stored) {
    const bp_integer_box inner = bp_to_integer_box(box);
    for (size_t min = 0; min < 2; min++) {
        const size_t max = min + 2;
        if (fat->edges[min] > inner.edges[min] || inner.edges[min] > inner.edges[max] ||
            inner.edges[max] > fat->edges[max]) {
            return false;
        }
    }
    *stored = box;
    return true;
}

#endif

static inline float bp_distance_between(float a, float b) {
    return BP_MAX(a - b, b - a);
}

/* The greatest distance that any edge of a box has moved. The result can be infinite. */
static inline float bp_speed_of(const bp_box *before, const bp_box *now) {
    const float min_x = bp_distance_between(now->min_x, before->min_x);
    const float min_y = bp_distance_between(now->min_y, before->min_y);
    const float max_x = bp_distance_between(now->max_x, before->max_x);
    const float max_y = bp_distance_between(now->max_y, before->max_y);
    const float on_x = BP_MAX(min_x, max_x);
    const float on_y = BP_MAX(min_y, max_y);
    return BP_MAX(on_x, on_y);
}

static inline float bp_longer_side(const bp_box *box) {
    return BP_MAX(box->max_x - box->min_x, box->max_y - box->min_y);
}

enum {
    BP_MIN_FAT_FRAMES = 3,  /* a fat box that would last fewer frames is not worth having */
    BP_MAX_FAT_FRAMES = 24, /* a fat box has room for at most this many frames of motion, */
    BP_MAX_FAT_SIDES = 2    /* and for at most this many times the box's longer side */
};

/* The frames of motion that a fat box in the tree has room for, or 0 if the box is too fast. */
static inline float bp_fat_frames(const bp_box *before, const bp_box *now) {
    const float room = BP_MAX_FAT_SIDES * bp_longer_side(now);
    const float speed = bp_speed_of(before, now);
    if (speed * BP_MAX_FAT_FRAMES <= room) {
        return BP_MAX_FAT_FRAMES;
    }
    if (speed * BP_MIN_FAT_FRAMES <= room) {
        return room / speed;
    }
    return 0;
}

/* A fat box for the tree. It holds `before`, `now` and the path of `frames` more such moves, and
 * has a margin in case the box changes direction. The caller must check that it is finite. */
static inline bp_box bp_fat_box_on_path(const bp_box *before, const bp_box *now, float frames) {
    const bp_box ahead = {now->min_x + (now->min_x - before->min_x) * frames,
                          now->min_y + (now->min_y - before->min_y) * frames,
                          now->max_x + (now->max_x - before->max_x) * frames,
                          now->max_y + (now->max_y - before->max_y) * frames};
    const float shorter_side = BP_MIN(now->max_x - now->min_x, now->max_y - now->min_y);
    const float margin = bp_speed_of(before, now) + shorter_side / 16;
    /* If an edge of `ahead` is NaN, bp_union keeps that of its second argument. */
    return bp_widen(bp_union(ahead, bp_union(*before, *now)), margin);
}

#endif
