/* Orders a tree band so that each run of BP_LEAF_BOXES has tight bounds, as in the
 * sort-tile-recursive packing of an R-tree. The boxes are sorted on one axis and divided into slabs
 * of equal count, and each slab likewise on the other axis. Boxes longer than a slab are set aside
 * and divided among themselves, so long boxes end up beside those that run the same way. */
#include "bands_order.h"

enum {
    SAMPLES = 16,
    NEIGHBOUR_PLACES = BP_LEAF_BOXES / 4, /* how far apart in the order two neighbours are */
    MAX_POOR_ROUNDS = 2, /* a round is poor if under an eighth of its boxes are short */
};

static const bp_box *box_in_order(const bp_sorter *sorter, size_t place) {
    BP_ASSERT(place < sorter->entries.count);
    return bp_span_box(sorter->entries, sorter->job.order[place]);
}

/* Samples the boxes, and compares each with the box that comes `places` later in the sorted order.
 * True if at least a quarter of them end before that later box begins. */
static bool some_end_within(const bp_sorter *sorter, int axis, size_t places) {
    int ended = 0;
    for (size_t i = 0; i < SAMPLES; i++) {
        const size_t place = bp_random_below(i, sorter->entries.count - places);
        const bp_box *box = box_in_order(sorter, place);
        const bp_box *later = box_in_order(sorter, place + places);
        if (bp_max_on(box, axis) < bp_min_on(later, axis)) {
            ended++;
        }
    }
    return ended >= SAMPLES / 4;
}

/* Whether nearly all the sampled boxes overlap, on the other axis, a box that is near them in the
 * order along `axis`. */
static bool lie_side_by_side(const bp_sorter *sorter, int axis) {
    const int across = bp_other_axis(axis);
    int overlaps = 0;
    for (size_t i = 0; i < SAMPLES; i++) {
        const size_t place = bp_random_below(i, sorter->entries.count - NEIGHBOUR_PLACES);
        const bp_box *a = box_in_order(sorter, place);
        const bp_box *b = box_in_order(sorter, place + NEIGHBOUR_PLACES);
        if (bp_min_on(a, across) <= bp_max_on(b, across) &&
            bp_min_on(b, across) <= bp_max_on(a, across)) {
            overlaps++;
        }
    }
    const int allowed_exceptions = 2;
    return overlaps >= SAMPLES - allowed_exceptions;
}

/* Returns the number of boxes in a slab, a multiple of BP_LEAF_BOXES. A slab of one leaf is so thin
 * that many long boxes would cross it. It is used only if the boxes lie side by side, or if they
 * are already one slab of an earlier division (`is_slab`). */
static size_t choose_slab(const bp_sorter *sorter, int axis, bool is_slab) {
    const size_t count = sorter->entries.count;
    if ((is_slab || lie_side_by_side(sorter, axis)) &&
        some_end_within(sorter, axis, NEIGHBOUR_PLACES)) {
        return BP_LEAF_BOXES;
    }
    /* Start with a square layout, in which the slabs are as many as the leaves in each slab.
     * Double their width while most boxes are longer than half a slab. */
    size_t slab = (size_t)bp_sqrt((double)count / BP_LEAF_BOXES) * BP_LEAF_BOXES;
    while (4 * slab <= count && !some_end_within(sorter, axis, slab / 2)) {
        slab *= 2;
    }
    return slab;
}

/* Copies the entries in sorted order, but moves to the end those that extend more than `margin`
 * boxes past their slab. Returns the number that were not moved. */
static size_t move_long_to_end(const bp_sorter *sorter, int axis, size_t slab, size_t margin,
                               bp_entry *to) {
    const bp_entry *entries = sorter->entries.first;
    const size_t count = sorter->entries.count;
    const uint32_t *order = sorter->job.order;
    size_t kept = 0;
    for (size_t first = 0; first < count; first += slab) {
        const size_t end = BP_MIN(first + slab, count);
        const float limit =
            end + margin < count ? bp_min_on(box_in_order(sorter, end + margin), axis) : INFINITY;
        for (size_t i = first; i < end; i++) {
            const bp_entry *entry = &entries[order[i]];
            /* Branch-free for speed, as short and long boxes come in no predictable order. */
            const bool is_short = bp_max_on(&entry->box, axis) < limit;
            const size_t moved = i - kept;
            const size_t place = is_short ? kept : count - 1 - moved;
            to[place] = *entry;
            kept += is_short;
        }
    }
    return kept;
}

/* Each round sorts the entries on one axis, arranges each slab of short boxes, and leaves the long
 * boxes for the next round, on the other axis. A round moves the entries from `from` to `spare`,
 * and the two arrays then swap roles. The entries end in `result`, which is one of those arrays. */
static void arrange(bp_sorter sorter, bp_entry *from, bp_entry *spare, bp_entry *result,
                    size_t count, int axis, bool is_slab) {
    int poor_rounds = 0; /* in a row */
    while (count > BP_LEAF_BOXES) {
        sorter.entries = (bp_span){.first = from, .stride = sizeof *from, .count = count};
        const bp_box extent = sorter.kernel->measure(sorter.entries).extent;
        if (!bp_sort_roughly(&sorter, &extent, axis)) {
            bp_sort_clustered(&sorter, axis);
        }
        const size_t slab = choose_slab(&sorter, axis, is_slab);
        BP_ASSERT(slab > 0 && slab % BP_LEAF_BOXES == 0);
        /* Repeated poor rounds mean that the boxes are long on both axes. The margin then covers
         * all the boxes, so that none is set aside and the loop ends. */
        const size_t margin = poor_rounds < MAX_POOR_ROUNDS ? slab : count;
        const size_t kept = move_long_to_end(&sorter, axis, slab, margin, spare);
        /* Short boxes that do not fill a leaf are left for the next round, if there is one. */
        const size_t arranged = kept == count ? count : kept / BP_LEAF_BOXES * BP_LEAF_BOXES;
        /* The entries are now in `spare`, so each slab uses its part of `from` as spare room. */
        for (size_t first = 0; first < arranged; first += slab) {
            arrange(sorter, spare + first, from + first, result + first,
                    BP_MIN(slab, arranged - first), bp_other_axis(axis), true);
        }
        if (arranged < count / 8) {
            poor_rounds++;
        } else {
            poor_rounds = 0;
        }
        bp_entry *rest = spare + arranged;
        spare = from + arranged;
        from = rest;
        result += arranged;
        count -= arranged;
        axis = bp_other_axis(axis);
    }
    if (from != result) {
        memcpy(result, from, count * sizeof *from);
    }
}

void bp_order_for_tree(bp_sorter *sorter, int axis, bp_entry *to) {
    const size_t count = sorter->entries.count;
    const bool is_slab = false;
    /* `to` is both the spare array and the result. */
    arrange(*sorter, (bp_entry *)sorter->entries.first, to, to, count, axis, is_slab);
    /* The entries themselves are now in order, so place i holds entry i. */
    for (size_t i = 0; i < count; i++) {
        sorter->job.order[i] = (uint32_t)i;
    }
    /* The kernels need BP_MAX_WIDTH items of padding after the order. */
    memset(sorter->job.order + count, 0, BP_MAX_WIDTH * sizeof *sorter->job.order);
}
