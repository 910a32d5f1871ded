/* The kernel in plain C, with vectors one float wide: the reference for the others. */
#include "kernel_lanes.h"

#define KERNEL_TABLE bp_scalar_kernel
#define KERNEL_QUERIES bp_scalar_queries
/* Beside a SIMD kernel, a game's copy of this one is seldom run, so it is compiled for size. */
#if defined(BP_SINGLE_FILE) && defined(__GNUC__) &&                                                \
    (defined(BP_HAS_SSE2) || defined(BP_HAS_NEON) || defined(BP_HAS_WASM))
#define KERNEL_TARGET __attribute__((cold))
#else
#define KERNEL_TARGET
#endif
#define OPERATION static inline
#define WIDTH 1

typedef float vector;
typedef uint32_t int_vector; /* an integer for each lane */
typedef unsigned lane_mask;  /* true or false for each lane */

// clang-format off
OPERATION vector splat(float value) { return value; }
OPERATION vector splat_first(vector a) { return a; } /* lane 0 in every lane */
OPERATION vector load(const float *from) { return *from; }
OPERATION void store(float *to, vector a) { *to = a; }
OPERATION vector add(vector a, vector b) { return a + b; }
OPERATION vector subtract(vector a, vector b) { return a - b; }
OPERATION vector multiply(vector a, vector b) { return a * b; }
OPERATION vector vector_min(vector a, vector b) { return BP_MIN(a, b); }
OPERATION vector vector_max(vector a, vector b) { return BP_MAX(a, b); }
OPERATION float reduce_min(vector a) { return a; }       /* over the lanes */
OPERATION float reduce_max(vector a) { return a; }
OPERATION vector suffix_min_of(vector a) { return a; } /* the min of each lane and all later ones */
OPERATION lane_mask less_equal(vector a, vector b) { return a <= b; }
OPERATION lane_mask less_than(vector a, vector b) { return a < b; }
OPERATION lane_mask mask_and(lane_mask a, lane_mask b) { return a & b; }
OPERATION unsigned mask_bits(lane_mask a) { return a; }      /* lane 0 in the lowest bit */
OPERATION int_vector to_ints(vector a) { return (uint32_t)(int32_t)a; }
OPERATION vector to_floats(int_vector a) { return (float)(int32_t)a; }
OPERATION int_vector load_ints(const uint32_t *from) { return *from; }
OPERATION void store_ints(uint32_t *to, int_vector a) { *to = a; }
OPERATION int_vector add_ints(int_vector a, int_vector b) { return a + b; }
OPERATION int_vector subtract_ints(int_vector a, int_vector b) { return a - b; }
OPERATION int_vector subtract_saturated(int_vector a, uint32_t limit) { return (a - limit) & (0U - (a > limit)); } /* a - limit, or 0 */
OPERATION int_vector splat_last(int_vector a) { return a; }
OPERATION int_vector prefix_sum(int_vector a) { return a; }     /* of each lane and all earlier ones */
OPERATION lane_mask lacks_bits(int_vector a, uint32_t bits) { return !(a & bits); }
OPERATION vector blend(lane_mask which, vector yes, vector no) { return which ? yes : no; }
// clang-format on

/* The largest of BP_LANES floats. */
OPERATION float block_max(const float *from) {
    float largest = from[0];
    for (size_t i = 1; i < BP_LANES; i++) {
        largest = BP_MAX(largest, from[i]);
    }
    return largest;
}

/* Loads WIDTH boxes as a vector each of min x, min y, max x and max y. */
OPERATION void transpose(const bp_box *const each[WIDTH], vector edge[4]) {
    memcpy(edge, each[0], sizeof(bp_box));
}

#include "kernel_body.h"
