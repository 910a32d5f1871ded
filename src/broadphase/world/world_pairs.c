/* The pair search of a world's detector. A search is divided into parts, which threads can share.
 * In tree mode there is a part for each leaf, and in rebuild mode for each word of slots. */
#include "parallel.h"
#include "world_state.h"

/* ---- Tree mode ---- */

typedef struct leaf_search {
    const bp_world *world;
    uint32_t leaf;
    bp_columns columns;
    bp_join join;
} leaf_search;

/* Like bp_leaf_to_columns, with exact boxes in place of fat ones. */
static bp_columns copy_exact_boxes(const bp_leaves *leaves, uint32_t leaf, bp_leaf_copy *copy) {
    const bp_columns columns = bp_leaf_to_columns(leaves, leaf, copy);
    for (uint64_t bits = bp_header_of(leaves, leaf)->fat; bits; bits &= bits - 1) {
        const uint32_t i = (uint32_t)bp_lowest_bit(bits);
        const bp_box *box = bp_exact_box(leaves, leaf * BP_LEAF_BOXES + i);
        columns.min[i] = box->min_x;
        columns.max[i] = box->max_x;
        columns.min_across[i] = box->min_y;
        columns.max_across[i] = box->max_y;
    }
    return columns;
}

/* A leaf's boxes that touch the bounds of leaf `other`. */
static bp_leaf_subset boxes_near(const bp_world *world, const bp_columns *leaf, uint32_t other) {
    const bp_box *bounds = &bp_header_of(&world->leaves, other)->bounds;
    const uint64_t touching =
        world->detector->kernel->find_touching(leaf, bp_all_bits(leaf), bounds);
    return (bp_leaf_subset){leaf, touching};
}

static bool pair_with_leaf(void *context, uint32_t other) {
    const leaf_search *self = context;
    const bp_world *world = self->world;
    if (other < self->leaf) {
        return true;
    }
    bp_leaf_copy copy = {{0}};
    const bp_columns columns = copy_exact_boxes(&world->leaves, other, &copy);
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

/* The union of the masks of a leaf's boxes. */
static uint32_t mask_of_leaf(const bp_world *world, uint32_t leaf) {
    const uint32_t *slots = &BP_ITEM(&world->leaves, slots, leaf * BP_LEAF_BOXES);
    const uint32_t count = bp_header_of(&world->leaves, leaf)->count;
    uint32_t mask = 0;
    for (uint32_t i = 0; i < count && mask != BP_ALL_LAYERS; i++) {
        mask |= bp_filter_in(&world->slots, slots[i]).mask;
    }
    return mask;
}

/* Pairs a leaf with itself, and with the leaves of higher number that it touches. */
static bool search_from_leaf(const bp_world *world, uint32_t leaf, bp_worker *worker) {
    const bp_leaves *leaves = &world->leaves;
    const uint32_t mask = mask_of_leaf(world, leaf);
    if (mask == 0) {
        return true;
    }
    bp_leaf_copy copy = {{0}};
    leaf_search self = {.world = world,
                        .leaf = leaf,
                        .columns = copy_exact_boxes(leaves, leaf, &copy),
                        .join = {.worker = worker, .order = BP_LOWER_FIRST}};
    return bp_rtree_search(&leaves->tree, &bp_header_of(leaves, leaf)->bounds, mask, pair_with_leaf,
                           &self);
}

/* ---- Rebuild mode ---- */

/* Reports two boxes that are known to collide, which counts as one check. `a` must be less than
 * `b`. */
static bool report_hit(bp_worker *worker, uint32_t a, uint32_t b) {
    if (!bp_may_continue(worker)) {
        return false;
    }
    worker->checks++;
    if (worker->job->search.on_check && !bp_trace(worker, a, b, /*hit=*/true)) {
        return false;
    }
    return bp_report_pair(worker, a, b);
}

/* Reports one part's share of the pairs that the last step found. */
static bool report_kept_pairs(const bp_world *world, uint32_t part, bp_worker *worker) {
    const bp_pair_list *list = &world->kept_pairs;
    const uint64_t *keys = list->buffer.data;
    const uint32_t parts = (uint32_t)world->detector->groups[0].parts;
    const size_t end = bp_share_start(list->count, part + 1, parts);
    for (size_t i = bp_share_start(list->count, part, parts); i < end; i++) {
        const bp_pair pair = bp_pair_of_key(keys[i], list->bits_per_index);
        if (!report_hit(worker, pair.a, pair.b)) {
            return false;
        }
    }
    return true;
}

typedef struct box_search {
    bp_query query; /* first, so that pair_with_box can cast it to this struct */
    bp_worker *worker;
    uint32_t index;
} box_search;

static bool pair_with_box(bp_query *query, const bp_entry *other) {
    const box_search *self = (box_search *)query;
    if (other->id <= self->index) {
        return true;
    }
    return report_hit(self->worker, self->index, other->id);
}

/* Makes a region query for each box of a word. */
static bool search_from_word(const bp_world *world, uint32_t word, bp_worker *worker) {
    const bp_slots *slots = &world->slots;
    for (uint64_t bits = BP_FLAGS(slots, present, word); bits; bits &= bits - 1) {
        const uint32_t slot = bp_first_slot(word, bits);
        box_search search = {.query = {.region = BP_SLOT(slots, boxes, slot),
                                       .mask = bp_filter_in(slots, slot).mask,
                                       .strict = worker->job->strict,
                                       .visit = pair_with_box},
                             .worker = worker,
                             .index = BP_SLOT(slots, indices, slot)};
        if (!bp_world_method.region(world, &search.query)) {
            return false;
        }
    }
    return true;
}

size_t bp_count_world_parts(const bp_world *world) {
    return world->is_rebuilding ? bp_count_words(&world->slots) : world->leaves.count;
}

bool bp_search_world_pairs(const void *state, size_t part, bp_worker *worker) {
    const bp_world *world = state;
    if (!world->is_rebuilding) {
        return search_from_leaf(world, (uint32_t)part, worker);
    }
    if (world->kept_pairs.state == BP_PAIRS_COMPLETE && !world->has_new_edits) {
        return report_kept_pairs(world, (uint32_t)part, worker);
    }
    return search_from_word(world, (uint32_t)part, worker);
}
