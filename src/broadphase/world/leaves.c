/* Moving items into and out of leaves. A full leaf is split in two, and a nearly empty one gives
 * its items to others, so memory stays in proportion to the boxes. */
#include "leaves.h"

enum {
    MAX_LEAVES = 1 << 24, /* so that a place fits in 30 bits */
    MARGIN_DIVISOR = 16   /* a leaf's margin on an axis is its length divided by this */
};

static uint32_t leaves_in_use(const bp_leaves *leaves) {
    return leaves->count - leaves->free_count;
}

static void free_leaf(bp_leaves *leaves, uint32_t leaf) {
    *bp_header_of(leaves, leaf) =
        (bp_leaf_header){.bounds = BP_EMPTY_BOX, .next_free = leaves->first_free};
    leaves->first_free = leaf;
    leaves->free_count++;
}

static uint32_t take_leaf(bp_leaves *leaves) {
    BP_ASSERT(leaves->free_count > 0);
    const uint32_t leaf = leaves->first_free;
    leaves->first_free = bp_header_of(leaves, leaf)->next_free;
    leaves->free_count--;
    return leaf;
}

/* Adds a leaf to the free ones. False when memory runs out. */
static bool make_leaf(bp_leaves *leaves) {
    const uint32_t leaf = leaves->count;
    if (leaf == MAX_LEAVES) {
        return false;
    }
    if (!bp_add_page(leaves->memory, &leaves->pages, leaf / BP_LEAVES_PER_PAGE,
                     sizeof(bp_leaf_page))) {
        return false;
    }
    if (!bp_rtree_reserve(&leaves->tree, leaves->memory, leaf)) {
        return false;
    }
    leaves->count++;
    free_leaf(leaves, leaf);
    return true;
}

bool bp_reserve_item(bp_leaves *leaves) {
    if (leaves->free_count == 0) {
        return make_leaf(leaves);
    }
    /* A free leaf already has its page of places, so only nodes may be needed. */
    return bp_rtree_reserve(&leaves->tree, leaves->memory, /*leaf=*/0);
}

/* Returns `box` grown on every side by a margin, which is a fixed fraction of the length of
 * `bounds` on that axis. An empty box stays empty. */
static bp_box with_margin(bp_box box, bp_box bounds) {
    if (bp_box_is_empty(&box)) {
        return box;
    }
    for (int axis = BP_X; axis <= BP_Y; axis++) {
        const double margin = bp_length_on(&bounds, axis) / MARGIN_DIVISOR;
        box = bp_slice(box, axis, bp_to_float((double)bp_min_on(&box, axis) - margin),
                       bp_to_float((double)bp_max_on(&box, axis) + margin));
    }
    return box;
}

static uint32_t layers_of_leaf(const bp_leaves *leaves, uint32_t leaf) {
    if (!bp_has_filters(leaves->slots)) {
        return BP_ALL_LAYERS;
    }
    const uint32_t *layers = &BP_ITEM(leaves, layers, leaf * BP_LEAF_BOXES);
    const uint32_t count = bp_header_of(leaves, leaf)->count;
    uint32_t all = 0;
    for (uint32_t i = 0; i < count; i++) {
        all |= layers[i];
    }
    return all;
}

static bp_child as_child(const bp_leaves *leaves, uint32_t leaf) {
    return (bp_child){.bounds = bp_header_of(leaves, leaf)->bounds,
                      .layers = layers_of_leaf(leaves, leaf),
                      .number = BP_IS_LEAF | leaf};
}

static bp_box intersection(bp_box a, bp_box b) {
    return (bp_box){BP_MAX(a.min_x, b.min_x), BP_MAX(a.min_y, b.min_y), BP_MIN(a.max_x, b.max_x),
                    BP_MIN(a.max_y, b.max_y)};
}

/* The bounds of a leaf's items, with a margin. */
static bp_box bounds_of_items(const bp_leaves *leaves, uint32_t leaf) {
    const bp_box *boxes = &BP_ITEM(leaves, boxes, leaf * BP_LEAF_BOXES);
    const uint32_t count = bp_header_of(leaves, leaf)->count;
    bp_box tight = BP_EMPTY_BOX;
    for (uint32_t i = 0; i < count; i++) {
        tight = bp_union(tight, boxes[i]);
    }
    return with_margin(tight, tight);
}

/* Fits a leaf's bounds to its items, without telling the R-tree. The bounds never grow here: if
 * they did, the leaf would follow its boxes as they drift among other leaves. */
static void shrink_bounds(const bp_leaves *leaves, uint32_t leaf) {
    bp_box *bounds = &bp_header_of(leaves, leaf)->bounds;
    *bounds = intersection(bounds_of_items(leaves, leaf), *bounds);
}

static void shrink_and_update_tree(bp_leaves *leaves, uint32_t leaf) {
    shrink_bounds(leaves, leaf);
    bp_rtree_update(&leaves->tree, as_child(leaves, leaf));
}

static bp_item read_item(const bp_leaves *leaves, uint32_t place) {
    return (bp_item){.box = BP_ITEM(leaves, boxes, place),
                     .slot = BP_ITEM(leaves, slots, place),
                     .index = BP_ITEM(leaves, indices, place),
                     .layers = BP_ITEM(leaves, layers, place),
                     .is_fat = bp_is_fat_item(leaves, place)};
}

static void write_item(const bp_leaves *leaves, uint32_t place, const bp_item *item) {
    BP_ITEM(leaves, boxes, place) = item->box;
    BP_ITEM(leaves, slots, place) = item->slot;
    BP_ITEM(leaves, indices, place) = item->index;
    BP_ITEM(leaves, layers, place) = item->layers;
    bp_set_fat_bit(leaves, place, item->is_fat);
    BP_SLOT(leaves->slots, places, item->slot) = place;
}

static void append_item(bp_leaves *leaves, uint32_t leaf, const bp_item *item) {
    bp_leaf_header *header = bp_header_of(leaves, leaf);
    BP_ASSERT(header->count < BP_LEAF_BOXES);
    write_item(leaves, leaf * BP_LEAF_BOXES + header->count, item);
    header->count++;
    leaves->item_count++;
}

/* Removes an item, and moves its leaf's last item into the place. */
static void remove_item_at(bp_leaves *leaves, uint32_t place) {
    const uint32_t leaf = place / BP_LEAF_BOXES;
    bp_leaf_header *header = bp_header_of(leaves, leaf);
    BP_ASSERT(place % BP_LEAF_BOXES < header->count);
    header->count--;
    leaves->item_count--;
    const uint32_t last_place = leaf * BP_LEAF_BOXES + header->count;
    if (place != last_place) {
        const bp_item moved = read_item(leaves, last_place);
        write_item(leaves, place, &moved);
    }
    header->fat &= ~bp_place_bit(last_place);
}

static void split_leaf(bp_leaves *leaves, uint32_t leaf) {
    BP_ASSERT(bp_header_of(leaves, leaf)->count == BP_LEAF_BOXES);
    const uint32_t first = leaf * BP_LEAF_BOXES;
    const uint64_t moved = bp_plan_split(&BP_ITEM(leaves, boxes, first), BP_LEAF_BOXES);
    const uint32_t sibling = take_leaf(leaves);
    /* The loop runs backwards, because removing an item moves the leaf's last item into its
     * place. */
    for (int i = BP_LEAF_BOXES - 1; i >= 0; i--) {
        const uint32_t place = first + (uint32_t)i;
        if (moved & bp_place_bit(place)) {
            const bp_item item = read_item(leaves, place);
            remove_item_at(leaves, place);
            append_item(leaves, sibling, &item);
        }
    }
    bp_header_of(leaves, sibling)->bounds = bp_header_of(leaves, leaf)->bounds;
    shrink_bounds(leaves, sibling);
    shrink_and_update_tree(leaves, leaf);
    bp_rtree_insert(&leaves->tree, as_child(leaves, sibling), leaf);
}

/* A leaf is split as soon as it is full, so there is always room for one more item. */
static void put_in_leaf(bp_leaves *leaves, uint32_t leaf, const bp_item *item) {
    append_item(leaves, leaf, item);
    bp_leaf_header *header = bp_header_of(leaves, leaf);
    if (!bp_contains(&header->bounds, &item->box)) {
        const bp_box enlarged = bp_union(header->bounds, item->box);
        header->bounds = bp_union(header->bounds, with_margin(item->box, enlarged));
    }
    if (header->count == BP_LEAF_BOXES) {
        split_leaf(leaves, leaf);
    } else {
        bp_rtree_update(&leaves->tree, as_child(leaves, leaf));
    }
}

void bp_add_leaf(bp_leaves *leaves, const bp_item *items, size_t count) {
    BP_ASSERT(count > 0 && count < BP_LEAF_BOXES);
    const bool is_first = leaves_in_use(leaves) == 0;
    const uint32_t leaf = take_leaf(leaves);
    for (size_t i = 0; i < count; i++) {
        append_item(leaves, leaf, &items[i]);
    }
    const bp_box bounds = bounds_of_items(leaves, leaf);
    bp_header_of(leaves, leaf)->bounds = bounds;
    const uint32_t beside = is_first ? BP_NONE : bp_rtree_choose(&leaves->tree, bounds);
    bp_rtree_insert(&leaves->tree, as_child(leaves, leaf), beside);
}

void bp_put_item(bp_leaves *leaves, const bp_item *item) {
    if (leaves_in_use(leaves) == 0) {
        bp_add_leaf(leaves, item, 1);
    } else {
        put_in_leaf(leaves, bp_rtree_choose(&leaves->tree, item->box), item);
    }
}

/* Moves a nearly empty leaf's items to other leaves, and frees it. If memory runs out, or no other
 * leaf is chosen for an item, the leaf stays with the items that are left. */
static void merge_leaf_if_small(bp_leaves *leaves, uint32_t leaf) {
    const bp_leaf_header *header = bp_header_of(leaves, leaf);
    if (header->count >= BP_MIN_LEAF_BOXES || leaves_in_use(leaves) == 1) {
        return;
    }
    /* Tell the tree that this leaf's bounds are empty, so that bp_rtree_choose prefers any other
     * leaf for the items that are moved out. */
    bp_rtree_update(&leaves->tree, (bp_child){.bounds = BP_EMPTY_BOX, .number = BP_IS_LEAF | leaf});
    while (header->count > 0) {
        const bp_item item = read_item(leaves, leaf * BP_LEAF_BOXES);
        const uint32_t other = bp_rtree_choose(&leaves->tree, item.box);
        if (other == leaf) {
            break;
        }
        if (!bp_reserve_item(leaves)) {
            break;
        }
        remove_item_at(leaves, leaf * BP_LEAF_BOXES);
        put_in_leaf(leaves, other, &item);
    }
    if (header->count > 0) {
        /* Some items could not be moved, so the leaf stays, and the tree needs its bounds again. */
        shrink_and_update_tree(leaves, leaf);
        return;
    }
    bp_rtree_remove(&leaves->tree, leaf);
    free_leaf(leaves, leaf);
}

/* Removes a slot's item from its leaf, and returns that leaf. */
static uint32_t remove_from_leaf(bp_leaves *leaves, uint32_t slot) {
    const uint32_t place = BP_SLOT(leaves->slots, places, slot);
    BP_ASSERT(BP_ITEM(leaves, slots, place) == slot);
    remove_item_at(leaves, place);
    shrink_and_update_tree(leaves, place / BP_LEAF_BOXES);
    return place / BP_LEAF_BOXES;
}

void bp_move_item(bp_leaves *leaves, const bp_item *item) {
    const uint32_t leaf = remove_from_leaf(leaves, item->slot);
    bp_put_item(leaves, item);
    /* Merging comes last, because it may use up the memory that was reserved for the item. */
    merge_leaf_if_small(leaves, leaf);
}

void bp_remove_item(bp_leaves *leaves, uint32_t slot) {
    const uint32_t leaf = remove_from_leaf(leaves, slot);
    merge_leaf_if_small(leaves, leaf);
}

void bp_clear_leaves(bp_leaves *leaves) {
    bp_rtree_clear(&leaves->tree);
    leaves->count = 0;
    leaves->free_count = 0;
    leaves->item_count = 0;
}

bool bp_reserve_leaves_copy(bp_leaves *to, const bp_leaves *from) {
    if (!bp_reserve_pages_copy(to->memory, &to->pages, &from->pages, sizeof(bp_leaf_page))) {
        return false;
    }
    return bp_rtree_reserve_copy(&to->tree, to->memory, &from->tree);
}

void bp_copy_leaves(bp_leaves *to, const bp_leaves *from) {
    bp_rtree_copy(&to->tree, &from->tree);
    bp_copy_pages(&to->pages, &from->pages, sizeof(bp_leaf_page));
    to->count = from->count;
    to->first_free = from->first_free;
    to->free_count = from->free_count;
    to->item_count = from->item_count;
}
