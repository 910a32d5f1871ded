/* A world's tree: its boxes in leaves of nearby boxes, under an R-tree. A leaf has room for 64
 * (BP_LEAF_BOXES), and is split as soon as it is full. */
#ifndef BP_LEAVES_H
#define BP_LEAVES_H

#include "detector.h"
#include "rtree.h"
#include "slots.h"

enum {
    BP_LEAVES_PER_PAGE = 16,
    BP_ITEMS_PER_PAGE = BP_LEAVES_PER_PAGE * BP_LEAF_BOXES,
    BP_MIN_LEAF_BOXES = 12 /* a leaf that drops below this is merged into other leaves */
};

/* What the tree holds for one box. */
typedef struct bp_item {
    bp_box box; /* the slot's fat box if `is_fat`, and otherwise its exact box */
    uint32_t slot, index, layers;
    bool is_fat;
} bp_item;

typedef struct bp_leaf_header {
    bp_box bounds; /* of its items, with a margin for them to move in */
    uint64_t fat;  /* a bit for each item that is fat */
    uint32_t count;
    uint32_t next_free;
} bp_leaf_header;

/* An item's place is its leaf's number * BP_LEAF_BOXES + its position in the leaf. Each field has
 * its own array, so that an edit or a query reads few cache lines. */
typedef struct bp_leaf_page {
    bp_leaf_header headers[BP_LEAVES_PER_PAGE];
    bp_box boxes[BP_ITEMS_PER_PAGE];
    uint32_t slots[BP_ITEMS_PER_PAGE], indices[BP_ITEMS_PER_PAGE], layers[BP_ITEMS_PER_PAGE];
} bp_leaf_page;

/* Starts zeroed, except for `slots`, `memory` and the tree's kernel. */
typedef struct bp_leaves {
    const bp_slots *slots; /* each slot's place is kept up to date */
    bp_memory *memory;
    bp_rtree tree;
    bp_pages pages;
    uint32_t count; /* of leaves, including the free ones */
    uint32_t first_free, free_count;
    size_t item_count;
} bp_leaves;

static inline bp_leaf_page *bp_page_of_leaf(const bp_leaves *leaves, uint32_t leaf) {
    return bp_page(&leaves->pages, leaf / BP_LEAVES_PER_PAGE);
}

static inline bp_leaf_header *bp_header_of(const bp_leaves *leaves, uint32_t leaf) {
    return &bp_page_of_leaf(leaves, leaf)->headers[leaf % BP_LEAVES_PER_PAGE];
}

/* A field of bp_leaf_page, for the item at one place. */
#define BP_ITEM(leaves, field, place)                                                              \
    (bp_page_of_leaf(leaves, (place) / BP_LEAF_BOXES)->field[(place) % BP_ITEMS_PER_PAGE])

/* An item's bit in the `fat` field of its leaf. */
static inline uint64_t bp_place_bit(uint32_t place) {
    return UINT64_C(1) << (place % BP_LEAF_BOXES);
}

static inline bool bp_is_fat_item(const bp_leaves *leaves, uint32_t place) {
    return (bp_header_of(leaves, place / BP_LEAF_BOXES)->fat & bp_place_bit(place)) != 0;
}

/* An item's exact box: the one that the caller set, even if the item is fat. */
static inline const bp_box *bp_exact_box(const bp_leaves *leaves, uint32_t place) {
    if (bp_is_fat_item(leaves, place)) {
        const uint32_t slot = BP_ITEM(leaves, slots, place);
        return &BP_SLOT(leaves->slots, boxes, slot);
    }
    return &BP_ITEM(leaves, boxes, place);
}

/* Makes an item that holds a slot's exact box. */
static inline bp_item bp_exact_item(const bp_slots *slots, uint32_t slot) {
    return (bp_item){.box = BP_SLOT(slots, boxes, slot),
                     .slot = slot,
                     .index = BP_SLOT(slots, indices, slot),
                     .layers = bp_filter_in(slots, slot).layers};
}

static inline void bp_set_fat_bit(const bp_leaves *leaves, uint32_t place, bool is_fat) {
    bp_leaf_header *header = bp_header_of(leaves, place / BP_LEAF_BOXES);
    if (is_fat) {
        header->fat |= bp_place_bit(place);
    } else {
        header->fat &= ~bp_place_bit(place);
    }
}

/* Whether `box` is inside the bounds of the leaf that has this place. */
static inline bool bp_fits_leaf(const bp_leaves *leaves, uint32_t place, const bp_box *box) {
    return bp_contains(&bp_header_of(leaves, place / BP_LEAF_BOXES)->bounds, box);
}

/* Replaces the box of the item at a place. The new box must be inside the leaf's bounds. */
static inline void bp_replace_box(const bp_leaves *leaves, uint32_t place, bp_box box,
                                  bool is_fat) {
    BP_ASSERT(bp_fits_leaf(leaves, place, &box));
    BP_ITEM(leaves, boxes, place) = box;
    bp_set_fat_bit(leaves, place, is_fat);
}

/* Copies a leaf's items to columns, which use the memory of `copy`. Their ids are the boxes'
 * indices. A fat item gives its fat box. */
static inline bp_columns bp_leaf_to_columns(const bp_leaves *leaves, uint32_t leaf,
                                            bp_leaf_copy *copy) {
    const uint32_t first = leaf * BP_LEAF_BOXES;
    bp_columns columns = leaves->tree.kernel->to_columns(&BP_ITEM(leaves, boxes, first),
                                                         bp_header_of(leaves, leaf)->count, copy);
    columns.id = &BP_ITEM(leaves, indices, first);
    columns.layers = bp_has_filters(leaves->slots) ? &BP_ITEM(leaves, layers, first) : NULL;
    return columns;
}

/* Allocates all that one bp_put_item, bp_move_item or bp_add_leaf may need. False when memory runs
 * out. */
bool bp_reserve_item(bp_leaves *leaves);

/* Puts a new item in the leaf that suits it best. */
void bp_put_item(bp_leaves *leaves, const bp_item *item);

/* Replaces the item of the same slot, and chooses its leaf again. */
void bp_move_item(bp_leaves *leaves, const bp_item *item);

/* Takes a slot's item out of the tree. It cannot fail. */
void bp_remove_item(bp_leaves *leaves, uint32_t slot);

/* Makes a leaf of `count` new items, which must be from 1 to BP_LEAF_BOXES - 1. */
void bp_add_leaf(bp_leaves *leaves, const bp_item *items, size_t count);

/* Empties the tree, and keeps its memory. */
void bp_clear_leaves(bp_leaves *leaves);

/* bulk_load.c: puts every present slot in an empty tree, with no fat boxes. That is several times
 * quicker than one at a time. When memory runs out, it returns false and the tree is empty. */
bool bp_load_leaves(bp_leaves *leaves, bp_buffer *scratch);

/* Allocates all that bp_copy_leaves needs. False when memory runs out. */
bool bp_reserve_leaves_copy(bp_leaves *to, const bp_leaves *from);

void bp_copy_leaves(bp_leaves *to, const bp_leaves *from);

#endif
