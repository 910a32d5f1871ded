/* Moving a world's boxes into and out of leaves. A full leaf is split in two, and a nearly empty
 * one gives its boxes to others, so memory stays in proportion to the boxes. */
#include "world_state.h"

enum { MIN_LEAF_BOXES = 12, MAX_LEAVES = 1 << 24, MARGINS_PER_SIDE = 16 };

static void free_leaf(bp_world *world, uint32_t leaf) {
    BP_LEAF(world, next_free, leaf) = world->first_free;
    world->first_free = leaf;
    world->free_count++;
}

static uint32_t take_leaf(bp_world *world) {
    const uint32_t leaf = world->first_free;
    world->first_free = BP_LEAF(world, next_free, leaf);
    world->free_count--;
    return leaf;
}

bool bp_reserve_item(bp_world *world) {
    bp_memory *memory = &world->detector->memory;
    if (world->free_count == 0) {
        const uint32_t leaf = world->leaf_count;
        if (leaf == MAX_LEAVES ||
            !bp_add_page(memory, &world->leaves, leaf / BP_LEAVES_PER_PAGE, sizeof(bp_leaf_page)) ||
            !bp_rtree_reserve(&world->tree, memory, leaf)) {
            return false;
        }
        BP_LEAF(world, counts, leaf) = 0;
        BP_LEAF(world, edited, leaf) = 0;
        free_leaf(world, world->leaf_count++);
    }
    return bp_rtree_reserve(&world->tree, memory, 0);
}

/* `box`, with the margin that suits a leaf of these bounds. */
static bp_box with_margin(bp_box box, bp_box bounds) {
    for (int axis = BP_X; axis <= BP_Y && !bp_box_is_empty(&box); axis++) {
        const double margin = bp_length_on(&bounds, axis) / MARGINS_PER_SIDE;
        box = bp_slice(box, axis, bp_to_float((double)bp_min_on(&box, axis) - margin),
                       bp_to_float((double)bp_max_on(&box, axis) + margin));
    }
    return box;
}

static bp_child as_child(const bp_world *world, uint32_t leaf) {
    const uint32_t *layers = &BP_SLOT(world, layers, leaf * BP_LEAF_BOXES);
    uint32_t all = world->has_filters ? 0 : BP_ALL_LAYERS;
    for (uint32_t i = 0; world->has_filters && i < BP_LEAF(world, counts, leaf); i++) {
        all |= layers[i];
    }
    return (bp_child){BP_LEAF(world, bounds, leaf), all, BP_IS_LEAF | leaf};
}

/* It never enlarges them, or a leaf would follow its boxes as they drift among other leaves. */
static void shrink_bounds(const bp_world *world, uint32_t leaf) {
    const bp_box *boxes = &BP_SLOT(world, boxes, leaf * BP_LEAF_BOXES);
    bp_box tight = BP_EMPTY_BOX;
    for (uint32_t i = 0; i < BP_LEAF(world, counts, leaf); i++) {
        tight = bp_union(tight, boxes[i]);
    }
    const bp_box a = with_margin(tight, tight);
    const bp_box b = BP_LEAF(world, bounds, leaf);
    BP_LEAF(world, bounds, leaf) = (bp_box){BP_MAX(a.min_x, b.min_x), BP_MAX(a.min_y, b.min_y),
                                            BP_MIN(a.max_x, b.max_x), BP_MIN(a.max_y, b.max_y)};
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
        .edited = BP_LEAF(world, edited, slot / BP_LEAF_BOXES) >> slot % BP_LEAF_BOXES & 1};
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
    *edited &= ~(UINT64_C(1) << slot % BP_LEAF_BOXES);
    *edited |= (uint64_t)item->edited << slot % BP_LEAF_BOXES;
    if (!(item->id & BP_REMOVED)) {
        *bp_slot_entry(world, item->id) = slot;
    }
}

static void append_item(const bp_world *world, uint32_t leaf, const bp_item *item) {
    write_item(world, leaf * BP_LEAF_BOXES + BP_LEAF(world, counts, leaf)++, item);
}

bp_item bp_take_item(bp_world *world, uint32_t slot) {
    const uint32_t leaf = slot / BP_LEAF_BOXES;
    const uint32_t last = --BP_LEAF(world, counts, leaf);
    const bp_item taken = read_item(world, slot);
    const bp_item moved = read_item(world, leaf * BP_LEAF_BOXES + last);
    write_item(world, slot, &moved);
    BP_LEAF(world, edited, leaf) &= ~(UINT64_C(1) << last);
    return taken;
}

/* A removed box stays near where it was. */
static bp_box position_of(const bp_item *item) {
    return item->id & BP_REMOVED ? item->last_box : item->box;
}

static void split_leaf(bp_world *world, uint32_t leaf) {
    bp_box positions[BP_LEAF_BOXES];
    for (uint32_t i = 0; i < BP_LEAF_BOXES; i++) {
        const bp_item item = read_item(world, leaf * BP_LEAF_BOXES + i);
        positions[i] = position_of(&item);
    }
    const uint64_t moved = bp_plan_split(positions, BP_LEAF_BOXES);
    const uint32_t sibling = take_leaf(world);
    for (uint32_t i = BP_LEAF_BOXES; i-- > 0;) {
        if (moved >> i & 1) {
            const bp_item item = bp_take_item(world, leaf * BP_LEAF_BOXES + i);
            append_item(world, sibling, &item);
        }
    }
    BP_LEAF(world, bounds, sibling) = BP_LEAF(world, bounds, leaf);
    shrink_bounds(world, sibling);
    bp_fit_leaf(world, leaf);
    bp_rtree_insert(&world->tree, as_child(world, sibling), leaf);
}

/* Between calls, no leaf is full. */
static void put_in_leaf(bp_world *world, uint32_t leaf, const bp_item *item) {
    append_item(world, leaf, item);
    bp_box *bounds = &BP_LEAF(world, bounds, leaf);
    if (!bp_contains(bounds, &item->box)) {
        *bounds = bp_union(*bounds, with_margin(item->box, bp_union(*bounds, item->box)));
    }
    if (BP_LEAF(world, counts, leaf) == BP_LEAF_BOXES) {
        split_leaf(world, leaf);
    } else {
        bp_rtree_update(&world->tree, as_child(world, leaf));
    }
}

void bp_put_item(bp_world *world, const bp_item *item) {
    if (world->free_count == world->leaf_count) {
        const uint32_t leaf = take_leaf(world);
        BP_LEAF(world, bounds, leaf) = BP_EMPTY_BOX;
        bp_rtree_insert(&world->tree, as_child(world, leaf), BP_NONE);
    }
    put_in_leaf(world, bp_rtree_choose(&world->tree, position_of(item)), item);
}

void bp_merge_leaf_if_small(bp_world *world, uint32_t leaf) {
    if (BP_LEAF(world, counts, leaf) >= MIN_LEAF_BOXES ||
        world->leaf_count - world->free_count == 1) {
        return;
    }
    /* With empty bounds, the leaf is the tree's last choice for its own boxes. */
    bp_rtree_update(&world->tree, (bp_child){BP_EMPTY_BOX, 0, BP_IS_LEAF | leaf});
    while (BP_LEAF(world, counts, leaf) > 0) {
        const bp_item item = read_item(world, leaf * BP_LEAF_BOXES);
        const uint32_t other = bp_rtree_choose(&world->tree, position_of(&item));
        if (other == leaf || !bp_reserve_item(world)) {
            bp_fit_leaf(world, leaf);
            return;
        }
        bp_take_item(world, leaf * BP_LEAF_BOXES);
        put_in_leaf(world, other, &item);
    }
    bp_rtree_remove(&world->tree, leaf);
    free_leaf(world, leaf);
}
