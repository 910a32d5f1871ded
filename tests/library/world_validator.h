/* Checks every invariant of a bp_world, which must hold after any call, even one that failed. It
 * reads the library's private structs but calls none of its functions, so it works with any build.
 */
#ifndef WORLD_VALIDATOR_H
#define WORLD_VALIDATOR_H

#include "rtree_validator.h"
#include "world_state.h"

typedef struct world_check {
    const bp_world *world;
    bool *is_leaf_seen;
    uint32_t leaves_seen;
    size_t items_seen;
} world_check;

static inline void see_leaf(world_check *check, uint32_t leaf) {
    require(leaf < check->world->leaves.count, "leaf %u does not exist", leaf);
    require(!check->is_leaf_seen[leaf], "leaf %u is reached twice", leaf);
    check->is_leaf_seen[leaf] = true;
    check->leaves_seen++;
}

static inline void validate_item(const bp_world *world, uint32_t place, bp_child leaf) {
    const bp_slots *slots = &world->slots;
    const bp_leaves *leaves = &world->leaves;
    const uint32_t slot = BP_ITEM(leaves, slots, place);
    require(slot < slots->count && BP_HAS_FLAG(slots, present, slot), "item %u has no box", place);
    require(bp_is_in_tree(world, slot), "slot %u is in the tree and in the batch", slot);
    require(BP_SLOT(slots, places, slot) == place, "slot %u has the wrong place", slot);
    require(BP_ITEM(leaves, indices, place) == BP_SLOT(slots, indices, slot),
            "item %u has the wrong index", place);
    const uint32_t layers = bp_filter_in(slots, slot).layers;
    require(BP_ITEM(leaves, layers, place) == layers, "item %u has the wrong layers", place);
    require((layers & ~leaf.layers) == 0, "item %u has a layer that its leaf lacks", place);
    const bp_box box = BP_ITEM(leaves, boxes, place);
    require(bp_contains(&leaf.bounds, &box), "item %u is outside its leaf", place);
    const bool is_fat = bp_is_fat_item(leaves, place);
    require(is_fat == BP_HAS_FLAG(slots, fat, slot),
            "item %u and its slot disagree on whether it is fat", place);
    if (!is_fat) {
        require(boxes_are_equal(box, BP_SLOT(slots, boxes, slot)), "item %u is stale", place);
        return;
    }
    require(boxes_are_equal(box, bp_from_integer_box(BP_SLOT(slots, fat_boxes, slot))),
            "item %u is not its slot's fat box", place);
    require(bp_contains(&box, &BP_SLOT(slots, last_boxes, slot)),
            "the fat box of slot %u lacks its last box", slot);
    require(BP_HAS_FLAG(slots, edited_before, slot), "slot %u is fat but at rest", slot);
}

static inline void validate_leaf(void *context, bp_child child) {
    world_check *check = context;
    const uint32_t leaf = child.number & ~BP_IS_LEAF;
    see_leaf(check, leaf);
    const bp_leaf_header *header = bp_header_of(&check->world->leaves, leaf);
    require(header->count < BP_LEAF_BOXES, "leaf %u is full", leaf);
    require((header->fat >> header->count) == 0, "leaf %u has a fat box in an unused place", leaf);
    require(boxes_are_equal(child.bounds, header->bounds),
            "the tree has the wrong bounds for leaf %u", leaf);
    for (uint32_t i = 0; i < header->count; i++) {
        validate_item(check->world, leaf * BP_LEAF_BOXES + i, child);
    }
    check->items_seen += header->count;
}

static inline void validate_leaves(const bp_world *world) {
    const bp_leaves *leaves = &world->leaves;
    world_check check = {.world = world, .is_leaf_seen = allocate(leaves->count, sizeof(bool))};
    validate_rtree(&leaves->tree, validate_leaf, &check);
    uint32_t leaf = leaves->first_free;
    for (uint32_t i = 0; i < leaves->free_count; i++) {
        see_leaf(&check, leaf);
        require(bp_header_of(leaves, leaf)->count == 0, "free leaf %u has boxes", leaf);
        leaf = bp_header_of(leaves, leaf)->next_free;
    }
    require(check.leaves_seen == leaves->count, "a leaf is neither in the tree nor free");
    require(check.items_seen == leaves->item_count, "the leaves hold the wrong number of items");
    free(check.is_leaf_seen);
}

static inline void validate_present_slot(const bp_world *world, uint32_t slot) {
    const bp_slots *slots = &world->slots;
    const uint32_t index = BP_SLOT(slots, indices, slot);
    const bp_box box = BP_SLOT(slots, boxes, slot);
    require(index < world->detector->count, "box %u is past the detector's count", index);
    require(bp_slot_of(slots, index) == slot, "box %u is recorded in another slot", index);
    require(bp_box_is_valid(&box), "box %u is invalid", index);
    require(bp_contains(&world->detector->groups[0].extent, &box), "box %u is outside the extent",
            index);
    if (BP_HAS_FLAG(slots, fat, slot)) {
        const bp_box fat = bp_from_integer_box(BP_SLOT(slots, fat_boxes, slot));
        require(bp_box_is_valid(&fat) && bp_contains(&fat, &box), "box %u has a bad fat box",
                index);
    }
    if (!BP_HAS_FLAG(slots, edited, slot)) {
        require(!BP_HAS_FLAG(slots, escaped, slot), "box %u has escaped with no edit", index);
        require(boxes_are_equal(box, BP_SLOT(slots, last_boxes, slot)),
                "box %u moved but is not marked as edited", index);
        require(bp_same_filter(bp_filter_in(slots, slot), bp_last_filter_in(slots, slot)),
                "box %u has a new filter but is not marked as edited", index);
    }
}

static inline void validate_slots(const bp_world *world) {
    const bp_slots *slots = &world->slots;
    size_t present = 0;
    size_t removed = 0;
    size_t in_tree = 0;
    for (uint32_t slot = 0; slot < slots->count; slot++) {
        if (BP_HAS_FLAG(slots, present, slot)) {
            validate_present_slot(world, slot);
            present++;
            in_tree += bp_is_in_tree(world, slot);
        } else if (BP_HAS_FLAG(slots, edited, slot)) {
            require(bp_box_is_empty(&BP_SLOT(slots, boxes, slot)), "slot %u keeps its box", slot);
            require(bp_box_is_valid(&BP_SLOT(slots, last_boxes, slot)),
                    "slot %u is removed but has no last box", slot);
            removed++;
        }
    }
    uint32_t slot = slots->first_free;
    for (uint32_t i = 0; i < slots->free_count; i++) {
        require(slot < slots->count && !BP_HAS_FLAG(slots, present, slot) &&
                    !BP_HAS_FLAG(slots, edited, slot),
                "free slot %u is in use", slot);
        slot = BP_SLOT(slots, places, slot);
    }
    size_t recorded = 0;
    for (uint32_t index = 0; index < world->detector->count; index++) {
        recorded += bp_slot_of(slots, index) != BP_NONE;
    }
    require(present == slots->box_count && recorded == present, "the count of boxes is wrong");
    require(present + removed + slots->free_count == slots->count, "a slot has been lost");
    /* Each item is at its own slot's place, so if the counts agree, no box lacks an item. */
    require(in_tree == world->leaves.item_count, "a box is in no leaf");
}

static inline void validate_description(const bp_world *world) {
    const bp_detector *detector = world->detector;
    if (world->slots.box_count == 0) {
        require(detector->group_count == 0, "an empty world's detector has a group");
        return;
    }
    const bp_group *group = &detector->groups[0];
    require(detector->group_count == 1, "the detector does not have one group");
    require(group->count == world->slots.box_count, "the detector has the wrong number of boxes");
    require((detector->find_filter != NULL) == bp_has_filters(&world->slots),
            "the detector is wrong about whether there are filters");
    if (world->is_rebuilding) {
        /* An edit that ran out of memory may have added a word of free slots. */
        require(group->parts <= bp_count_words(&world->slots), "a part has no word");
        for (uint32_t word = (uint32_t)group->parts; word < bp_count_words(&world->slots); word++) {
            require(BP_FLAGS(&world->slots, present, word) == 0, "no part searches word %u", word);
        }
        return;
    }
    /* An edit that ran out of memory may have added a free leaf, which needs no part. */
    require(group->parts <= world->leaves.count, "the detector has a part with no leaf");
    for (uint32_t leaf = (uint32_t)group->parts; leaf < world->leaves.count; leaf++) {
        require(bp_header_of(&world->leaves, leaf)->count == 0, "no part searches leaf %u", leaf);
    }
}

static inline bool has_every_bit_set(const void *memory, size_t size) {
    const unsigned char *bytes = memory;
    return bytes[0] == 0xFF && memcmp(bytes, bytes + 1, size - 1) == 0;
}

/* Every item is on a page that is in use, and the spare pages are blank. */
static inline void validate_pages(const bp_pages *pages, size_t items, size_t items_per_page,
                                  size_t size) {
    require(pages->used <= pages->count, "a page that is in use does not exist");
    require(items <= pages->used * items_per_page, "an item is on a spare page");
    for (size_t number = pages->used; number < pages->count; number++) {
        if (bp_has_page(pages, number)) {
            require(has_every_bit_set(bp_page(pages, number), size), "spare page %zu is not blank",
                    number);
        }
    }
}

static inline void validate_all_pages(const bp_world *world) {
    const bp_slots *slots = &world->slots;
    const bp_leaves *leaves = &world->leaves;
    const bp_rtree *tree = &leaves->tree;
    validate_pages(&slots->pages, slots->count, BP_SLOTS_PER_PAGE, sizeof(bp_slot_page));
    validate_pages(&slots->filter_pages, 0, BP_SLOTS_PER_PAGE, sizeof(bp_filter_page));
    validate_pages(&slots->by_index, world->detector->count, BP_INDICES_PER_PAGE,
                   BP_INDEX_PAGE_SIZE);
    validate_pages(&leaves->pages, leaves->count, BP_LEAVES_PER_PAGE, sizeof(bp_leaf_page));
    validate_pages(&tree->nodes, tree->node_count, BP_NODES_PER_PAGE,
                   BP_NODES_PER_PAGE * sizeof(bp_rtree_node));
    validate_pages(&tree->leaf_places, leaves->count, BP_PLACES_PER_PAGE,
                   BP_PLACES_PER_PAGE * sizeof(uint32_t));
}

static inline void validate_world(const bp_world *world) {
    validate_all_pages(world);
    validate_slots(world);
    validate_leaves(world);
    validate_description(world);
}

#endif
