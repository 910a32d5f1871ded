/* Orders a tree band so that each run of BP_LEAF_BOXES has tight bounds, as in the
 * sort-tile-recursive packing of an R-tree. The boxes are sorted on one axis and divided into slabs
 * of equal count, and each slab likewise on the other axis. Boxes longer than a slab are set aside
 * and divided among themselves, so long boxes end up beside those that run the same way. */
#include "bands_order.h"

enum { SAMPLES = 16 };

static const bp_box *box_in_order(const bp_sorter *sorter, size_t place) {
    return bp_span_box(sorter->entries, sorter->job.order[place]);
}

/* Whether at least a quarter of the boxes end before the box `places` later in the order begins. */
static bool some_end_within(const bp_sorter *sorter, int axis, size_t places) {
    int ended = 0;
    for (size_t i = 0; i < SAMPLES; i++) {
        const size_t place = bp_random_below(i, sorter->entries.count - places);
        ended += bp_max_on(box_in_order(sorter, place), axis) <
                 bp_min_on(box_in_order(sorter, place + places), axis);
    }
    return ended >= SAMPLES / 4;
}

/* Whether nearly all the boxes overlap their neighbours in the order on the other axis. */
static bool lie_side_by_side(const bp_sorter *sorter, int axis) {
    int overlaps = 0;
    for (size_t i = 0; i < SAMPLES; i++) {
        const size_t place = bp_random_below(i, sorter->entries.count - BP_LEAF_BOXES / 4);
        const bp_box *a = box_in_order(sorter, place);
        const bp_box *b = box_in_order(sorter, place + BP_LEAF_BOXES / 4);
        overlaps += bp_min_on(a, 1 - axis) <= bp_max_on(b, 1 - axis) &&
                    bp_min_on(b, 1 - axis) <= bp_max_on(a, 1 - axis);
    }
    return overlaps >= SAMPLES - 2;
}

/* Returns the boxes in a slab, a multiple of BP_LEAF_BOXES. A slab of one leaf is a thin sliver
 * that many long boxes would cross, so it is used only if its boxes fill it or it is in a slab. */
static size_t choose_slab(const bp_sorter *sorter, int axis, bool is_slab) {
    const size_t count = sorter->entries.count;
    if ((is_slab || lie_side_by_side(sorter, axis)) &&
        some_end_within(sorter, axis, BP_LEAF_BOXES / 4)) {
        return BP_LEAF_BOXES;
    }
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
            const bool is_short = (&entry->box.max_x)[axis] < limit;
            to[is_short ? kept : count - 1 - (i - kept)] = *entry;
            kept += is_short;
        }
    }
    return kept;
}

/* Each step moves the entries between `from` and `spare`. They end in `result`, which is either. */
static void arrange(bp_sorter sorter, bp_entry *from, bp_entry *spare, bp_entry *result,
                    size_t count, int axis, bool is_slab) {
    for (int stalls = 0; count > BP_LEAF_BOXES; axis = 1 - axis) {
        sorter.entries = (bp_span){from, sizeof *from, count};
        const bp_box extent = sorter.kernel->measure(sorter.entries).extent;
        if (!bp_sort_roughly(&sorter, &extent, axis)) {
            bp_sort_clustered(&sorter, axis);
        }
        const size_t slab = choose_slab(&sorter, axis, is_slab);
        /* After two stalls, the boxes must be long on both axes: divide them anyway. */
        const size_t kept = move_long_to_end(&sorter, axis, slab, stalls < 2 ? slab : count, spare);
        const size_t done = kept == count ? count : kept / BP_LEAF_BOXES * BP_LEAF_BOXES;
        for (size_t first = 0; first < done; first += slab) {
            arrange(sorter, spare + first, from + first, result + first, BP_MIN(slab, done - first),
                    1 - axis, true);
        }
        stalls = done < count / 8 ? stalls + 1 : 0;
        bp_entry *rest = spare + done;
        spare = from + done;
        from = rest;
        result += done;
        count -= done;
    }
    if (from != result) {
        memcpy(result, from, count * sizeof *from);
    }
}

void bp_order_for_tree(bp_sorter *sorter, int axis, bp_entry *to) {
    const size_t count = sorter->entries.count;
    arrange(*sorter, (bp_entry *)sorter->entries.first, to, to, count, axis, false);
    for (size_t i = 0; i < count + BP_MAX_WIDTH; i++) {
        sorter->job.order[i] = i < count ? (uint32_t)i : 0;
    }
}
