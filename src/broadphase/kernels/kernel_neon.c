/* The kernel for NEON, which AArch64 always has. kernel_scalar.c explains the operations. */
#include "kernel_lanes.h"

#ifdef BP_HAS_NEON
#include <arm_neon.h>

#define KERNEL_TABLE bp_neon_kernel
#define KERNEL_QUERIES bp_neon_queries
#define KERNEL_TARGET
#define OPERATION BP_ALWAYS_INLINE
#define WIDTH 4

typedef float32x4_t vector;
typedef uint32x4_t int_vector;
typedef uint32x4_t lane_mask;

// clang-format off
OPERATION vector splat(float value) { return vdupq_n_f32(value); }
OPERATION vector splat_first(vector a) { return vdupq_laneq_f32(a, 0); }
OPERATION vector load(const float *from) { return vld1q_f32(from); }
OPERATION void store(float *to, vector a) { vst1q_f32(to, a); }
OPERATION vector add(vector a, vector b) { return vaddq_f32(a, b); }
OPERATION vector subtract(vector a, vector b) { return vsubq_f32(a, b); }
OPERATION vector multiply(vector a, vector b) { return vmulq_f32(a, b); }
OPERATION vector vector_min(vector a, vector b) { return vminq_f32(a, b); }
OPERATION vector vector_max(vector a, vector b) { return vmaxq_f32(a, b); }
OPERATION float reduce_min(vector a) { return vminvq_f32(a); }
OPERATION float reduce_max(vector a) { return vmaxvq_f32(a); }
OPERATION lane_mask less_equal(vector a, vector b) { return vcleq_f32(a, b); }
OPERATION lane_mask less_than(vector a, vector b) { return vcltq_f32(a, b); }
OPERATION lane_mask mask_and(lane_mask a, lane_mask b) { return vandq_u32(a, b); }
OPERATION unsigned mask_bits(lane_mask a) { return vaddvq_u32(vandq_u32(a, (lane_mask){1, 2, 4, 8})); }
OPERATION int_vector to_ints(vector a) { return vcvtq_u32_f32(a); }
OPERATION vector to_floats(int_vector a) { return vcvtq_f32_u32(a); }
OPERATION int_vector load_ints(const uint32_t *from) { return vld1q_u32(from); }
OPERATION void store_ints(uint32_t *to, int_vector a) { vst1q_u32(to, a); }
OPERATION int_vector add_ints(int_vector a, int_vector b) { return vaddq_u32(a, b); }
OPERATION int_vector subtract_ints(int_vector a, int_vector b) { return vsubq_u32(a, b); }
OPERATION int_vector subtract_saturated(int_vector a, uint32_t limit) { return vqsubq_u32(a, vdupq_n_u32(limit)); }
OPERATION int_vector splat_last(int_vector a) { return vdupq_laneq_u32(a, 3); }
OPERATION lane_mask lacks_bits(int_vector a, uint32_t bits) { return vmvnq_u32(vtstq_u32(a, vdupq_n_u32(bits))); }
OPERATION vector blend(lane_mask which, vector yes, vector no) { return vbslq_f32(which, yes, no); }
// clang-format on

OPERATION vector suffix_min_of(vector a) {
    a = vector_min(a, vextq_f32(a, splat(INFINITY), 1));
    return vector_min(a, vextq_f32(a, splat(INFINITY), 2));
}

OPERATION float block_max(const float *from) {
    return reduce_max(vector_max(load(from), load(from + WIDTH)));
}

OPERATION int_vector prefix_sum(int_vector a) {
    a = add_ints(a, vextq_u32(vdupq_n_u32(0), a, 3));
    return add_ints(a, vextq_u32(vdupq_n_u32(0), a, 2));
}

OPERATION void transpose(const bp_box *const each[WIDTH], vector edge[4]) {
    float32x4x2_t even = vzipq_f32(load(&each[0]->min_x), load(&each[2]->min_x));
    float32x4x2_t odd = vzipq_f32(load(&each[1]->min_x), load(&each[3]->min_x));
    for (size_t half = 0; half < 2; half++) {
        edge[2 * half] = vzip1q_f32(even.val[half], odd.val[half]);
        edge[2 * half + 1] = vzip2q_f32(even.val[half], odd.val[half]);
    }
}

#include "kernel_body.h"
#endif
