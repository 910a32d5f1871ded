/* The kernel for AVX-512, which builds and sweeps 16 boxes at a time and has AVX2's queries.
 * kernel_scalar.c explains the operations. */
#include "kernel.h"

#ifdef BP_HAS_AVX
#include <immintrin.h>

#define KERNEL_TABLE bp_avx512_kernel
#define KERNEL_QUERIES bp_avx2_queries
/* These versions of Clang may have been told, as by -march=native, that there are no 512 bits. */
#if defined(__clang__) && __clang_major__ >= 18 && __clang_major__ <= 20 &&                        \
    !defined(__apple_build_version__)
#define KERNEL_TARGET __attribute__((target("avx512f,avx512dq,evex512,popcnt")))
#else
#define KERNEL_TARGET __attribute__((target("avx512f,avx512dq,popcnt")))
#endif
#define OPERATION KERNEL_TARGET BP_ALWAYS_INLINE
#define WIDTH 16

typedef __m512 vector;
typedef __m512i whole;
typedef __mmask16 truth;

// clang-format off
OPERATION vector splat(float value) { return _mm512_set1_ps(value); }
OPERATION vector splat_first(vector a) { return _mm512_broadcastss_ps(_mm512_castps512_ps128(a)); }
OPERATION vector load(const float *from) { return _mm512_loadu_ps(from); }
OPERATION void store(float *to, vector a) { _mm512_storeu_ps(to, a); }
OPERATION vector add(vector a, vector b) { return _mm512_add_ps(a, b); }
OPERATION vector subtract(vector a, vector b) { return _mm512_sub_ps(a, b); }
OPERATION vector multiply(vector a, vector b) { return _mm512_mul_ps(a, b); }
OPERATION vector lesser(vector a, vector b) { return _mm512_min_ps(a, b); }
OPERATION vector greater(vector a, vector b) { return _mm512_max_ps(a, b); }
OPERATION float least_of(vector a) { return _mm512_reduce_min_ps(a); }
OPERATION float greatest_of(vector a) { return _mm512_reduce_max_ps(a); }
OPERATION truth at_most(vector a, vector b) { return _mm512_cmp_ps_mask(a, b, _CMP_LE_OQ); }
OPERATION truth below(vector a, vector b) { return _mm512_cmp_ps_mask(a, b, _CMP_LT_OQ); }
OPERATION truth both(truth a, truth b) { return a & b; }
OPERATION unsigned bits_of(truth a) { return a; }
OPERATION whole truncated(vector a) { return _mm512_cvttps_epi32(a); }
OPERATION vector as_floats(whole a) { return _mm512_cvtepi32_ps(a); }
OPERATION whole load_whole(const uint32_t *from) { return _mm512_loadu_si512(from); }
OPERATION void store_whole(uint32_t *to, whole a) { _mm512_storeu_si512(to, a); }
OPERATION whole add_whole(whole a, whole b) { return _mm512_add_epi32(a, b); }
OPERATION whole subtract_whole(whole a, whole b) { return _mm512_sub_epi32(a, b); }
OPERATION whole excess(whole a, uint32_t limit) { return _mm512_max_epi32(_mm512_sub_epi32(a, _mm512_set1_epi32((int)limit)), _mm512_setzero_si512()); }
OPERATION whole splat_last(whole a) { return _mm512_permutexvar_epi32(_mm512_set1_epi32(15), a); }
OPERATION truth lacks_bits(whole a, uint32_t bits) { return _mm512_testn_epi32_mask(a, _mm512_set1_epi32((int)bits)); }
OPERATION vector choose(truth which, vector yes, vector no) { return _mm512_mask_blend_ps(which, no, yes); }
// clang-format on

OPERATION vector least_onwards(vector a) {
    a = lesser(a, _mm512_permute_ps(a, _MM_SHUFFLE(3, 3, 2, 1)));
    a = lesser(a, _mm512_permute_ps(a, _MM_SHUFFLE(3, 3, 3, 2)));
    vector firsts = _mm512_permute_ps(a, 0);
    vector later =
        _mm512_mask_shuffle_f32x4(splat(INFINITY), 0x0FFF, firsts, firsts, _MM_SHUFFLE(3, 3, 2, 1));
    later = lesser(later, _mm512_shuffle_f32x4(later, later, _MM_SHUFFLE(3, 3, 2, 1)));
    return lesser(lesser(a, later), _mm512_shuffle_f32x4(later, later, _MM_SHUFFLE(3, 3, 3, 2)));
}

OPERATION float greatest_of_block(const float *from) {
    __m128 half = _mm_max_ps(_mm_loadu_ps(from), _mm_loadu_ps(from + 4));
    half = _mm_max_ps(half, _mm_movehl_ps(half, half));
    return _mm_cvtss_f32(_mm_max_ps(half, _mm_movehdup_ps(half)));
}

OPERATION whole running_sum(whole a) {
    const whole zero = _mm512_setzero_si512();
    a = add_whole(a, _mm512_alignr_epi32(a, zero, 15));
    a = add_whole(a, _mm512_alignr_epi32(a, zero, 14));
    a = add_whole(a, _mm512_alignr_epi32(a, zero, 12));
    return add_whole(a, _mm512_alignr_epi32(a, zero, 8));
}

/* Sixteen boxes, four to a vector, become columns in eight shuffles. */
OPERATION void transpose_fours(const vector four[4], vector edge[4]) {
    const whole mins = _mm512_setr_epi32(0, 4, 8, 12, 16, 20, 24, 28, 1, 5, 9, 13, 17, 21, 25, 29);
    for (size_t side = 0; side < 2; side++) {
        whole lanes = add_whole(mins, _mm512_set1_epi32(2 * (int)side));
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
OPERATION void load_boxes(bp_source boxes, vector edge[4]) {
    const whole without_ids =
        _mm512_setr_epi32(0, 1, 2, 3, 5, 6, 7, 8, 10, 11, 12, 13, 15, 28, 29, 30);
    vector four[4];
    for (size_t i = 0; i < 4; i++) {
        const float *first = &bp_source_box(boxes, 4 * i)->min_x;
        four[i] = boxes.stride == sizeof(bp_box)
                      ? load(first)
                      : _mm512_permutex2var_ps(load(first), without_ids, load(first + 4));
    }
    transpose_fours(four, edge);
}

/* Each lane's float in a table of `size`, a power of two, by the low bits of its index. */
OPERATION vector look_up(const float *table, size_t size, whole index) {
    vector found[4];
    for (size_t i = 0; i * 32 < size; i++) {
        found[i] = _mm512_permutex2var_ps(load(table + 32 * i), index, load(table + 32 * i + 16));
    }
    for (size_t half = size / 2; half >= 32; half /= 2) {
        for (size_t i = 0; i < half / 32; i++) {
            found[i] = choose(lacks_bits(index, (uint32_t)half), found[i], found[i + half / 32]);
        }
    }
    return found[0];
}

/* Sixteen binary searches at once. Node n of the tree has the children 2n and 2n + 1. */
OPERATION whole bands_of(const bp_edge_table *table, vector coordinate) {
    whole node = _mm512_set1_epi32(1);
    BP_SCALAR_LOOP
    for (size_t level = 1; level <= BP_MOST_EDGES; level *= 2) {
        if (level == table->tree_size) {
            break;
        }
        vector edge =
            level < 32 ? look_up(table->tree, 32, node) : look_up(table->tree + level, level, node);
        node = add_whole(node, node);
        node = _mm512_mask_add_epi32(node, below(edge, coordinate), node, _mm512_set1_epi32(1));
    }
    return subtract_whole(node, _mm512_set1_epi32((int)table->tree_size));
}

#define KERNEL_FINDS_BANDS
KERNEL_TARGET static void find_bands(bp_source boxes, int axis, const bp_edge_table *table,
                                     uint32_t *first, uint32_t *last) {
    size_t i = 0;
    for (; i + WIDTH <= boxes.count; i += WIDTH) {
        vector edge[4];
        load_boxes(bp_source_part(boxes, i, WIDTH), edge);
        store_whole(first + i, bands_of(table, axis == BP_X ? edge[0] : edge[1]));
        store_whole(last + i, bands_of(table, axis == BP_X ? edge[2] : edge[3]));
    }
    bp_avx2_kernel.find_bands(bp_source_part(boxes, i, boxes.count - i), axis, table, first + i,
                              last + i);
}

/* kernel_lanes.h's store_pairs, with no branches. Compressing into a register and then storing is
 * many times faster on some processors than compressing into memory. */
OPERATION size_t store_pairs(bp_pair *pairs, const uint32_t *a, size_t a_step, const uint32_t *b,
                             unsigned hits, bp_pair_order order) {
    const whole flags = _mm512_set1_epi32((int)BP_FLAGS);
    whole one = a_step ? load_whole(a) : _mm512_set1_epi32((int)*a);
    whole other = load_whole(b);
    truth kept = _mm512_mask_testn_epi32_mask((truth)hits, _mm512_and_si512(one, other), flags);
    one = _mm512_andnot_si512(flags, one);
    other = _mm512_andnot_si512(flags, other);
    whole first = order == BP_LOWER_FIRST   ? _mm512_min_epu32(one, other)
                  : order == BP_ASKER_FIRST ? one
                                            : other;
    whole second =
        _mm512_maskz_compress_epi32(kept, _mm512_xor_si512(first, _mm512_xor_si512(one, other)));
    first = _mm512_maskz_compress_epi32(kept, first);
    const whole front = _mm512_setr_epi32(0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
    const size_t count = (size_t)_mm_popcnt_u32(kept);
    _mm512_storeu_si512(pairs, _mm512_permutex2var_epi32(first, front, second));
    _mm512_storeu_si512(pairs + 8, _mm512_permutex2var_epi32(
                                       first, add_whole(front, _mm512_set1_epi32(8)), second));
    return count;
}

#include "kernel_body.h"
#endif
