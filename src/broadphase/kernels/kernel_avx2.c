/* The kernel for AVX2. Its functions carry a target attribute, so the file needs no compiler flag
 * and nothing outside it can use AVX2. kernel_scalar.c explains the operations. */
#include "kernel.h"

#ifdef BP_HAS_AVX
#include <immintrin.h>

#define KERNEL_TABLE bp_avx2_kernel
#define KERNEL_QUERIES bp_avx2_queries
#define KERNEL_TARGET __attribute__((target("avx2,popcnt")))
#define OPERATION KERNEL_TARGET BP_ALWAYS_INLINE
#define WIDTH 8

typedef __m256 vector;
typedef __m256i int_vector;
typedef __m256 lane_mask;

// clang-format off
OPERATION vector splat(float value) { return _mm256_set1_ps(value); }
OPERATION vector splat_first(vector a) { return _mm256_broadcastss_ps(_mm256_castps256_ps128(a)); }
OPERATION vector load(const float *from) { return _mm256_loadu_ps(from); }
OPERATION void store(float *to, vector a) { _mm256_storeu_ps(to, a); }
OPERATION vector add(vector a, vector b) { return _mm256_add_ps(a, b); }
OPERATION vector subtract(vector a, vector b) { return _mm256_sub_ps(a, b); }
OPERATION vector multiply(vector a, vector b) { return _mm256_mul_ps(a, b); }
OPERATION vector vector_min(vector a, vector b) { return _mm256_min_ps(a, b); }
OPERATION vector vector_max(vector a, vector b) { return _mm256_max_ps(a, b); }
OPERATION lane_mask less_equal(vector a, vector b) { return _mm256_cmp_ps(a, b, _CMP_LE_OQ); }
OPERATION lane_mask less_than(vector a, vector b) { return _mm256_cmp_ps(a, b, _CMP_LT_OQ); }
OPERATION lane_mask mask_and(lane_mask a, lane_mask b) { return _mm256_and_ps(a, b); }
OPERATION unsigned mask_bits(lane_mask a) { return (unsigned)_mm256_movemask_ps(a); }
OPERATION int_vector to_ints(vector a) { return _mm256_cvttps_epi32(a); }
OPERATION vector to_floats(int_vector a) { return _mm256_cvtepi32_ps(a); }
OPERATION int_vector load_ints(const uint32_t *from) { return _mm256_loadu_si256((const void *)from); }
OPERATION void store_ints(uint32_t *to, int_vector a) { _mm256_storeu_si256((void *)to, a); }
OPERATION int_vector add_ints(int_vector a, int_vector b) { return _mm256_add_epi32(a, b); }
OPERATION int_vector subtract_ints(int_vector a, int_vector b) { return _mm256_sub_epi32(a, b); }
OPERATION int_vector subtract_saturated(int_vector a, uint32_t limit) { return _mm256_max_epi32(_mm256_sub_epi32(a, _mm256_set1_epi32((int)limit)), _mm256_setzero_si256()); }
OPERATION int_vector splat_last(int_vector a) { return _mm256_permutevar8x32_epi32(a, _mm256_set1_epi32(7)); }
OPERATION lane_mask lacks_bits(int_vector a, uint32_t bits) { return _mm256_castsi256_ps(_mm256_cmpeq_epi32(_mm256_and_si256(a, _mm256_set1_epi32((int)bits)), _mm256_setzero_si256())); }
OPERATION vector blend(lane_mask which, vector yes, vector no) { return _mm256_blendv_ps(no, yes, which); }
// clang-format on

OPERATION vector suffix_min_of(vector a) {
    a = vector_min(a, _mm256_permute_ps(a, _MM_SHUFFLE(3, 3, 2, 1)));
    a = vector_min(a, _mm256_permute_ps(a, _MM_SHUFFLE(3, 3, 3, 2)));
    return vector_min(a, _mm256_permutevar8x32_ps(a, _mm256_setr_epi32(4, 4, 4, 4, 4, 5, 6, 7)));
}

OPERATION float reduce_min(vector a) {
    return _mm256_cvtss_f32(suffix_min_of(a));
}

OPERATION float reduce_max(vector a) {
    __m128 half = _mm_max_ps(_mm256_castps256_ps128(a), _mm256_extractf128_ps(a, 1));
    half = _mm_max_ps(half, _mm_movehl_ps(half, half));
    return _mm_cvtss_f32(_mm_max_ps(half, _mm_movehdup_ps(half)));
}

OPERATION float block_max(const float *from) {
    return reduce_max(load(from));
}

OPERATION int_vector prefix_sum(int_vector a) {
    a = add_ints(a, _mm256_slli_si256(a, 4));
    a = add_ints(a, _mm256_slli_si256(a, 8));
    return add_ints(a, _mm256_shuffle_epi32(_mm256_permute2x128_si256(a, a, 0x08), 0xFF));
}

OPERATION void transpose(const bp_box *const each[WIDTH], vector edge[4]) {
    vector two[4];
    for (size_t i = 0; i < 4; i++) {
        two[i] = _mm256_insertf128_ps(_mm256_castps128_ps256(_mm_loadu_ps(&each[i]->min_x)),
                                      _mm_loadu_ps(&each[i + 4]->min_x), 1);
    }
    vector mins[2] = {_mm256_unpacklo_ps(two[0], two[1]), _mm256_unpacklo_ps(two[2], two[3])};
    vector maxes[2] = {_mm256_unpackhi_ps(two[0], two[1]), _mm256_unpackhi_ps(two[2], two[3])};
    edge[0] = _mm256_shuffle_ps(mins[0], mins[1], _MM_SHUFFLE(1, 0, 1, 0));
    edge[1] = _mm256_shuffle_ps(mins[0], mins[1], _MM_SHUFFLE(3, 2, 3, 2));
    edge[2] = _mm256_shuffle_ps(maxes[0], maxes[1], _MM_SHUFFLE(1, 0, 1, 0));
    edge[3] = _mm256_shuffle_ps(maxes[0], maxes[1], _MM_SHUFFLE(3, 2, 3, 2));
}

/* For each lane mask, the permutation that packs its lanes: their numbers, four bits each. */
#define PUSH(set, lane, rest)                                                                      \
    ((rest) << (4 * (((set) >> (lane)) & 1U)) | (lane) * (((set) >> (lane)) & 1U))
#define PACK_HIGH(s) PUSH(s, 4U, PUSH(s, 5U, PUSH(s, 6U, PUSH(s, 7U, 0U))))
#define PACK(s) PUSH(s, 0U, PUSH(s, 1U, PUSH(s, 2U, PUSH(s, 3U, PACK_HIGH(s)))))
#define PACK_4(s) PACK(s), PACK((s) + 1), PACK((s) + 2), PACK((s) + 3)
#define PACK_16(s) PACK_4(s), PACK_4((s) + 4), PACK_4((s) + 8), PACK_4((s) + 12)
#define PACK_64(s) PACK_16(s), PACK_16((s) + 16), PACK_16((s) + 32), PACK_16((s) + 48)
static const uint32_t packings[256] = {PACK_64(0U), PACK_64(64U), PACK_64(128U), PACK_64(192U)};

/* kernel_lanes.h's store_pairs, with no branches. */
OPERATION size_t store_pairs(bp_pair *pairs, const uint32_t *a, size_t a_step, const uint32_t *b,
                             unsigned hits, bp_pair_order order) {
    __m256i one = a_step ? _mm256_loadu_si256((const void *)a) : _mm256_set1_epi32((int)*a);
    __m256i other = _mm256_loadu_si256((const void *)b);
    __m256i shared = _mm256_and_si256(one, other);
    /* The two flags are the sign bit and the one below it. */
    __m256i repeat = _mm256_or_si256(shared, _mm256_add_epi32(shared, shared));
    hits &= ~mask_bits(_mm256_castsi256_ps(repeat));
    /* Lanes 2, 3 and 4, 5 trade places, because unpacking works within each half. */
    __m256i packing = _mm256_srlv_epi32(_mm256_set1_epi32((int)packings[hits]),
                                        _mm256_setr_epi32(0, 4, 16, 20, 8, 12, 24, 28));
    const __m256i index_bits = _mm256_set1_epi32((int)~BP_COPY_FLAGS);
    one = _mm256_and_si256(a_step ? _mm256_permutevar8x32_epi32(one, packing) : one, index_bits);
    other = _mm256_and_si256(_mm256_permutevar8x32_epi32(other, packing), index_bits);
    __m256i first = order == BP_LOWER_FIRST   ? _mm256_min_epu32(one, other)
                    : order == BP_OUTER_FIRST ? one
                                              : other;
    __m256i second = _mm256_xor_si256(first, _mm256_xor_si256(one, other));
    _mm256_storeu_si256((void *)pairs, _mm256_unpacklo_epi32(first, second));
    _mm256_storeu_si256((void *)(pairs + 4), _mm256_unpackhi_epi32(first, second));
    return (size_t)__builtin_popcount(hits);
}

#include "kernel_body.h"
#endif
