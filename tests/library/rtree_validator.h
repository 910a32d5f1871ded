/* Checks every invariant of the R-tree of src/broadphase/world/rtree.c. */
#ifndef RTREE_VALIDATOR_H
#define RTREE_VALIDATOR_H

#include "numbers.h"
#include "rtree.h"
#include "testing.h"

/* Receives each leaf of the tree, as its parent describes it. */
typedef void leaf_check_fn(void *context, bp_child leaf);

typedef struct rtree_check {
    const bp_rtree *tree;
    bool *is_node_seen;
    uint32_t nodes_seen;
    leaf_check_fn *check_leaf;
    void *context;
} rtree_check;

static inline bool boxes_are_equal(bp_box a, bp_box b) {
    return a.min_x == b.min_x && a.min_y == b.min_y && a.max_x == b.max_x && a.max_y == b.max_y;
}

static inline const bp_rtree_node *see_node(rtree_check *check, uint32_t number) {
    require(number < check->tree->node_count, "node %u does not exist", number);
    require(!check->is_node_seen[number], "node %u is reached twice", number);
    check->is_node_seen[number] = true;
    check->nodes_seen++;
    return bp_node_at(check->tree, number);
}

static inline void validate_leaf_lane(const rtree_check *check, bp_child child, uint32_t place) {
    require(child.number & BP_IS_LEAF, "place %u is on level 0 but holds no leaf", place);
    const uint32_t leaf = child.number & ~BP_IS_LEAF;
    const size_t page = leaf / BP_PLACES_PER_PAGE;
    require(bp_has_page(&check->tree->leaf_places, page), "leaf %u has no place", leaf);
    const uint32_t *places = bp_page(&check->tree->leaf_places, page);
    require(places[leaf % BP_PLACES_PER_PAGE] == place, "leaf %u has the wrong place", leaf);
    check->check_leaf(check->context, child);
}

static inline void validate_node_lane(const bp_rtree_node *node, bp_child child, uint32_t place,
                                      uint32_t level) {
    require(node->place == place, "node %u has the wrong place", child.number);
    require(node->level == level, "node %u is on the wrong level", child.number);
    require(bp_count_bits(node->used) >= BP_MIN_CHILDREN, "node %u has too few children",
            child.number);
    require(boxes_are_equal(child.bounds, bp_node_bounds(&node->lanes)),
            "the bounds of node %u are not those of its children", child.number);
    require(child.layers == bp_node_layers(&node->lanes),
            "the layers of node %u are not those of its children", child.number);
}

static inline void validate_subtree(rtree_check *check, uint32_t number) {
    const bp_rtree_node *node = bp_node_at(check->tree, number);
    require(node->used < (1U << BP_LANES), "node %u uses a lane that it does not have", number);
    for (uint32_t lane = 0; lane < BP_LANES; lane++) {
        const uint32_t place = number * BP_LANES + lane;
        const bp_child child = {.bounds = bp_lane_bounds(&node->lanes, lane),
                                .layers = node->lanes.layers[lane],
                                .number = node->lanes.children[lane]};
        if (!(node->used & (1U << lane))) {
            require(boxes_are_equal(child.bounds, BP_EMPTY_BOX) && child.layers == 0,
                    "place %u is unused but not empty", place);
        } else if (node->level == 0) {
            validate_leaf_lane(check, child, place);
        } else {
            const bp_rtree_node *below = see_node(check, child.number);
            validate_node_lane(below, child, place, node->level - 1);
            validate_subtree(check, child.number);
        }
    }
}

static inline void validate_rtree(const bp_rtree *tree, leaf_check_fn *check_leaf, void *context) {
    if (tree->node_count == 0) {
        require(tree->free_count == 0, "a tree with no nodes has free ones");
        return;
    }
    rtree_check check = {.tree = tree,
                         .is_node_seen = allocate(tree->node_count, sizeof(bool)),
                         .check_leaf = check_leaf,
                         .context = context};
    const bp_rtree_node *root = see_node(&check, tree->root);
    require(root->level < BP_MAX_LEVELS, "the tree is too deep");
    if (root->level > 0) {
        require(bp_count_bits(root->used) >= 2, "the root has fewer than two nodes under it");
    }
    validate_subtree(&check, tree->root);

    uint32_t next_free = tree->first_free;
    for (uint32_t i = 0; i < tree->free_count; i++) {
        next_free = see_node(&check, next_free)->place;
    }
    require(check.nodes_seen == tree->node_count, "a node is neither in the tree nor free");
    free(check.is_node_seen);
}

#endif
