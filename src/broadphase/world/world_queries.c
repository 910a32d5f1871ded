/* The method table of a world's detector. A query looks in the tree and, in rebuild mode, in the
 * batch. A leaf's items are copied to columns as it is reached, and from there on the kernels treat
 * it like a leaf of the bands method. */
#include "world_state.h"

typedef struct region_search {
    const bp_world *world;
    bp_query *query;
} region_search;

static bool query_world_leaf(void *context, uint32_t leaf) {
    const region_search *self = context;
    const bp_leaves *leaves = &self->world->leaves;
    bp_query *query = self->query;
    bp_leaf_copy copy;
    const bp_columns columns = bp_leaf_to_columns(leaves, leaf, &copy);
    query->checks += columns.count;
    const uint64_t hits = self->world->detector->kernel->find_touching(
        &columns, bp_all_bits(&columns), &query->region);
    /* A hit needs its exact box if the item is fat, if the query is strict, or if `visit` is to be
     * given the box. Any other hit is reported by its index alone. */
    uint64_t needs_box = bp_header_of(leaves, leaf)->fat;
    if (query->strict || query->visit) {
        needs_box = UINT64_MAX;
    }
    for (uint64_t bits = hits; bits; bits &= bits - 1) {
        const uint32_t i = (uint32_t)bp_lowest_bit(bits);
        const uint32_t layers = columns.layers ? columns.layers[i] : BP_ALL_LAYERS;
        if ((layers & query->mask) == 0) {
            continue;
        }
        bool is_running;
        if (needs_box & bp_place_bit(i)) {
            const bp_entry entry = {.box = *bp_exact_box(leaves, leaf * BP_LEAF_BOXES + i),
                                    .id = columns.id[i]};
            is_running = bp_deliver_if_colliding(query, &entry);
        } else {
            is_running = bp_report_box(query, columns.id[i]);
        }
        if (!is_running) {
            return false;
        }
    }
    return true;
}

static bool search_region(const void *state, bp_query *query) {
    const bp_world *world = state;
    if (world->is_rebuilding && !bp_query_batch(world, query)) {
        return false;
    }
    if (world->leaves.item_count == 0) {
        return true;
    }
    region_search self = {.world = world, .query = query};
    return bp_rtree_search(&world->leaves.tree, &query->region, query->mask, query_world_leaf,
                           &self);
}

static const bp_node *node_at(const void *state, uint32_t number) {
    const bp_leaves *leaves = state;
    return &bp_node_at(&leaves->tree, number)->lanes;
}

static bp_columns copy_leaf(const void *leaves, uint32_t leaf, bp_leaf_copy *copy) {
    return bp_leaf_to_columns(leaves, leaf, copy);
}

static const bp_box *exact_box(const void *leaves, uint32_t leaf, size_t position) {
    return bp_exact_box(leaves, leaf * BP_LEAF_BOXES + (uint32_t)position);
}

static bool walk_boxes(const void *state, const bp_box *extent, bp_walk *walk) {
    (void)extent;
    const bp_world *world = state;
    if (world->is_rebuilding && !bp_walk_batch(world, walk)) {
        return false;
    }
    const bp_leaves *leaves = &world->leaves;
    if (leaves->item_count == 0) {
        return true;
    }
    const bp_tree tree = {.root = leaves->tree.root,
                          .node_at = node_at,
                          .copy_leaf = copy_leaf,
                          .exact_box = exact_box,
                          .world = leaves};
    return leaves->tree.kernel->walk(&tree, walk);
}

static bool list_child(const bp_leaves *leaves, uint32_t child, bp_box bounds, uint32_t depth,
                       bp_query *query) {
    if (bp_box_is_empty(&bounds)) {
        return true;
    }
    if (child & BP_IS_LEAF) {
        const size_t load = bp_header_of(leaves, child & ~BP_IS_LEAF)->count;
        return bp_trace_cell(query, bounds, load, depth);
    }
    const bp_node *node = node_at(leaves, child);
    if (!bp_trace_cell(query, bounds, /*load=*/0, depth)) {
        return false;
    }
    for (size_t lane = 0; lane < BP_LANES; lane++) {
        if (!list_child(leaves, node->children[lane], bp_lane_bounds(node, lane), depth + 1,
                        query)) {
            return false;
        }
    }
    return true;
}

/* The batch is listed as one cell. */
static bool list_cells(const void *state, bp_query *query) {
    const bp_world *world = state;
    const bp_leaves *leaves = &world->leaves;
    const size_t in_batch = world->slots.box_count - leaves->item_count;
    if (in_batch > 0 && !bp_trace_cell(query, world->batch_extent, in_batch, /*depth=*/0)) {
        return false;
    }
    if (leaves->item_count == 0) {
        return true;
    }
    return list_child(leaves, leaves->tree.root, bp_rtree_bounds(&leaves->tree), /*depth=*/0,
                      query);
}

const bp_method_table bp_world_method = {
    .name = "world",
    .state_size = sizeof(bp_world),
    .search = bp_search_world_pairs,
    .region = search_region,
    .walk = walk_boxes,
    .cells = list_cells,
};
