/* Creating a world, and editing and reading its boxes. A leaf's bounds have a margin, so most moves
 * only store the new box and mark it as edited. */
#include "sort.h"
#include "world_state.h"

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
    batch->options.threads = 1; /* a step allocates as it finds events, and workers may not */
    detector->memory.bytes += bp_memory_used(batch);
    bp_world *created = (bp_world *)detector->state;
    *created =
        (bp_world){.detector = detector, .tree.kernel = detector->kernel->queries, .batch = batch};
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

static inline uint32_t slot_of(const bp_world *world, uint32_t index) {
    if (!bp_has_page(&world->slots, index / BP_INDICES_PER_PAGE)) {
        return BP_NONE;
    }
    return *bp_slot_entry(world, index);
}

static bp_filter find_filter(const void *world, uint32_t index) {
    const uint32_t slot = slot_of(world, index);
    BP_ASSERT(slot != BP_NONE);
    return bp_filter_in(world, slot);
}

void bp_describe_world(const bp_world *world) {
    bp_detector *detector = world->detector;
    detector->group_count = world->box_count > 0 ? 1 : 0;
    detector->groups[0].count = world->box_count;
    detector->groups[0].parts = world->leaf_count;
    detector->find_filter = world->has_filters ? find_filter : NULL;
    if (world->box_count > 0) {
        const bp_rtree_node *root = bp_node_at(&world->tree, world->tree.root);
        detector->groups[0].extent = bp_node_bounds(&root->lanes);
    }
}

static inline void store_box(const bp_world *world, uint32_t slot, bp_box box) {
    const uint32_t leaf = slot / BP_LEAF_BOXES;
    bp_leaf_page *page = bp_page_of_leaf(world, leaf);
    page->boxes[slot % BP_SLOTS_PER_PAGE] = box;
    page->edited[leaf % BP_LEAVES_PER_PAGE] |= bp_slot_bit(slot);
}

/* The slow path of bp_set_box, for a box that is new, has left its leaf's bounds or has a new
 * filter. It chooses a leaf for the box. It allocates before it changes anything, so a failure
 * leaves the world as it was. */
static bp_status place_box(bp_world *world, uint32_t index, bp_box box, bp_filter filter) {
    bp_detector *detector = world->detector;
    if (!bp_box_is_valid(&box)) {
        return bp_report_bad_box(detector, index, &box);
    }
    if (!bp_add_page(&detector->memory, &world->slots, index / BP_INDICES_PER_PAGE,
                     BP_INDEX_PAGE_SIZE)) {
        return BP_ERROR_MEMORY;
    }
    if (!bp_reserve_item(world)) {
        return BP_ERROR_MEMORY;
    }
    if (!bp_same_filter(filter, BP_OPEN_FILTER)) {
        world->has_filters = true;
    }
    const uint32_t slot = slot_of(world, index);
    bp_item item = {.last_box = BP_EMPTY_BOX, .last_filter = filter, .id = index};
    if (slot == BP_NONE) {
        world->box_count++;
        detector->count = BP_MAX(detector->count, (size_t)index + 1);
    } else {
        item = bp_take_item(world, slot);
        bp_fit_leaf(world, slot / BP_LEAF_BOXES);
    }
    item.box = box;
    item.filter = filter;
    item.edited = true;
    bp_put_item(world, &item);
    if (slot != BP_NONE) {
        bp_merge_leaf_if_small(world, slot / BP_LEAF_BOXES);
    }
    bp_describe_world(world);
    return BP_OK;
}

/* This is not inlined, so that the common path through bp_set_box stays short. */
BP_NEVER_INLINE bp_status place_in_default_mode(bp_world *world, uint32_t index, bp_box box,
                                                bp_filter filter) {
    const bp_fp_mode caller_mode = bp_reset_fp_mode();
    const bp_status status = place_box(world, index, box, filter);
    bp_restore_fp_mode(caller_mode);
    return status;
}

/* Whether a <= b <= c <= d. They are compared as integers, which gives the same answer in every
 * floating-point mode: reading the mode would cost more than the edit. & avoids branches. */
static inline bool are_in_order(float a, float b, float c, float d) {
    const uint32_t order[4] = {bp_float_order(a), bp_float_order(b), bp_float_order(c),
                               bp_float_order(d)};
    return (order[0] <= order[1]) & (order[1] <= order[2]) & (order[2] <= order[3]);
}

/* Whether a box may simply replace the one in a slot. It must lie within the leaf's bounds, and
 * have the same filter as before. The test of the bounds also rejects an invalid box. */
static inline bool fits_slot(const bp_world *world, uint32_t slot, bp_box box, bp_filter filter) {
    const bp_box *bounds = &BP_LEAF(world, bounds, slot / BP_LEAF_BOXES);
    if (!are_in_order(bounds->min_x, box.min_x, box.max_x, bounds->max_x) ||
        !are_in_order(bounds->min_y, box.min_y, box.max_y, bounds->max_y)) {
        return false;
    }
    const bp_filter current = world->has_filters ? bp_filter_in(world, slot) : BP_OPEN_FILTER;
    return bp_same_filter(filter, current);
}

bp_status bp_set_box(bp_world *world, uint32_t index, bp_box box, const bp_filter *filter) {
    /* volatile makes the compiler read the edges one by one, for speed. The box is passed in two
     * registers, and reading it back as one vector would stall until all earlier stores finish. */
    const volatile bp_box *given = &box;
    const bp_box edges = {given->min_x, given->min_y, given->max_x, given->max_y};
    if (!world || index >= BP_MAX_BOXES) {
        return BP_ERROR_ARGUMENT;
    }
    if (!bp_begin_change(world)) {
        return BP_ERROR_UPDATED;
    }
    world->detector->bad_box = BP_NONE;
    world->detector->error[0] = '\0';
    const bp_filter chosen = filter ? *filter : BP_OPEN_FILTER;
    const uint32_t slot = slot_of(world, index);
    if (slot == BP_NONE || !fits_slot(world, slot, edges, chosen)) {
        return place_in_default_mode(world, index, edges, chosen);
    }
    BP_PREFETCH(&BP_SLOT(world, boxes, slot));
    store_box(world, slot, edges);
    return BP_OK;
}

bp_status bp_remove_box(bp_world *world, uint32_t index) {
    if (!world) {
        return BP_ERROR_ARGUMENT;
    }
    const uint32_t slot = slot_of(world, index);
    if (slot == BP_NONE) {
        return BP_ERROR_ARGUMENT;
    }
    if (!bp_begin_change(world)) {
        return BP_ERROR_UPDATED;
    }
    const bp_fp_mode caller_mode = bp_reset_fp_mode();
    BP_ASSERT(BP_SLOT(world, ids, slot) == index);
    store_box(world, slot, BP_EMPTY_BOX);
    BP_SLOT(world, ids, slot) |= BP_REMOVED;
    *bp_slot_entry(world, index) = BP_NONE;
    world->box_count--;
    /* A box that no step has seen has no contacts to end. */
    if (bp_box_is_empty(&BP_SLOT(world, last_boxes, slot))) {
        bp_take_item(world, slot);
        bp_fit_leaf(world, slot / BP_LEAF_BOXES);
        bp_merge_leaf_if_small(world, slot / BP_LEAF_BOXES);
    }
    bp_describe_world(world);
    bp_restore_fp_mode(caller_mode);
    return BP_OK;
}

/* How far the min corner of a slot's box has gone since the last step. */
static bp_point motion_of(const bp_world *world, uint32_t slot) {
    const bp_box *now = &BP_SLOT(world, boxes, slot);
    const bp_box *before = &BP_SLOT(world, last_boxes, slot);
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
    const uint32_t slot = slot_of(world, index);
    if (slot == BP_NONE) {
        return false;
    }
    if (box) {
        *box = BP_SLOT(world, boxes, slot);
    }
    if (filter) {
        *filter = bp_filter_in(world, slot);
    }
    if (moved) {
        const bp_fp_mode caller_mode = bp_reset_fp_mode();
        *moved = motion_of(world, slot);
        bp_restore_fp_mode(caller_mode);
    }
    return true;
}
