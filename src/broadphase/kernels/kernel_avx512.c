/* The kernel for AVX-512, which builds and sweeps 16 boxes at a time and has AVX2's queries.
 * kernel_scalar.c explains the operations. */
#include "kernel.h"

#ifdef BP_HAS_AVX
#include <immintrin.h>

#define KERNEL_TABLE bp_avx512_kernel
#define KERNEL_QUERIES bp_avx2_queries
/* In these versions of Clang, a flag such as -march=native may have disabled 512-bit vectors. */
#if defined(__clang__) && __clang_major__ >= 18 && __clang_major__ <= 20 &&                        \
    !defined(__apple_build_version__)
#define KERNEL_TARGET __attribute__((target("avx512f,avx512dq,evex512,popcnt")))
#else
#define KERNEL_TARGET __attribute__((target("avx512f,avx512dq,popcnt")))
#endif
#define OPERATION KERNEL_TARGET BP_ALWAYS_INLINE
#define WIDTH 16

typedef __m512 vector;
typedef __m512i int_vector;
typedef __mmask16 lane_mask;

// clang-format off
OPERATION vector splat(float value) { return _mm512_set1_ps(value); }
OPERATION vector splat_first(vector a) { return _mm512_broadcastss_ps(_mm512_castps512_ps128(a)); }
OPERATION vector load(const float *from) { return _mm512_loadu_ps(from); }
OPERATION void store(float *to, vector a) { _mm512_storeu_ps(to, a); }
OPERATION vector add(vector a, vector b) { return _mm512_add_ps(a, b); }
OPERATION vector subtract(vector a, vector b) { return _mm512_sub_ps(a, b); }
OPERATION vector multiply(vector a, vector b) { return _mm512_mul_ps(a, b); }
OPERATION vector vector_min(vector a, vector b) { return _mm512_min_ps(a, b); }
OPERATION vector vector_max(vector a, vector b) { return _mm512_max_ps(a, b); }
OPERATION float reduce_min(vector a) { return _mm512_reduce_min_ps(a); }
OPERATION float reduce_max(vector a) { return _mm512_reduce_max_ps(a); }
OPERATION lane_mask less_equal(vector a, vector b) { return _mm512_cmp_ps_mask(a, b, _CMP_LE_OQ); }
OPERATION lane_mask less_than(vector a, vector b) { return _mm512_cmp_ps_mask(a, b, _CMP_LT_OQ); }
OPERATION lane_mask mask_and(lane_mask a, lane_mask b) { return a & b; }
OPERATION unsigned mask_bits(lane_mask a) { return a; }
OPERATION int_vector to_ints(vector a) { return _mm512_cvttps_epi32(a); }
OPERATION vector to_floats(int_vector a) { return _mm512_cvtepi32_ps(a); }
OPERATION int_vector load_ints(const uint32_t *from) { return _mm512_loadu_si512(from); }
OPERATION void store_ints(uint32_t *to, int_vector a) { _mm512_storeu_si512(to, a); }
OPERATION int_vector add_ints(int_vector a, int_vector b) { return _mm512_add_epi32(a, b); }
OPERATION int_vector subtract_ints(int_vector a, int_vector b) { return _mm512_sub_epi32(a, b); }
OPERATION int_vector subtract_saturated(int_vector a, uint32_t limit) { return _mm512_max_epi32(_mm512_sub_epi32(a, _mm512_set1_epi32((int)limit)), _mm512_setzero_si512()); }
OPERATION int_vector splat_last(int_vector a) { return _mm512_permutexvar_epi32(_mm512_set1_epi32(15), a); }
OPERATION lane_mask lacks_bits(int_vector a, uint32_t bits) { return _mm512_testn_epi32_mask(a, _mm512_set1_epi32((int)bits)); }
OPERATION vector blend(lane_mask which, vector yes, vector no) { return _mm512_mask_blend_ps(which, no, yes); }
// clang-format on

OPERATION vector suffix_min_of(vector a) {
    a = vector_min(a, _mm512_permute_ps(a, _MM_SHUFFLE(3, 3, 2, 1)));
    a = vector_min(a, _mm512_permute_ps(a, _MM_SHUFFLE(3, 3, 3, 2)));
    vector firsts = _mm512_permute_ps(a, 0);
    vector later =
        _mm512_mask_shuffle_f32x4(splat(INFINITY), 0x0FFF, firsts, firsts, _MM_SHUFFLE(3, 3, 2, 1));
    later = vector_min(later, _mm512_shuffle_f32x4(later, later, _MM_SHUFFLE(3, 3, 2, 1)));
    return vector_min(vector_min(a, later),
                      _mm512_shuffle_f32x4(later, later, _MM_SHUFFLE(3, 3, 3, 2)));
}

OPERATION float block_max(const float *from) {
    __m128 half = _mm_max_ps(_mm_loadu_ps(from), _mm_loadu_ps(from + 4));
    half = _mm_max_ps(half, _mm_movehl_ps(half, half));
    return _mm_cvtss_f32(_mm_max_ps(half, _mm_movehdup_ps(half)));
}

OPERATION int_vector prefix_sum(int_vector a) {
    const int_vector zero = _mm512_setzero_si512();
    a = add_ints(a, _mm512_alignr_epi32(a, zero, 15));
    a = add_ints(a, _mm512_alignr_epi32(a, zero, 14));
    a = add_ints(a, _mm512_alignr_epi32(a, zero, 12));
    return add_ints(a, _mm512_alignr_epi32(a, zero, 8));
}

/* Sixteen boxes, four to a vector, become columns in eight shuffles. */
OPERATION void transpose_fours(const vector four[4], vector edge[4]) {
    const int_vector mins =
        _mm512_setr_epi32(0, 4, 8, 12, 16, 20, 24, 28, 1, 5, 9, 13, 17, 21, 25, 29);
    for (size_t side = 0; side < 2; side++) {
        int_vector lanes = add_ints(mins, _mm512_set1_epi32(2 * (int)side));
        vector front = _mm512_permutex2var_ps(four[0], lanes, four[1]);
        vector back = _mm512_permutex2var_ps(four[2], lanes, four[3]);
        edge[2 * side] = _mm512_shuffle_f32x4(front, back, _MM_SHUFFLE(1, 0, 1, 0));
        edge[2 * side + 1] = _mm512_shuffle_f32x4(front, back, _MM_SHUFFLE(3, 2, 3, 2));
    }
}

OPERATION __m256 load_two(const bp_box *first, const bp_box *second) {
    return _mm256_insertf128_ps(_mm256_castps128_ps256(_mm_loadu_ps(&first->min_x)),
                                _mm_loadu_ps(&second->min_x), 1);
}

OPERATION void transpose(const bp_box *const each[WIDTH], vector edge[4]) {
    vector four[4];
    for (size_t i = 0; i < 4; i++) {
        const bp_box *const *box = each + 4 * i;
        four[i] = _mm512_insertf32x8(_mm512_castps256_ps512(load_two(box[0], box[1])),
                                     load_two(box[2], box[3]), 1);
    }
    transpose_fours(four, edge);
}

#define KERNEL_LOADS_BOXES
OPERATION void load_boxes(bp_span boxes, vector edge[4]) {
    const int_vector without_ids =
        _mm512_setr_epi32(0, 1, 2, 3, 5, 6, 7, 8, 10, 11, 12, 13, 15, 28, 29, 30);
    vector four[4];
    for (size_t i = 0; i < 4; i++) {
        const float *first = &bp_span_box(boxes, 4 * i)->min_x;
        four[i] = boxes.stride == sizeof(bp_box)
                      ? load(first)
                      : _mm512_permutex2var_ps(load(first), without_ids, load(first + 4));
    }
    transpose_fours(four, edge);
}

/* Looks up a float for each lane. The table's `size` is a power of two, and only the bits of an
 * index that are below it are used. */
OPERATION vector look_up(const float *table, size_t size, int_vector index) {
    vector found[4];
    for (size_t i = 0; i * 32 < size; i++) {
        found[i] = _mm512_permutex2var_ps(load(table + 32 * i), index, load(table + 32 * i + 16));
    }
    for (size_t half = size / 2; half >= 32; half /= 2) {
        for (size_t i = 0; i < half / 32; i++) {
            found[i] = blend(lacks_bits(index, (uint32_t)half), found[i], found[i + half / 32]);
        }
    }
    return found[0];
}

/* Sixteen binary searches at once. Node n of the tree has the children 2n and 2n + 1. */
OPERATION int_vector bands_of(const bp_edge_table *table, vector coordinate) {
    int_vector node = _mm512_set1_epi32(1);
    BP_SCALAR_LOOP
    for (size_t level = 1; level <= BP_MAX_EDGES; level *= 2) {
        if (level == table->tree_size) {
            break;
        }
        vector edge =
            level < 32 ? look_up(table->tree, 32, node) : look_up(table->tree + level, level, node);
        node = add_ints(node, node);
        node = _mm512_mask_add_epi32(node, less_than(edge, coordinate), node, _mm512_set1_epi32(1));
    }
    return subtract_ints(node, _mm512_set1_epi32((int)table->tree_size));
}

#define KERNEL_FINDS_BANDS
KERNEL_TARGET static void find_bands(bp_span boxes, int axis, const bp_edge_table *table,
                                     uint32_t *first, uint32_t *last) {
    size_t i = 0;
    for (; i + WIDTH <= boxes.count; i += WIDTH) {
        vector edge[4];
        load_boxes(bp_subspan(boxes, i, WIDTH), edge);
        store_ints(first + i, bands_of(table, axis == BP_X ? edge[0] : edge[1]));
        store_ints(last + i, bands_of(table, axis == BP_X ? edge[2] : edge[3]));
    }
    bp_avx2_kernel.find_bands(bp_subspan(boxes, i, boxes.count - i), axis, table, first + i,
                              last + i);
}

/* kernel_lanes.h's store_pairs, with no branches. Compressing into a register and then storing is
 * many times faster on some processors than compressing into memory. */
OPERATION size_t store_pairs(bp_pair *pairs, const uint32_t *a, size_t a_step, const uint32_t *b,
                             unsigned hits, bp_pair_order order) {
    const int_vector flags = _mm512_set1_epi32((int)BP_COPY_FLAGS);
    int_vector one = a_step ? load_ints(a) : _mm512_set1_epi32((int)*a);
    int_vector other = load_ints(b);
    lane_mask kept =
        _mm512_mask_testn_epi32_mask((lane_mask)hits, _mm512_and_si512(one, other), flags);
    one = _mm512_andnot_si512(flags, one);
    other = _mm512_andnot_si512(flags, other);
    int_vector first = order == BP_LOWER_FIRST   ? _mm512_min_epu32(one, other)
                       : order == BP_OUTER_FIRST ? one
                                                 : other;
    int_vector second =
        _mm512_maskz_compress_epi32(kept, _mm512_xor_si512(first, _mm512_xor_si512(one, other)));
    first = _mm512_maskz_compress_epi32(kept, first);
    const int_vector front =
        _mm512_setr_epi32(0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
    const size_t count = (size_t)_mm_popcnt_u32(kept);
    _mm512_storeu_si512(pairs, _mm512_permutex2var_epi32(first, front, second));
    _mm512_storeu_si512(
        pairs + 8, _mm512_permutex2var_epi32(first, add_ints(front, _mm512_set1_epi32(8)), second));
    return count;
}

#include "kernel_body.h"
#endif
