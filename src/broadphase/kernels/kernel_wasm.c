/* The kernel for WebAssembly, when it is built with -msimd128. kernel_scalar.c explains the
 * operations. */
#include "kernel_lanes.h"

#ifdef BP_HAS_WASM
#include <wasm_simd128.h>

#define KERNEL_TABLE bp_wasm_kernel
#define KERNEL_QUERIES bp_wasm_queries
#define KERNEL_TARGET
#define OPERATION BP_ALWAYS_INLINE
#define WIDTH 4

typedef v128_t vector;
typedef v128_t int_vector;
typedef v128_t lane_mask;

// clang-format off
OPERATION vector splat(float value) { return wasm_f32x4_splat(value); }
OPERATION vector splat_first(vector a) { return wasm_i32x4_shuffle(a, a, 0, 0, 0, 0); }
OPERATION vector load(const float *from) { return wasm_v128_load(from); }
OPERATION void store(float *to, vector a) { wasm_v128_store(to, a); }
OPERATION vector add(vector a, vector b) { return wasm_f32x4_add(a, b); }
OPERATION vector subtract(vector a, vector b) { return wasm_f32x4_sub(a, b); }
OPERATION vector multiply(vector a, vector b) { return wasm_f32x4_mul(a, b); }
OPERATION vector vector_min(vector a, vector b) { return wasm_f32x4_pmin(b, a); }
OPERATION vector vector_max(vector a, vector b) { return wasm_f32x4_pmax(b, a); }
OPERATION lane_mask less_equal(vector a, vector b) { return wasm_f32x4_le(a, b); }
OPERATION lane_mask less_than(vector a, vector b) { return wasm_f32x4_lt(a, b); }
OPERATION lane_mask mask_and(lane_mask a, lane_mask b) { return wasm_v128_and(a, b); }
OPERATION unsigned mask_bits(lane_mask a) { return (unsigned)wasm_i32x4_bitmask(a); }
OPERATION int_vector to_ints(vector a) { return wasm_i32x4_trunc_sat_f32x4(a); }
OPERATION vector to_floats(int_vector a) { return wasm_f32x4_convert_i32x4(a); }
OPERATION int_vector load_ints(const uint32_t *from) { return wasm_v128_load(from); }
OPERATION void store_ints(uint32_t *to, int_vector a) { wasm_v128_store(to, a); }
OPERATION int_vector add_ints(int_vector a, int_vector b) { return wasm_i32x4_add(a, b); }
OPERATION int_vector subtract_ints(int_vector a, int_vector b) { return wasm_i32x4_sub(a, b); }
OPERATION int_vector subtract_saturated(int_vector a, uint32_t limit) { return wasm_i32x4_sub(a, wasm_u32x4_min(a, wasm_u32x4_splat(limit))); }
OPERATION int_vector splat_last(int_vector a) { return wasm_i32x4_shuffle(a, a, 3, 3, 3, 3); }
OPERATION lane_mask lacks_bits(int_vector a, uint32_t bits) { return wasm_i32x4_eq(wasm_v128_and(a, wasm_u32x4_splat(bits)), wasm_u32x4_splat(0)); }
OPERATION vector blend(lane_mask which, vector yes, vector no) { return wasm_v128_bitselect(yes, no, which); }
// clang-format on

OPERATION vector suffix_min_of(vector a) {
    a = vector_min(a, wasm_i32x4_shuffle(a, a, 1, 2, 3, 3));
    return vector_min(a, wasm_i32x4_shuffle(a, a, 2, 3, 2, 3));
}

OPERATION float reduce_min(vector a) {
    return wasm_f32x4_extract_lane(suffix_min_of(a), 0);
}

OPERATION float reduce_max(vector a) {
    a = vector_max(a, wasm_i32x4_shuffle(a, a, 2, 3, 2, 3));
    return wasm_f32x4_extract_lane(vector_max(a, wasm_i32x4_shuffle(a, a, 1, 1, 1, 1)), 0);
}

OPERATION float block_max(const float *from) {
    return reduce_max(vector_max(load(from), load(from + WIDTH)));
}

OPERATION int_vector prefix_sum(int_vector a) {
    const int_vector zero = wasm_u32x4_splat(0);
    a = add_ints(a, wasm_i32x4_shuffle(zero, a, 3, 4, 5, 6));
    return add_ints(a, wasm_i32x4_shuffle(zero, a, 2, 3, 4, 5));
}

OPERATION void transpose(const bp_box *const each[WIDTH], vector edge[4]) {
    vector mins[2];
    vector maxes[2];
    for (size_t half = 0; half < 2; half++) {
        const vector first = load(&each[2 * half]->min_x);
        const vector second = load(&each[2 * half + 1]->min_x);
        mins[half] = wasm_i32x4_shuffle(first, second, 0, 4, 1, 5);
        maxes[half] = wasm_i32x4_shuffle(first, second, 2, 6, 3, 7);
    }
    edge[0] = wasm_i32x4_shuffle(mins[0], mins[1], 0, 1, 4, 5);
    edge[1] = wasm_i32x4_shuffle(mins[0], mins[1], 2, 3, 6, 7);
    edge[2] = wasm_i32x4_shuffle(maxes[0], maxes[1], 0, 1, 4, 5);
    edge[3] = wasm_i32x4_shuffle(maxes[0], maxes[1], 2, 3, 6, 7);
}

#include "kernel_body.h"
#endif
