/* Creating a world, and editing and reading its boxes. A box that is set inside its fat box, with
 * the same filter, is only stored and flagged as edited. After any other edit the box has escaped,
 * and the tree is updated at once. */
#include "world_state.h"

/* A box with no fat box may get one in only one step out of this many. So when many boxes start to
 * move together, that work is spread over several steps. */
enum { FAT_BOX_PERIOD = 3 };

bp_status bp_create_world(const bp_options *options, bp_world **world) {
    if (!world) {
        return BP_ERROR_ARGUMENT;
    }
    *world = NULL;
    bp_detector *batch;
    bp_detector *detector;
    bp_status status = bp_create(options, &batch);
    if (status == BP_OK) {
        status = bp_create_detector(&batch->options, batch->kernel, &bp_world_method, &detector);
    }
    if (status != BP_OK) {
        bp_destroy(batch);
        return status;
    }
    /* A step allocates in the batch's callbacks, which worker threads must not do. */
    batch->options.threads = 1;
    detector->memory.bytes += bp_memory_used(batch);
    bp_world *created = (bp_world *)detector->state;
    *created = (bp_world){.detector = detector,
                          .leaves = {.slots = &created->slots,
                                     .memory = &detector->memory,
                                     .tree.kernel = detector->kernel->queries},
                          .batch = batch};
    detector->groups[0] = (bp_group){.state = created, .filter = BP_OPEN_FILTER};
    *world = created;
    return BP_OK;
}

void bp_destroy_world(bp_world *world) {
    if (world) {
        bp_destroy(world->batch);
        bp_destroy(world->detector);
    }
}

const bp_detector *bp_world_detector(const bp_world *world) {
    return world ? world->detector : NULL;
}

static bp_filter find_filter(const void *state, uint32_t index) {
    const bp_world *world = state;
    const uint32_t slot = bp_slot_of(&world->slots, index);
    BP_ASSERT(slot != BP_NONE);
    return bp_filter_in(&world->slots, slot);
}

void bp_describe_world(const bp_world *world) {
    bp_detector *detector = world->detector;
    bp_group *group = &detector->groups[0];
    detector->group_count = world->slots.box_count > 0 ? 1 : 0;
    detector->find_filter = bp_has_filters(&world->slots) ? find_filter : NULL;
    group->count = world->slots.box_count;
    group->parts = bp_count_world_parts(world);
    group->extent = world->is_rebuilding ? world->batch_extent : BP_EMPTY_BOX;
    if (world->leaves.item_count > 0) {
        group->extent = bp_union(group->extent, bp_rtree_bounds(&world->leaves.tree));
    }
}

/* Only a box that was also edited for the last step is likely to go on moving. */
static bool may_get_fat_box(const bp_world *world, uint32_t slot) {
    const bp_slots *slots = &world->slots;
    if (world->is_rebuilding || !BP_HAS_FLAG(slots, edited_before, slot)) {
        return false;
    }
    const bool has_turn = (slot + world->step_count) % FAT_BOX_PERIOD == 0;
    return has_turn || BP_HAS_FLAG(slots, fat, slot);
}

/* Replaces an item's box with a fat box, if that is likely to save time. */
static void fatten_if_moving(const bp_world *world, bp_item *item) {
    if (!may_get_fat_box(world, item->slot)) {
        return;
    }
    const bp_box *before = &BP_SLOT(&world->slots, last_boxes, item->slot);
    const float frames = bp_fat_frames(before, &item->box);
    if (frames == 0) {
        return;
    }
    /* From 9/16 to 16/16, by slot, so that boxes that start together do not escape together. */
    const float share = (float)(9 + item->slot % 8) / 16;
    const bp_box fat = bp_fat_box_on_path(before, &item->box, frames * share);
    if (bp_box_is_finite(&fat)) {
        item->box = fat;
        item->is_fat = true;
    }
}

/* Records an edit in the slot of `item`, which is already in the tree. `box` is the exact box. */
static void store_escaped_box(const bp_slots *slots, const bp_item *item, bp_box box) {
    const uint32_t slot = item->slot;
    BP_SLOT(slots, boxes, slot) = box;
    BP_SET_FLAG(slots, edited, slot);
    BP_SET_FLAG(slots, escaped, slot);
    if (item->is_fat) {
        BP_SLOT(slots, fat_boxes, slot) = bp_to_integer_box(item->box);
        BP_SET_FLAG(slots, fat, slot);
    } else {
        BP_CLEAR_FLAG(slots, fat, slot);
    }
}

/* False when memory runs out. */
static bool reserve_edit(bp_world *world, uint32_t slot, bp_filter filter) {
    if (!bp_reserve_item(&world->leaves)) {
        return false;
    }
    return bp_reserve_filter(&world->slots, bp_world_memory(world), slot, filter);
}

/* add_box and change_box allocate before they change anything, so a failure leaves the world as it
 * was. They return false when memory runs out. */
static bool add_box(bp_world *world, uint32_t index, bp_box box, bp_filter filter) {
    bp_slots *slots = &world->slots;
    const uint32_t slot = bp_reserve_slot(slots, bp_world_memory(world), index);
    if (slot == BP_NONE || !reserve_edit(world, slot, filter)) {
        return false;
    }
    bp_take_slot(slots, index);
    world->detector->count = BP_MAX(world->detector->count, (size_t)index + 1);
    const bp_item item = {.box = box, .slot = slot, .index = index, .layers = filter.layers};
    bp_put_item(&world->leaves, &item);
    store_escaped_box(slots, &item, box);
    bp_store_filter(slots, slot, filter);
    bp_describe_world(world);
    return true;
}

static bool change_box(bp_world *world, uint32_t index, bp_box box, bp_filter filter) {
    bp_slots *slots = &world->slots;
    bp_leaves *leaves = &world->leaves;
    const uint32_t slot = *bp_slot_entry(slots, index);
    bp_item item = {.box = box, .slot = slot, .index = index, .layers = filter.layers};
    fatten_if_moving(world, &item);
    const bool is_in_tree = bp_is_in_tree(world, slot);
    if (is_in_tree && bp_same_filter(filter, bp_filter_in(slots, slot))) {
        const uint32_t place = BP_SLOT(slots, places, slot);
        if (bp_fits_leaf(leaves, place, &item.box)) {
            bp_replace_box(leaves, place, item.box, item.is_fat);
            store_escaped_box(slots, &item, box);
            return true;
        }
    }
    if (!reserve_edit(world, slot, filter)) {
        return false;
    }
    if (is_in_tree) {
        bp_move_item(leaves, &item);
    } else {
        bp_put_item(leaves, &item);
    }
    store_escaped_box(slots, &item, box);
    bp_store_filter(slots, slot, filter);
    bp_describe_world(world);
    return true;
}

static bp_status set_escaped_box(bp_world *world, uint32_t index, bp_box box, bp_filter filter) {
    if (!bp_box_is_valid(&box)) {
        return bp_report_bad_box(world->detector, index, &box);
    }
    bool is_done;
    if (bp_slot_of(&world->slots, index) == BP_NONE) {
        is_done = add_box(world, index, box, filter);
    } else {
        is_done = change_box(world, index, box, filter);
    }
    return is_done ? BP_OK : BP_ERROR_MEMORY;
}

/* This is not inlined, so that the common path through bp_set_box stays short. */
BP_NEVER_INLINE bp_status set_in_default_fp_mode(bp_world *world, uint32_t index, bp_box box,
                                                 const bp_filter *filter) {
    const bp_fp_mode caller_mode = bp_reset_fp_mode();
    const bp_status status = set_escaped_box(world, index, box, filter ? *filter : BP_OPEN_FILTER);
    bp_restore_fp_mode(caller_mode);
    return status;
}

/* A NULL `filter` means BP_OPEN_FILTER. */
static inline bool has_same_filter(const bp_slots *slots, uint32_t slot, const bp_filter *filter) {
    if (!filter && !bp_has_filters(slots)) {
        return true;
    }
    return bp_same_filter(bp_filter_in(slots, slot), filter ? *filter : BP_OPEN_FILTER);
}

bp_status bp_set_box(bp_world *world, uint32_t index, bp_box box, const bp_filter *filter) {
    if (!world || index >= BP_MAX_BOXES) {
        return BP_ERROR_ARGUMENT;
    }
    if (!bp_begin_change(world)) {
        return BP_ERROR_UPDATED;
    }
    world->detector->bad_box = BP_NONE;
    world->detector->error[0] = '\0';
    world->has_new_edits = true;
    const uint32_t slot = bp_slot_of(&world->slots, index);
    if (slot == BP_NONE || !has_same_filter(&world->slots, slot, filter)) {
        return set_in_default_fp_mode(world, index, box, filter);
    }
    bp_slot_page *page = bp_page_of_slot(&world->slots, slot);
    const uint32_t i = slot % BP_SLOTS_PER_PAGE;
    const uint32_t word = i / BP_SLOTS_PER_WORD;
    const bool has_fat_box = (page->fat[word] & bp_slot_bit(slot)) != 0;
    if (!has_fat_box || !bp_store_if_inside(&page->fat_boxes[i], box, &page->boxes[i])) {
        BP_PREFETCH(&page->places[i]);
        BP_PREFETCH(&page->boxes[i]);
        BP_PREFETCH(&page->last_boxes[i]);
        return set_in_default_fp_mode(world, index, box, filter);
    }
    page->edited[word] |= bp_slot_bit(slot);
    return BP_OK;
}

bp_status bp_remove_box(bp_world *world, uint32_t index) {
    if (!world) {
        return BP_ERROR_ARGUMENT;
    }
    const uint32_t slot = bp_slot_of(&world->slots, index);
    if (slot == BP_NONE) {
        return BP_ERROR_ARGUMENT;
    }
    if (!bp_begin_change(world)) {
        return BP_ERROR_UPDATED;
    }
    const bp_fp_mode caller_mode = bp_reset_fp_mode();
    world->has_new_edits = true;
    if (bp_is_in_tree(world, slot)) {
        bp_remove_item(&world->leaves, slot);
    }
    bp_remove_from_slot(&world->slots, slot);
    bp_describe_world(world);
    bp_restore_fp_mode(caller_mode);
    return BP_OK;
}

/* How far the min corner of a slot's box has gone since the last step. */
static bp_point motion_of(const bp_world *world, uint32_t slot) {
    const bp_box *now = &BP_SLOT(&world->slots, boxes, slot);
    const bp_box *before = &BP_SLOT(&world->slots, last_boxes, slot);
    if (bp_box_is_empty(before)) {
        return (bp_point){0, 0};
    }
    return (bp_point){bp_to_float((double)now->min_x - (double)before->min_x),
                      bp_to_float((double)now->min_y - (double)before->min_y)};
}

bool bp_get_box(const bp_world *world, uint32_t index, bp_box *box, bp_filter *filter,
                bp_point *moved) {
    if (!world) {
        return false;
    }
    const uint32_t slot = bp_slot_of(&world->slots, index);
    if (slot == BP_NONE) {
        return false;
    }
    if (box) {
        *box = BP_SLOT(&world->slots, boxes, slot);
    }
    if (filter) {
        *filter = bp_filter_in(&world->slots, slot);
    }
    if (moved) {
        const bp_fp_mode caller_mode = bp_reset_fp_mode();
        *moved = motion_of(world, slot);
        bp_restore_fp_mode(caller_mode);
    }
    return true;
}
