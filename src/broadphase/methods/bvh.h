/* The hierarchy's state, which bands embeds as its last resort. */
#ifndef BP_BVH_H
#define BP_BVH_H

#include "buffer.h"

typedef struct bp_bvh_state {
    size_t node_count;
    bp_buffer nodes, entries;
} bp_bvh_state;

#endif
