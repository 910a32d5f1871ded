/* The kernel for SSE2, which x86-64 always has. kernel_scalar.c explains the operations. */
#include "kernel_lanes.h"

#ifdef BP_HAS_SSE2
#define KERNEL_TABLE bp_sse2_kernel
#define KERNEL_QUERIES bp_sse2_queries
#define KERNEL_TARGET
#define OPERATION BP_ALWAYS_INLINE
#define WIDTH 4

typedef __m128 vector;
typedef __m128i int_vector;
typedef __m128 lane_mask;

// clang-format off
OPERATION vector splat(float value) { return _mm_set1_ps(value); }
OPERATION vector splat_first(vector a) { return _mm_shuffle_ps(a, a, 0); }
OPERATION vector load(const float *from) { return _mm_loadu_ps(from); }
OPERATION void store(float *to, vector a) { _mm_storeu_ps(to, a); }
OPERATION vector add(vector a, vector b) { return _mm_add_ps(a, b); }
OPERATION vector subtract(vector a, vector b) { return _mm_sub_ps(a, b); }
OPERATION vector multiply(vector a, vector b) { return _mm_mul_ps(a, b); }
OPERATION vector vector_min(vector a, vector b) { return _mm_min_ps(a, b); }
OPERATION vector vector_max(vector a, vector b) { return _mm_max_ps(a, b); }
OPERATION lane_mask less_equal(vector a, vector b) { return _mm_cmple_ps(a, b); }
OPERATION lane_mask less_than(vector a, vector b) { return _mm_cmplt_ps(a, b); }
OPERATION lane_mask mask_and(lane_mask a, lane_mask b) { return _mm_and_ps(a, b); }
OPERATION unsigned mask_bits(lane_mask a) { return (unsigned)_mm_movemask_ps(a); }
OPERATION int_vector to_ints(vector a) { return _mm_cvttps_epi32(a); }
OPERATION vector to_floats(int_vector a) { return _mm_cvtepi32_ps(a); }
OPERATION int_vector load_ints(const uint32_t *from) { return _mm_loadu_si128((const void *)from); }
OPERATION void store_ints(uint32_t *to, int_vector a) { _mm_storeu_si128((void *)to, a); }
OPERATION int_vector add_ints(int_vector a, int_vector b) { return _mm_add_epi32(a, b); }
OPERATION int_vector subtract_ints(int_vector a, int_vector b) { return _mm_sub_epi32(a, b); }
OPERATION int_vector subtract_saturated(int_vector a, uint32_t limit) { return _mm_and_si128(_mm_sub_epi32(a, _mm_set1_epi32((int)limit)), _mm_cmpgt_epi32(a, _mm_set1_epi32((int)limit))); }
OPERATION int_vector splat_last(int_vector a) { return _mm_shuffle_epi32(a, 0xFF); }
OPERATION lane_mask lacks_bits(int_vector a, uint32_t bits) { return _mm_castsi128_ps(_mm_cmpeq_epi32(_mm_and_si128(a, _mm_set1_epi32((int)bits)), _mm_setzero_si128())); }
OPERATION vector blend(lane_mask which, vector yes, vector no) { return _mm_or_ps(_mm_and_ps(which, yes), _mm_andnot_ps(which, no)); }
// clang-format on

OPERATION vector suffix_min_of(vector a) {
    a = vector_min(a, _mm_shuffle_ps(a, a, _MM_SHUFFLE(3, 3, 2, 1)));
    return vector_min(a, _mm_movehl_ps(a, a));
}

OPERATION float reduce_min(vector a) {
    return _mm_cvtss_f32(suffix_min_of(a));
}

OPERATION float reduce_max(vector a) {
    a = vector_max(a, _mm_movehl_ps(a, a));
    return _mm_cvtss_f32(vector_max(a, _mm_shuffle_ps(a, a, 1)));
}

OPERATION float block_max(const float *from) {
    return reduce_max(vector_max(load(from), load(from + WIDTH)));
}

OPERATION int_vector prefix_sum(int_vector a) {
    a = add_ints(a, _mm_slli_si128(a, 4));
    return add_ints(a, _mm_slli_si128(a, 8));
}

OPERATION void transpose(const bp_box *const each[WIDTH], vector edge[4]) {
    for (size_t i = 0; i < WIDTH; i++) {
        edge[i] = load(&each[i]->min_x);
    }
    _MM_TRANSPOSE4_PS(edge[0], edge[1], edge[2], edge[3]);
}

#include "kernel_body.h"
#endif
