/* Filling an empty tree with all the boxes at once. Their centres are split in two, again and
 * again, until each part fits in a leaf. */
#include "leaves.h"

enum {
    MAX_LOADED_BOXES = 60, /* the most in one leaf, so that it has room for a few more */
    SAMPLE_SIZE = 16,
    MAX_UNEVEN_SPLITS = 64 /* from this depth on, parts are simply halved, which bounds the work */
};

typedef struct centre {
    float on[2]; /* indexed by axis */
    uint32_t slot;
} centre;

/* Splits at the mean of a sample, on the axis where the sample is wider. It moves the centres that
 * are below the mean to the front, and returns their number. */
static size_t split_centres(centre *centres, size_t count) {
    bp_box extent = BP_EMPTY_BOX;
    float mean[2] = {0, 0};
    for (size_t i = 0; i < SAMPLE_SIZE; i++) {
        const float *point = centres[i * (count - 1) / (SAMPLE_SIZE - 1)].on;
        extent = bp_union(extent, (bp_box){point[BP_X], point[BP_Y], point[BP_X], point[BP_Y]});
        mean[BP_X] += point[BP_X] / SAMPLE_SIZE;
        mean[BP_Y] += point[BP_Y] / SAMPLE_SIZE;
    }
    const int axis = bp_length_on(&extent, BP_X) >= bp_length_on(&extent, BP_Y) ? BP_X : BP_Y;
    size_t front = 0;
    for (size_t i = 0; i < count; i++) {
        /* To avoid a branch, every centre is swapped, but `front` advances only for a low one. */
        const bool is_low = centres[i].on[axis] < mean[axis];
        const centre swapped = centres[i];
        centres[i] = centres[front];
        centres[front] = swapped;
        front += is_low ? 1 : 0;
    }
    return front;
}

/* Makes a leaf of these boxes or, if they are too few, puts them in other leaves. False when memory
 * runs out. */
static bool load_leaf(bp_leaves *leaves, const centre *centres, size_t count) {
    bp_item items[MAX_LOADED_BOXES];
    for (size_t i = 0; i < count; i++) {
        items[i] = bp_exact_item(leaves->slots, centres[i].slot);
    }
    if (count >= BP_MIN_LEAF_BOXES) {
        if (!bp_reserve_item(leaves)) {
            return false;
        }
        bp_add_leaf(leaves, items, count);
        return true;
    }
    for (size_t i = 0; i < count; i++) {
        if (!bp_reserve_item(leaves)) {
            return false;
        }
        bp_put_item(leaves, &items[i]);
    }
    return true;
}

/* False when memory runs out. */
static bool load_part(bp_leaves *leaves, centre *centres, size_t count, int depth) {
    if (count <= MAX_LOADED_BOXES) {
        return load_leaf(leaves, centres, count);
    }
    size_t front = 0;
    if (depth < MAX_UNEVEN_SPLITS) {
        front = split_centres(centres, count);
    }
    if (front == 0 || front == count) {
        front = count / 2;
    }
    if (!load_part(leaves, centres, front, depth + 1)) {
        return false;
    }
    return load_part(leaves, centres + front, count - front, depth + 1);
}

bool bp_load_leaves(bp_leaves *leaves, bp_buffer *scratch) {
    const bp_slots *slots = leaves->slots;
    BP_ASSERT(leaves->count == 0);
    centre *centres = bp_reserve(leaves->memory, scratch, slots->box_count, sizeof *centres);
    if (!centres) {
        return false;
    }
    size_t count = 0;
    for (uint32_t word = 0; word < bp_count_words(slots); word++) {
        for (uint64_t bits = BP_FLAGS(slots, present, word); bits; bits &= bits - 1) {
            const uint32_t slot = bp_first_slot(word, bits);
            const bp_box *box = &BP_SLOT(slots, boxes, slot);
            centres[count] = (centre){
                .on = {bp_middle(box->min_x, box->max_x), bp_middle(box->min_y, box->max_y)},
                .slot = slot};
            count++;
        }
    }
    if (!load_part(leaves, centres, count, /*depth=*/0)) {
        bp_clear_leaves(leaves);
        return false;
    }
    return true;
}
