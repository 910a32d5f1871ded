/* The kernel for NEON, which every AArch64 processor has. kernel_scalar.c explains the operations.
 */
#include "kernel_lanes.h"

#ifdef BP_HAS_NEON
#include <arm_neon.h>

#define KERNEL_TABLE bp_neon_kernel
#define KERNEL_QUERIES bp_neon_queries
#define KERNEL_TARGET
#define OPERATION BP_ALWAYS_INLINE
#define WIDTH 4

typedef float32x4_t vector;
typedef uint32x4_t whole;
typedef uint32x4_t truth;

// clang-format off
OPERATION vector splat(float value) { return vdupq_n_f32(value); }
OPERATION vector splat_first(vector a) { return vdupq_laneq_f32(a, 0); }
OPERATION vector load(const float *from) { return vld1q_f32(from); }
OPERATION void store(float *to, vector a) { vst1q_f32(to, a); }
OPERATION vector add(vector a, vector b) { return vaddq_f32(a, b); }
OPERATION vector subtract(vector a, vector b) { return vsubq_f32(a, b); }
OPERATION vector multiply(vector a, vector b) { return vmulq_f32(a, b); }
OPERATION vector lesser(vector a, vector b) { return vminq_f32(a, b); }
OPERATION vector greater(vector a, vector b) { return vmaxq_f32(a, b); }
OPERATION float least_of(vector a) { return vminvq_f32(a); }
OPERATION float greatest_of(vector a) { return vmaxvq_f32(a); }
OPERATION truth at_most(vector a, vector b) { return vcleq_f32(a, b); }
OPERATION truth below(vector a, vector b) { return vcltq_f32(a, b); }
OPERATION truth both(truth a, truth b) { return vandq_u32(a, b); }
OPERATION unsigned bits_of(truth a) { return vaddvq_u32(vandq_u32(a, (truth){1, 2, 4, 8})); }
OPERATION whole truncated(vector a) { return vcvtq_u32_f32(a); }
OPERATION vector as_floats(whole a) { return vcvtq_f32_u32(a); }
OPERATION whole load_whole(const uint32_t *from) { return vld1q_u32(from); }
OPERATION void store_whole(uint32_t *to, whole a) { vst1q_u32(to, a); }
OPERATION whole add_whole(whole a, whole b) { return vaddq_u32(a, b); }
OPERATION whole subtract_whole(whole a, whole b) { return vsubq_u32(a, b); }
OPERATION whole excess(whole a, uint32_t limit) { return vqsubq_u32(a, vdupq_n_u32(limit)); }
OPERATION whole splat_last(whole a) { return vdupq_laneq_u32(a, 3); }
OPERATION truth lacks_bits(whole a, uint32_t bits) { return vmvnq_u32(vtstq_u32(a, vdupq_n_u32(bits))); }
OPERATION vector choose(truth which, vector yes, vector no) { return vbslq_f32(which, yes, no); }
// clang-format on

OPERATION vector least_onwards(vector a) {
    a = lesser(a, vextq_f32(a, splat(INFINITY), 1));
    return lesser(a, vextq_f32(a, splat(INFINITY), 2));
}

OPERATION float greatest_of_block(const float *from) {
    return greatest_of(greater(load(from), load(from + WIDTH)));
}

OPERATION whole running_sum(whole a) {
    a = add_whole(a, vextq_u32(vdupq_n_u32(0), a, 3));
    return add_whole(a, vextq_u32(vdupq_n_u32(0), a, 2));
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
