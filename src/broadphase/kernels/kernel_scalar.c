/* The kernel in plain C, with vectors one float wide: the reference for the others. */
#include "kernel_lanes.h"

#define KERNEL_TABLE bp_scalar_kernel
#define KERNEL_QUERIES bp_scalar_queries
#define KERNEL_TARGET
#define OPERATION static inline
#define WIDTH 1

typedef float vector;
typedef uint32_t whole; /* a whole number for each lane */
typedef unsigned truth; /* a yes or no for each lane */

// clang-format off
OPERATION vector splat(float value) { return value; }
OPERATION vector splat_first(vector a) { return a; } /* lane 0 in every lane */
OPERATION vector load(const float *from) { return *from; }
OPERATION void store(float *to, vector a) { *to = a; }
OPERATION vector add(vector a, vector b) { return a + b; }
OPERATION vector subtract(vector a, vector b) { return a - b; }
OPERATION vector multiply(vector a, vector b) { return a * b; }
OPERATION vector lesser(vector a, vector b) { return BP_MIN(a, b); }
OPERATION vector greater(vector a, vector b) { return BP_MAX(a, b); }
OPERATION float least_of(vector a) { return a; }       /* over the lanes */
OPERATION float greatest_of(vector a) { return a; }
OPERATION vector least_onwards(vector a) { return a; } /* the least of each lane and all later ones */
OPERATION truth at_most(vector a, vector b) { return a <= b; }
OPERATION truth below(vector a, vector b) { return a < b; }
OPERATION truth both(truth a, truth b) { return a & b; }
OPERATION unsigned bits_of(truth a) { return a; }      /* lane 0 in the lowest bit */
OPERATION whole truncated(vector a) { return (uint32_t)(int32_t)a; }
OPERATION vector as_floats(whole a) { return (float)(int32_t)a; }
OPERATION whole load_whole(const uint32_t *from) { return *from; }
OPERATION void store_whole(uint32_t *to, whole a) { *to = a; }
OPERATION whole add_whole(whole a, whole b) { return a + b; }
OPERATION whole subtract_whole(whole a, whole b) { return a - b; }
OPERATION whole excess(whole a, uint32_t limit) { return (a - limit) & (0U - (a > limit)); } /* how far above it */
OPERATION whole splat_last(whole a) { return a; }
OPERATION whole running_sum(whole a) { return a; }     /* of each lane and all earlier ones */
OPERATION truth lacks_bits(whole a, uint32_t bits) { return !(a & bits); }
OPERATION vector choose(truth which, vector yes, vector no) { return which ? yes : no; }
// clang-format on

/* Of BP_LANES floats. */
OPERATION float greatest_of_block(const float *from) {
    float greatest = from[0];
    for (size_t i = 1; i < BP_LANES; i++) {
        greatest = BP_MAX(greatest, from[i]);
    }
    return greatest;
}

/* Loads WIDTH boxes as a vector each of min x, min y, max x and max y. */
OPERATION void transpose(const bp_box *const each[WIDTH], vector edge[4]) {
    memcpy(edge, each[0], sizeof(bp_box));
}

#include "kernel_body.h"
