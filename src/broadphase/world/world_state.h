/* The definition of bp_world. A world has a detector for queries, and is itself stored as the state
 * of that detector's method. Its boxes are kept in leaves of up to 64 nearby boxes, under an
 * R-tree. */
#ifndef BP_WORLD_STATE_H
#define BP_WORLD_STATE_H

#include "detector.h"
#include "rtree.h"

enum {
    BP_LEAVES_PER_PAGE = 16,
    BP_SLOTS_PER_PAGE = BP_LEAVES_PER_PAGE * BP_LEAF_BOXES,
    BP_INDICES_PER_PAGE = 4096,
    BP_INDEX_PAGE_SIZE = BP_INDICES_PER_PAGE * sizeof(uint32_t)
};

/* The flags set in the id of a removed box, so that walks skip it. Such a box keeps its slot until
 * the next step, which needs its old position to find the contacts that ended. Meanwhile its box is
 * BP_EMPTY_BOX, which touches nothing. */
#define BP_REMOVED BP_COPY_FLAGS

/* A box's slot is its leaf's number * BP_LEAF_BOXES + its position in the leaf. Each field has its
 * own array, so that an edit or a query reads few cache lines. */
typedef struct bp_leaf_page {
    /* For each leaf: */
    uint64_t edited[BP_LEAVES_PER_PAGE]; /* a bit for each box edited since the last step */
    bp_box bounds[BP_LEAVES_PER_PAGE];   /* of its boxes, with a margin for them to move in */
    uint32_t counts[BP_LEAVES_PER_PAGE];
    uint32_t next_free[BP_LEAVES_PER_PAGE];
    /* For each slot: */
    bp_box boxes[BP_SLOTS_PER_PAGE];
    uint32_t ids[BP_SLOTS_PER_PAGE];
    uint32_t layers[BP_SLOTS_PER_PAGE], masks[BP_SLOTS_PER_PAGE];
    bp_box last_boxes[BP_SLOTS_PER_PAGE]; /* at the last step; BP_EMPTY_BOX for a new box */
    bp_filter last_filters[BP_SLOTS_PER_PAGE];
} bp_leaf_page;

/* world_copy.c must copy each field that lasts from one call to the next. */
struct bp_world {
    bp_detector *detector;
    bp_rtree tree;
    bp_pages leaves;
    uint32_t leaf_count; /* including the free ones */
    uint32_t first_free, free_count;
    bp_pages slots; /* each index's slot, or BP_NONE */
    size_t box_count;
    /* While this is false, every box has BP_OPEN_FILTER, and the pages' `layers`, `masks` and
     * `last_filters` are not updated. */
    bool has_filters;

    /* For world_step.c. */
    bp_detector *batch;
    bp_buffer batch_boxes, batch_filters, batch_slots;
    bp_buffer edited_leaves, keys, spare_keys, events;
};

static inline bp_leaf_page *bp_page_of_leaf(const bp_world *world, uint32_t leaf) {
    return bp_page(&world->leaves, leaf / BP_LEAVES_PER_PAGE);
}

/* A field of bp_leaf_page, for one leaf or one slot. */
#define BP_LEAF(world, field, leaf)                                                                \
    (bp_page_of_leaf(world, leaf)->field[(leaf) % BP_LEAVES_PER_PAGE])
#define BP_SLOT(world, field, slot)                                                                \
    (bp_page_of_leaf(world, (slot) / BP_LEAF_BOXES)->field[(slot) % BP_SLOTS_PER_PAGE])

/* Where the slot of a box is recorded. The page for its index must exist. */
static inline uint32_t *bp_slot_entry(const bp_world *world, uint32_t index) {
    uint32_t *page = bp_page(&world->slots, index / BP_INDICES_PER_PAGE);
    return &page[index % BP_INDICES_PER_PAGE];
}

/* A slot's bit in the `edited` field of its leaf. */
static inline uint64_t bp_slot_bit(uint32_t slot) {
    return UINT64_C(1) << (slot % BP_LEAF_BOXES);
}

static inline bp_filter bp_filter_in(const bp_world *world, uint32_t slot) {
    return (bp_filter){BP_SLOT(world, layers, slot), BP_SLOT(world, masks, slot)};
}

/* Everything that one slot holds. */
typedef struct bp_item {
    bp_box box, last_box;
    bp_filter filter, last_filter;
    uint32_t id;
    bool edited;
} bp_item;

/* leaves.c: allocates all that one bp_put_item may need. False when memory runs out. */
bool bp_reserve_item(bp_world *world);

/* Puts an item in the leaf that suits it best. */
void bp_put_item(bp_world *world, const bp_item *item);

/* Takes an item out, and moves its leaf's last item into the slot. */
bp_item bp_take_item(bp_world *world, uint32_t slot);

/* Shrinks a leaf's bounds to its boxes and their margin. */
void bp_fit_leaf(bp_world *world, uint32_t leaf);

/* Moves a nearly empty leaf's boxes to other leaves, as far as memory allows, and frees it. */
void bp_merge_leaf_if_small(bp_world *world, uint32_t leaf);

/* Call this before any change. It makes a search that is in progress end with BP_ERROR_UPDATED. It
 * returns false if that search is on several threads, and then nothing may be changed. */
static inline bool bp_begin_change(const bp_world *world) {
    bp_usage *usage = world->detector->usage;
    if (bp_atomic_load(&usage->parallel_searches) > 0) {
        bp_atomic_add(&usage->updates, 1);
        return false;
    }
    /* No other thread is here, and an atomic addition would cost more than most edits. */
    bp_atomic_store(&usage->updates, bp_atomic_load(&usage->updates) + 1);
    return true;
}

/* world.c: updates the box count, extent and other such fields of the world's detector. Call it
 * after the tree has changed. */
void bp_describe_world(const bp_world *world);

/* world_queries.c: what the world's detector does. */
extern const bp_method_table bp_world_method;
bp_columns bp_copy_leaf(const void *world, uint32_t leaf, bp_leaf_copy *copy);

#endif
