/* An R-tree whose leaves are stored by the caller. The tree knows only each leaf's number, bounds
 * and layers. See rtree.c. */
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
    uint32_t used;  /* a bit for each lane that holds a child */
    uint32_t level; /* 0 if its children are leaves */
    /* This node's place in its parent. In a free node, it is the number of the next free node. */
    uint32_t place;
    uint32_t padding[5]; /* to a whole number of cache lines */
} bp_rtree_node;

/* Starts zeroed, except for its kernel. */
typedef struct bp_rtree {
    const bp_query_kernel *kernel;
    bp_pages nodes;
    bp_pages leaf_places; /* each leaf's place in its parent */
    uint32_t root;
    uint32_t node_count; /* including the free ones */
    uint32_t first_free, free_count;
} bp_rtree;

static inline bp_rtree_node *bp_node_at(const bp_rtree *tree, uint32_t number) {
    BP_ASSERT(number < tree->node_count);
    bp_rtree_node *page = bp_page(&tree->nodes, number / BP_NODES_PER_PAGE);
    return &page[number % BP_NODES_PER_PAGE];
}

/* The tree must have at least one leaf. */
static inline bp_box bp_rtree_bounds(const bp_rtree *tree) {
    return bp_node_bounds(&bp_node_at(tree, tree->root)->lanes);
}

/* Empties the tree, and keeps its memory. */
static inline void bp_rtree_clear(bp_rtree *tree) {
    tree->node_count = 0;
    tree->free_count = 0;
}

/* The contents of one lane. */
typedef struct bp_child {
    bp_box bounds;
    uint32_t layers;
    uint32_t number; /* a node's number, or a leaf's number with BP_IS_LEAF set */
} bp_child;

/* Allocates all that one bp_rtree_insert may need, to insert the leaf with this number or with one
 * that was passed here before. False when memory runs out. */
bool bp_rtree_reserve(bp_rtree *tree, bp_memory *memory, uint32_t leaf);

/* Allocates all that bp_rtree_copy needs. False when memory runs out. */
bool bp_rtree_reserve_copy(bp_rtree *to, bp_memory *memory, const bp_rtree *from);

/* Gives `to` the nodes of `from`. `to` keeps its own kernel. */
void bp_rtree_copy(bp_rtree *to, const bp_rtree *from);

/* Adds a leaf as a sibling of the leaf `beside`. Pass BP_NONE if the tree is empty. */
void bp_rtree_insert(bp_rtree *tree, bp_child leaf, uint32_t beside);

/* Stores a child's new bounds and layers in its parent, and refits the nodes above. */
void bp_rtree_update(bp_rtree *tree, bp_child child);

/* Takes a leaf out of the tree. It needs no memory. */
void bp_rtree_remove(bp_rtree *tree, uint32_t leaf);

/* Returns the number of the best leaf to put a box in. The tree must have at least one leaf. */
uint32_t bp_rtree_choose(const bp_rtree *tree, bp_box box);

typedef bool bp_leaf_fn(void *context, uint32_t leaf);

/* Calls `visit` for each leaf that touches `box` and has a layer of `mask`. If `visit` returns
 * false, the search stops and returns false. */
bool bp_rtree_search(const bp_rtree *tree, const bp_box *box, uint32_t mask, bp_leaf_fn *visit,
                     void *context);

/* Plans how to split from 3 to BP_LEAF_BOXES boxes into two compact groups, each with at least a
 * third of them, rounded down. Bit i of the result is set if box i goes in the second group. */
uint64_t bp_plan_split(const bp_box *boxes, size_t count);

#endif
