/* The kernel in plain C, with vectors one float wide: the reference for the others. */
#include "kernel_lanes.h"

#define KERNEL_TABLE bp_scalar_kernel
#define KERNEL_TARGET
#define OPERATION static inline

enum { WIDTH = 1 };
typedef float vector;
typedef unsigned truth; /* a yes or no for each lane */

// clang-format off
OPERATION vector splat(float value) { return value; }
OPERATION vector splat_first(vector a) { return a; } /* lane 0 in every lane */
OPERATION vector load(const float *from) { return *from; }
OPERATION void store(float *to, vector a) { *to = a; }
OPERATION void store_truncated(uint32_t *to, vector a) { *to = (uint32_t)(int32_t)a; }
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
// clang-format on

/* Loads WIDTH boxes as a vector each of min x, min y, max x and max y. */
OPERATION void load_boxes(bp_source boxes, vector edge[4]) {
    memcpy(edge, boxes.first, sizeof(bp_box));
}

/* Copies the ids of WIDTH entries. */
OPERATION void copy_ids(uint32_t *to, const bp_entry *entries) {
    *to = entries->id;
}

#include "kernel_body.h"
