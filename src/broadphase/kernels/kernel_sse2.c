/* The kernel for SSE2, which every x86-64 processor has. kernel_scalar.c explains the operations.
 */
#include "kernel_lanes.h"

#ifdef BP_HAS_X86
#include <emmintrin.h>

#define KERNEL_TABLE bp_sse2_kernel
#define KERNEL_TARGET
#define OPERATION BP_ALWAYS_INLINE

enum { WIDTH = 4 };
typedef __m128 vector;
typedef __m128 truth;

// clang-format off
OPERATION vector splat(float value) { return _mm_set1_ps(value); }
OPERATION vector splat_first(vector a) { return _mm_shuffle_ps(a, a, 0); }
OPERATION vector load(const float *from) { return _mm_loadu_ps(from); }
OPERATION void store(float *to, vector a) { _mm_storeu_ps(to, a); }
OPERATION void store_truncated(uint32_t *to, vector a) { _mm_storeu_si128((void *)to, _mm_cvttps_epi32(a)); }
OPERATION vector add(vector a, vector b) { return _mm_add_ps(a, b); }
OPERATION vector subtract(vector a, vector b) { return _mm_sub_ps(a, b); }
OPERATION vector multiply(vector a, vector b) { return _mm_mul_ps(a, b); }
OPERATION vector lesser(vector a, vector b) { return _mm_min_ps(a, b); }
OPERATION vector greater(vector a, vector b) { return _mm_max_ps(a, b); }
OPERATION truth at_most(vector a, vector b) { return _mm_cmple_ps(a, b); }
OPERATION truth below(vector a, vector b) { return _mm_cmplt_ps(a, b); }
OPERATION truth both(truth a, truth b) { return _mm_and_ps(a, b); }
OPERATION unsigned bits_of(truth a) { return (unsigned)_mm_movemask_ps(a); }
// clang-format on

OPERATION vector least_onwards(vector a) {
    a = lesser(a, _mm_shuffle_ps(a, a, _MM_SHUFFLE(3, 3, 2, 1)));
    return lesser(a, _mm_movehl_ps(a, a));
}

OPERATION float least_of(vector a) {
    return _mm_cvtss_f32(least_onwards(a));
}

OPERATION float greatest_of(vector a) {
    a = greater(a, _mm_movehl_ps(a, a));
    return _mm_cvtss_f32(greater(a, _mm_shuffle_ps(a, a, 1)));
}

OPERATION void load_boxes(bp_source boxes, vector edge[4]) {
    for (size_t i = 0; i < WIDTH; i++) {
        edge[i] = load(&bp_source_box(boxes, i)->min_x);
    }
    _MM_TRANSPOSE4_PS(edge[0], edge[1], edge[2], edge[3]);
}

OPERATION void copy_ids(uint32_t *to, const bp_entry *entries) {
    for (size_t i = 0; i < WIDTH; i++) {
        to[i] = entries[i].id;
    }
}

#include "kernel_body.h"
#endif
