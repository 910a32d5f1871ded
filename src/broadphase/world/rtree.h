/* An R-tree over numbered leaves, of which it knows only the bounds and layers. See rtree.c. */
#ifndef BP_RTREE_H
#define BP_RTREE_H

#include "kernel.h"
#include "pages.h"

enum { BP_NODES_PER_PAGE = 64, BP_PLACES_PER_PAGE = 256 };

/* Every node but the root has at least this many children. */
enum { BP_MIN_CHILDREN = 3 };

/* A node has BP_LANES lanes, each of which can hold a child. A child's place is its parent's
 * number * BP_LANES + its lane. */
typedef struct bp_rtree_node {
    bp_node lanes;
    uint32_t used;       /* a bit for each lane that holds a child */
    uint32_t level;      /* 0 if its children are leaves */
    uint32_t place;      /* in its parent; in a free node, the next free node */
    uint32_t padding[5]; /* to a whole number of cache lines */
} bp_rtree_node;

/* Starts zeroed, except for its kernel. */
typedef struct bp_rtree {
    const bp_query_kernel *kernel;
    bp_pages nodes, leaf_places;
    uint32_t root;
    uint32_t node_count; /* including the free ones */
    uint32_t first_free, free_count;
} bp_rtree;

static inline bp_rtree_node *bp_node_at(const bp_rtree *tree, uint32_t number) {
    BP_ASSERT(number < tree->node_count);
    bp_rtree_node *page = bp_page(&tree->nodes, number / BP_NODES_PER_PAGE);
    return &page[number % BP_NODES_PER_PAGE];
}

/* The contents of one lane. */
typedef struct bp_child {
    bp_box bounds;
    uint32_t layers;
    uint32_t number; /* a node's, or BP_IS_LEAF | a leaf's */
} bp_child;

/* Gets the memory for inserting one leaf of this number or less. False if there is none. */
bool bp_rtree_reserve(bp_rtree *tree, bp_memory *memory, uint32_t leaf);

/* Adds a leaf to the parent of leaf `beside`, which is BP_NONE for the first. */
void bp_rtree_insert(bp_rtree *tree, bp_child leaf, uint32_t beside);

/* Stores a child's new bounds and layers in its parent, and makes those above exact again. */
void bp_rtree_update(bp_rtree *tree, bp_child child);

/* Takes a leaf out of the tree. It needs no memory. */
void bp_rtree_remove(bp_rtree *tree, uint32_t leaf);

/* The leaf in which to put a box. The tree must have one. */
uint32_t bp_rtree_choose(const bp_rtree *tree, bp_box box);

/* Calls `visit` for each leaf that touches `box` and has a layer of `mask`. If that returns
 * false, so does the search, at once. */
typedef bool bp_leaf_fn(void *context, uint32_t leaf);
bool bp_rtree_search(const bp_rtree *tree, const bp_box *box, uint32_t mask, bp_leaf_fn *visit,
                     void *context);

/* Plans the split of up to BP_LEAF_BOXES boxes into two compact groups, each of a third or more.
 * Returns a bit for each box of the second group. */
uint64_t bp_plan_split(const bp_box *boxes, size_t count);

#endif
