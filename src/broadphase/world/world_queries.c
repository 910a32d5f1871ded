/* The method table of a world's detector. A leaf's boxes are copied to columns as it is reached,
 * and from there on the kernels treat it like a leaf of the bands method. */
#include "world_state.h"

bp_columns bp_copy_leaf(const void *world, uint32_t leaf, bp_leaf_copy *copy) {
    const bp_world *self = world;
    const uint32_t first = leaf * BP_LEAF_BOXES;
    bp_columns columns = self->tree.kernel->to_columns(&BP_SLOT(self, boxes, first),
                                                       BP_LEAF(self, counts, leaf), copy);
    columns.id = &BP_SLOT(self, ids, first);
    columns.layers = self->has_filters ? &BP_SLOT(self, layers, first) : NULL;
    return columns;
}

typedef struct region_search {
    const bp_world *world;
    bp_query *query;
} region_search;

static bool query_world_leaf(void *context, uint32_t leaf) {
    const region_search *self = context;
    bp_leaf_copy copy;
    const bp_columns columns = bp_copy_leaf(self->world, leaf, &copy);
    return self->world->tree.kernel->query_leaf(&columns, 0, self->query);
}

static bool search_region(const void *state, bp_query *query) {
    const bp_world *world = state;
    region_search self = {.world = world, .query = query};
    return bp_rtree_search(&world->tree, &query->region, query->mask, query_world_leaf, &self);
}

static const bp_node *node_at(const void *state, uint32_t number) {
    const bp_world *world = state;
    return &bp_node_at(&world->tree, number)->lanes;
}

static bool walk_boxes(const void *state, const bp_box *extent, bp_walk *walk) {
    (void)extent;
    const bp_world *world = state;
    const bp_tree tree = {
        .root = world->tree.root, .node_at = node_at, .copy_leaf = bp_copy_leaf, .world = world};
    return world->tree.kernel->walk(&tree, walk);
}

typedef struct pair_search {
    const bp_world *world;
    uint32_t leaf;
    bp_columns columns;
    bp_join join;
} pair_search;

/* A leaf's boxes that touch the bounds of leaf `other`. These never include a removed box. */
static bp_leaf_subset boxes_near(const bp_world *world, const bp_columns *leaf, uint32_t other) {
    const bp_box *bounds = &BP_LEAF(world, bounds, other);
    const uint64_t touching =
        world->detector->kernel->find_touching(leaf, bp_all_bits(leaf), bounds);
    return (bp_leaf_subset){leaf, touching};
}

static bool pair_with_leaf(void *context, uint32_t other) {
    const pair_search *self = context;
    const bp_world *world = self->world;
    if (other < self->leaf) {
        return true;
    }
    bp_leaf_copy copy = {{0}};
    const bp_columns columns = bp_copy_leaf(world, other, &copy);
    const bp_leaf_subset subset = boxes_near(world, &self->columns, other);
    const bp_leaf_subset other_subset = boxes_near(world, &columns, self->leaf);
    self->join.worker->node_tests += self->columns.count + columns.count;
    if (subset.bits == 0 || other_subset.bits == 0) {
        return true;
    }
    const bool is_same_leaf = other == self->leaf;
    return world->detector->kernel->pair_leaves(&subset, is_same_leaf ? NULL : &other_subset,
                                                &self->join);
}

/* Each leaf is a part, and is paired with itself and with the later leaves that it touches. */
static bool search_pairs(const void *state, size_t part, bp_worker *worker) {
    const bp_world *world = state;
    const uint32_t leaf = (uint32_t)part;
    bp_leaf_copy copy = {{0}};
    pair_search self = {.world = world,
                        .leaf = leaf,
                        .columns = bp_copy_leaf(world, leaf, &copy),
                        .join = {.worker = worker, .order = BP_LOWER_FIRST}};
    uint32_t mask = 0;
    for (uint32_t i = 0; i < self.columns.count; i++) {
        mask |= BP_SLOT(world, masks, leaf * BP_LEAF_BOXES + i);
    }
    if (mask == 0) {
        return true;
    }
    return bp_rtree_search(&world->tree, &BP_LEAF(world, bounds, leaf), mask, pair_with_leaf,
                           &self);
}

/* Counts a leaf's boxes, leaving out the removed ones that still have a slot. */
static size_t count_present_boxes(const bp_world *world, uint32_t leaf) {
    size_t count = 0;
    for (uint32_t i = 0; i < BP_LEAF(world, counts, leaf); i++) {
        const uint32_t id = BP_SLOT(world, ids, leaf * BP_LEAF_BOXES + i);
        if (!(id & BP_REMOVED)) {
            count++;
        }
    }
    return count;
}

static bool list_child(const bp_world *world, uint32_t child, bp_box bounds, uint32_t depth,
                       bp_query *query) {
    if (bp_box_is_empty(&bounds)) {
        return true;
    }
    if (child & BP_IS_LEAF) {
        const size_t load = count_present_boxes(world, child & ~BP_IS_LEAF);
        return bp_trace_cell(query, bounds, load, depth);
    }
    const bp_node *node = node_at(world, child);
    if (!bp_trace_cell(query, bounds, /*load=*/0, depth)) {
        return false;
    }
    for (size_t lane = 0; lane < BP_LANES; lane++) {
        if (!list_child(world, node->children[lane], bp_lane_bounds(node, lane), depth + 1,
                        query)) {
            return false;
        }
    }
    return true;
}

static bool list_cells(const void *state, bp_query *query) {
    const bp_world *world = state;
    return list_child(world, world->tree.root, world->detector->groups[0].extent, 0, query);
}

const bp_method_table bp_world_method = {
    .name = "world",
    .state_size = sizeof(bp_world),
    .search = search_pairs,
    .region = search_region,
    .walk = walk_boxes,
    .cells = list_cells,
};
