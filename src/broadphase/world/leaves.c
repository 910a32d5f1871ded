/* Moving a world's boxes into and out of leaves. A full leaf is split in two, and a nearly empty
 * one gives its boxes to others, so memory stays in proportion to the boxes. */
#include "world_state.h"

enum {
    MIN_LEAF_BOXES = 12,  /* a leaf with fewer gives them to other leaves */
    MAX_LEAVES = 1 << 24, /* so that a slot's number fits in 30 bits */
    MARGINS_PER_SIDE = 16 /* a leaf's margin is its length divided by this */
};

static void free_leaf(bp_world *world, uint32_t leaf) {
    BP_ASSERT(BP_LEAF(world, counts, leaf) == 0);
    BP_LEAF(world, next_free, leaf) = world->first_free;
    world->first_free = leaf;
    world->free_count++;
}

static uint32_t take_leaf(bp_world *world) {
    BP_ASSERT(world->free_count > 0);
    const uint32_t leaf = world->first_free;
    world->first_free = BP_LEAF(world, next_free, leaf);
    world->free_count--;
    return leaf;
}

/* Adds a leaf to the free ones. False when memory runs out. */
static bool make_leaf(bp_world *world) {
    bp_memory *memory = &world->detector->memory;
    const uint32_t leaf = world->leaf_count;
    if (leaf == MAX_LEAVES) {
        return false;
    }
    if (!bp_add_page(memory, &world->leaves, leaf / BP_LEAVES_PER_PAGE, sizeof(bp_leaf_page))) {
        return false;
    }
    if (!bp_rtree_reserve(&world->tree, memory, leaf)) {
        return false;
    }
    BP_LEAF(world, counts, leaf) = 0;
    BP_LEAF(world, edited, leaf) = 0;
    world->leaf_count++;
    free_leaf(world, leaf);
    return true;
}

bool bp_reserve_item(bp_world *world) {
    if (world->free_count == 0) {
        if (!make_leaf(world)) {
            return false;
        }
    }
    return bp_rtree_reserve(&world->tree, &world->detector->memory, 0);
}

/* Returns `box` grown on every side by a margin, which is a fixed fraction of the length of
 * `bounds` on that axis. An empty box stays empty. */
static bp_box with_margin(bp_box box, bp_box bounds) {
    if (bp_box_is_empty(&box)) {
        return box;
    }
    for (int axis = BP_X; axis <= BP_Y; axis++) {
        const double margin = bp_length_on(&bounds, axis) / MARGINS_PER_SIDE;
        box = bp_slice(box, axis, bp_to_float((double)bp_min_on(&box, axis) - margin),
                       bp_to_float((double)bp_max_on(&box, axis) + margin));
    }
    return box;
}

static uint32_t layers_of_leaf(const bp_world *world, uint32_t leaf) {
    if (!world->has_filters) {
        return BP_ALL_LAYERS;
    }
    const uint32_t *layers = &BP_SLOT(world, layers, leaf * BP_LEAF_BOXES);
    uint32_t all = 0;
    for (uint32_t i = 0; i < BP_LEAF(world, counts, leaf); i++) {
        all |= layers[i];
    }
    return all;
}

static bp_child as_child(const bp_world *world, uint32_t leaf) {
    return (bp_child){.bounds = BP_LEAF(world, bounds, leaf),
                      .layers = layers_of_leaf(world, leaf),
                      .number = BP_IS_LEAF | leaf};
}

static bp_box intersection(bp_box a, bp_box b) {
    return (bp_box){BP_MAX(a.min_x, b.min_x), BP_MAX(a.min_y, b.min_y), BP_MIN(a.max_x, b.max_x),
                    BP_MIN(a.max_y, b.max_y)};
}

/* Shrinks a leaf's bounds to its boxes plus a margin. The bounds never grow here: if they did, the
 * leaf would follow its boxes as they drift among other leaves. */
static void shrink_bounds(const bp_world *world, uint32_t leaf) {
    const bp_box *boxes = &BP_SLOT(world, boxes, leaf * BP_LEAF_BOXES);
    bp_box tight = BP_EMPTY_BOX;
    for (uint32_t i = 0; i < BP_LEAF(world, counts, leaf); i++) {
        tight = bp_union(tight, boxes[i]);
    }
    bp_box *bounds = &BP_LEAF(world, bounds, leaf);
    *bounds = intersection(with_margin(tight, tight), *bounds);
}

void bp_fit_leaf(bp_world *world, uint32_t leaf) {
    shrink_bounds(world, leaf);
    bp_rtree_update(&world->tree, as_child(world, leaf));
}

static bp_item read_item(const bp_world *world, uint32_t slot) {
    return (bp_item){
        .box = BP_SLOT(world, boxes, slot),
        .last_box = BP_SLOT(world, last_boxes, slot),
        .filter = world->has_filters ? bp_filter_in(world, slot) : BP_OPEN_FILTER,
        .last_filter = world->has_filters ? BP_SLOT(world, last_filters, slot) : BP_OPEN_FILTER,
        .id = BP_SLOT(world, ids, slot),
        .edited = (BP_LEAF(world, edited, slot / BP_LEAF_BOXES) & bp_slot_bit(slot)) != 0};
}

static void write_item(const bp_world *world, uint32_t slot, const bp_item *item) {
    BP_SLOT(world, boxes, slot) = item->box;
    BP_SLOT(world, last_boxes, slot) = item->last_box;
    BP_SLOT(world, ids, slot) = item->id;
    /* A page begins with every bit set, which is the open filter. */
    if (world->has_filters) {
        BP_SLOT(world, layers, slot) = item->filter.layers;
        BP_SLOT(world, masks, slot) = item->filter.mask;
        BP_SLOT(world, last_filters, slot) = item->last_filter;
    }
    uint64_t *edited = &BP_LEAF(world, edited, slot / BP_LEAF_BOXES);
    if (item->edited) {
        *edited |= bp_slot_bit(slot);
    } else {
        *edited &= ~bp_slot_bit(slot);
    }
    if (!(item->id & BP_REMOVED)) {
        *bp_slot_entry(world, item->id) = slot;
    }
}

static void append_item(const bp_world *world, uint32_t leaf, const bp_item *item) {
    const uint32_t count = BP_LEAF(world, counts, leaf);
    BP_ASSERT(count < BP_LEAF_BOXES);
    BP_LEAF(world, counts, leaf) = count + 1;
    write_item(world, leaf * BP_LEAF_BOXES + count, item);
}

bp_item bp_take_item(bp_world *world, uint32_t slot) {
    const uint32_t leaf = slot / BP_LEAF_BOXES;
    BP_ASSERT(slot % BP_LEAF_BOXES < BP_LEAF(world, counts, leaf));
    BP_LEAF(world, counts, leaf)--;
    const uint32_t last_slot = leaf * BP_LEAF_BOXES + BP_LEAF(world, counts, leaf);
    const bp_item taken = read_item(world, slot);
    const bp_item moved = read_item(world, last_slot);
    write_item(world, slot, &moved);
    BP_LEAF(world, edited, leaf) &= ~bp_slot_bit(last_slot);
    return taken;
}

/* The box that decides which leaf an item belongs in. A removed item's box is empty, so its box at
 * the last step is used. */
static bp_box position_of(const bp_item *item) {
    return (item->id & BP_REMOVED) ? item->last_box : item->box;
}

static void split_leaf(bp_world *world, uint32_t leaf) {
    BP_ASSERT(BP_LEAF(world, counts, leaf) == BP_LEAF_BOXES);
    bp_box positions[BP_LEAF_BOXES];
    for (uint32_t i = 0; i < BP_LEAF_BOXES; i++) {
        const bp_item item = read_item(world, leaf * BP_LEAF_BOXES + i);
        positions[i] = position_of(&item);
    }
    const uint64_t moved = bp_plan_split(positions, BP_LEAF_BOXES);
    const uint32_t sibling = take_leaf(world);
    /* It goes backwards, because taking an item moves the leaf's last item into that slot. */
    for (int i = BP_LEAF_BOXES - 1; i >= 0; i--) {
        const uint32_t slot = leaf * BP_LEAF_BOXES + (uint32_t)i;
        if (moved & bp_slot_bit(slot)) {
            const bp_item item = bp_take_item(world, slot);
            append_item(world, sibling, &item);
        }
    }
    BP_LEAF(world, bounds, sibling) = BP_LEAF(world, bounds, leaf);
    shrink_bounds(world, sibling);
    bp_fit_leaf(world, leaf);
    bp_rtree_insert(&world->tree, as_child(world, sibling), leaf);
}

/* A leaf is split as soon as it is full, so there is always room for one more item. */
static void put_in_leaf(bp_world *world, uint32_t leaf, const bp_item *item) {
    append_item(world, leaf, item);
    bp_box *bounds = &BP_LEAF(world, bounds, leaf);
    if (!bp_contains(bounds, &item->box)) {
        const bp_box enlarged = bp_union(*bounds, item->box);
        *bounds = bp_union(*bounds, with_margin(item->box, enlarged));
    }
    if (BP_LEAF(world, counts, leaf) == BP_LEAF_BOXES) {
        split_leaf(world, leaf);
    } else {
        bp_rtree_update(&world->tree, as_child(world, leaf));
    }
}

static uint32_t leaves_in_use(const bp_world *world) {
    return world->leaf_count - world->free_count;
}

void bp_put_item(bp_world *world, const bp_item *item) {
    if (leaves_in_use(world) == 0) {
        const uint32_t leaf = take_leaf(world);
        BP_LEAF(world, bounds, leaf) = BP_EMPTY_BOX;
        bp_rtree_insert(&world->tree, as_child(world, leaf), BP_NONE);
    }
    put_in_leaf(world, bp_rtree_choose(&world->tree, position_of(item)), item);
}

void bp_merge_leaf_if_small(bp_world *world, uint32_t leaf) {
    if (BP_LEAF(world, counts, leaf) >= MIN_LEAF_BOXES || leaves_in_use(world) == 1) {
        return;
    }
    /* Tell the tree that this leaf's bounds are empty, so that bp_rtree_choose prefers any other
     * leaf for the boxes that are moved out. */
    bp_rtree_update(&world->tree, (bp_child){.bounds = BP_EMPTY_BOX, .number = BP_IS_LEAF | leaf});
    while (BP_LEAF(world, counts, leaf) > 0) {
        const bp_item item = read_item(world, leaf * BP_LEAF_BOXES);
        const uint32_t other = bp_rtree_choose(&world->tree, position_of(&item));
        if (other == leaf) {
            break;
        }
        if (!bp_reserve_item(world)) {
            break;
        }
        bp_take_item(world, leaf * BP_LEAF_BOXES);
        put_in_leaf(world, other, &item);
    }
    if (BP_LEAF(world, counts, leaf) > 0) {
        /* Some boxes could not be moved, so the leaf stays, and the tree needs its bounds again. */
        bp_fit_leaf(world, leaf);
        return;
    }
    bp_rtree_remove(&world->tree, leaf);
    free_leaf(world, leaf);
}
