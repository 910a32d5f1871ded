/* The kernel for NEON, which every AArch64 processor has. kernel_scalar.c explains the operations.
 */
#include "kernel_lanes.h"

#ifdef BP_HAS_NEON
#include <arm_neon.h>

#define KERNEL_TABLE bp_neon_kernel
#define KERNEL_TARGET
#define OPERATION BP_ALWAYS_INLINE

enum { WIDTH = 4 };
typedef float32x4_t vector;
typedef uint32x4_t truth;

// clang-format off
OPERATION vector splat(float value) { return vdupq_n_f32(value); }
OPERATION vector splat_first(vector a) { return vdupq_laneq_f32(a, 0); }
OPERATION vector load(const float *from) { return vld1q_f32(from); }
OPERATION void store(float *to, vector a) { vst1q_f32(to, a); }
OPERATION void store_truncated(uint32_t *to, vector a) { vst1q_u32(to, vcvtq_u32_f32(a)); }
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
// clang-format on

OPERATION vector least_onwards(vector a) {
    a = lesser(a, vextq_f32(a, splat(INFINITY), 1));
    return lesser(a, vextq_f32(a, splat(INFINITY), 2));
}

OPERATION void load_boxes(bp_source boxes, vector edge[4]) {
    float32x4x2_t even =
        vzipq_f32(load(&bp_source_box(boxes, 0)->min_x), load(&bp_source_box(boxes, 2)->min_x));
    float32x4x2_t odd =
        vzipq_f32(load(&bp_source_box(boxes, 1)->min_x), load(&bp_source_box(boxes, 3)->min_x));
    for (size_t half = 0; half < 2; half++) {
        edge[2 * half] = vzip1q_f32(even.val[half], odd.val[half]);
        edge[2 * half + 1] = vzip2q_f32(even.val[half], odd.val[half]);
    }
}

OPERATION void copy_ids(uint32_t *to, const bp_entry *entries) {
    uint32x4_t ids = {entries[0].id, entries[1].id, entries[2].id, entries[3].id};
    vst1q_u32(to, ids);
}

#include "kernel_body.h"
#endif
