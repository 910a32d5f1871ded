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
    size_t boxes_seen;
    bp_box extent;
} world_check;

static inline void see_leaf(world_check *check, uint32_t leaf) {
    require(leaf < check->world->leaf_count, "leaf %u does not exist", leaf);
    require(!check->is_leaf_seen[leaf], "leaf %u is reached twice", leaf);
    check->is_leaf_seen[leaf] = true;
    check->leaves_seen++;
}

static inline void validate_slot(world_check *check, uint32_t slot, bp_child leaf) {
    const bp_world *world = check->world;
    const uint32_t id = BP_SLOT(world, ids, slot);
    const bp_box box = BP_SLOT(world, boxes, slot);
    const bp_box last_box = BP_SLOT(world, last_boxes, slot);
    const bp_filter filter = bp_filter_in(world, slot);
    const bool is_edited = (BP_LEAF(world, edited, slot / BP_LEAF_BOXES) & bp_slot_bit(slot)) != 0;
    if (id & BP_REMOVED) {
        require(bp_box_is_empty(&box), "slot %u is removed but has a box", slot);
        require(bp_box_is_valid(&last_box), "slot %u is removed but has no last box", slot);
        require(is_edited, "slot %u is removed but not marked as edited", slot);
        return;
    }
    check->boxes_seen++;
    require(id < world->detector->count, "box %u is past the detector's count", id);
    require(bp_has_page(&world->slots, id / BP_INDICES_PER_PAGE), "box %u has no slot", id);
    require(*bp_slot_entry(world, id) == slot, "box %u is recorded in another slot", id);
    require(bp_box_is_valid(&box), "box %u is invalid", id);
    require(bp_contains(&leaf.bounds, &box), "box %u is outside its leaf", id);
    require((filter.layers & ~leaf.layers) == 0, "box %u has a layer that its leaf lacks", id);
    if (!world->has_filters) {
        require(bp_same_filter(filter, BP_OPEN_FILTER), "box %u should have no filter", id);
    }
    if (!is_edited) {
        require(boxes_are_equal(box, last_box), "box %u moved but is not marked as edited", id);
        require(bp_same_filter(filter, BP_SLOT(world, last_filters, slot)),
                "box %u has a new filter but is not marked as edited", id);
    }
}

static inline void validate_leaf(void *context, bp_child child) {
    world_check *check = context;
    const bp_world *world = check->world;
    const uint32_t leaf = child.number & ~BP_IS_LEAF;
    see_leaf(check, leaf);
    const uint32_t count = BP_LEAF(world, counts, leaf);
    require(count < BP_LEAF_BOXES, "leaf %u is full", leaf);
    require((BP_LEAF(world, edited, leaf) >> count) == 0, "leaf %u has an edit in an unused slot",
            leaf);
    require(boxes_are_equal(child.bounds, BP_LEAF(world, bounds, leaf)),
            "the tree has the wrong bounds for leaf %u", leaf);
    check->extent = bp_union(check->extent, child.bounds);
    for (uint32_t i = 0; i < count; i++) {
        validate_slot(check, leaf * BP_LEAF_BOXES + i, child);
    }
}

static inline void validate_free_leaves(world_check *check) {
    const bp_world *world = check->world;
    uint32_t leaf = world->first_free;
    for (uint32_t i = 0; i < world->free_count; i++) {
        see_leaf(check, leaf);
        require(BP_LEAF(world, counts, leaf) == 0, "free leaf %u has boxes", leaf);
        require(BP_LEAF(world, edited, leaf) == 0, "free leaf %u has edits", leaf);
        leaf = BP_LEAF(world, next_free, leaf);
    }
}

static inline size_t count_recorded_slots(const bp_world *world) {
    size_t count = 0;
    for (uint32_t index = 0; index < world->detector->count; index++) {
        if (bp_has_page(&world->slots, index / BP_INDICES_PER_PAGE) &&
            *bp_slot_entry(world, index) != BP_NONE) {
            count++;
        }
    }
    return count;
}

static inline void validate_description(const bp_world *world, bp_box extent) {
    const bp_detector *detector = world->detector;
    if (world->box_count == 0) {
        require(detector->group_count == 0, "an empty world's detector has a group");
        return;
    }
    const bp_group *group = &detector->groups[0];
    require(detector->group_count == 1, "the detector does not have one group");
    require(group->count == world->box_count, "the detector has the wrong number of boxes");
    require(boxes_are_equal(group->extent, extent), "the detector has the wrong extent");
    require((detector->find_filter != NULL) == world->has_filters,
            "the detector is wrong about whether there are filters");
    /* An edit that ran out of memory may have added a free leaf, which needs no part. */
    require(group->parts <= world->leaf_count, "the detector has a part with no leaf");
    for (uint32_t leaf = (uint32_t)group->parts; leaf < world->leaf_count; leaf++) {
        require(BP_LEAF(world, counts, leaf) == 0, "no part searches leaf %u", leaf);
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
    const bp_rtree *tree = &world->tree;
    validate_pages(&world->leaves, world->leaf_count, BP_LEAVES_PER_PAGE, sizeof(bp_leaf_page));
    validate_pages(&world->slots, world->detector->count, BP_INDICES_PER_PAGE, BP_INDEX_PAGE_SIZE);
    validate_pages(&tree->nodes, tree->node_count, BP_NODES_PER_PAGE,
                   BP_NODES_PER_PAGE * sizeof(bp_rtree_node));
    validate_pages(&tree->leaf_places, world->leaf_count, BP_PLACES_PER_PAGE,
                   BP_PLACES_PER_PAGE * sizeof(uint32_t));
}

static inline void validate_world(const bp_world *world) {
    world_check check = {.world = world,
                         .is_leaf_seen = allocate(world->leaf_count, sizeof(bool)),
                         .extent = BP_EMPTY_BOX};
    validate_all_pages(world);
    validate_rtree(&world->tree, validate_leaf, &check);
    validate_free_leaves(&check);
    require(check.leaves_seen == world->leaf_count, "a leaf is neither in the tree nor free");
    /* Each box that was seen is recorded in its own slot, so if the counts agree, every box is in
     * exactly one leaf. */
    require(check.boxes_seen == world->box_count, "the leaves hold the wrong number of boxes");
    require(count_recorded_slots(world) == world->box_count, "a box is in no leaf");
    validate_description(world, check.extent);
    free(check.is_leaf_seen);
}

#endif
