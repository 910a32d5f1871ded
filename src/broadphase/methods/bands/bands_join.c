/* Pairs that no sweep finds: those of two sets, which need not be cut alike, and those of a tangled
 * band. One leaf at a time goes down a hierarchy, and sheds its boxes that are not near the way.
 * But where a band meets only a few plain bands of the other set, it is merged with each. */
#include "bands.h"
#include "parallel.h"

enum {
    MANY_WAYS = 3,
    FEW_BOXES = 6,
    MOST_MERGES = 6,
    LONG_REACH = 8, /* blocks */
};

typedef struct descent {
    const bp_kernel_table *kernel;
    const bp_hierarchy *asked;
    const bp_join *join;
    bp_columns asking;
    uint32_t first_leaf; /* earlier ones have asked already */
} descent;

/* Bounds for the asking boxes that are left. The old ones do if those are many. */
static bp_box narrowed(const descent *self, uint64_t left, bp_box bounds) {
    if (bp_count_bits(left) > FEW_BOXES) {
        return bounds;
    }
    for (bounds = BP_NOWHERE; left; left &= left - 1) {
        bounds = bp_union(bounds, bp_entry_at(&self->asking, bp_lowest_bit(left)).box);
    }
    return bounds;
}

static bool meet_leaf(const descent *self, const bp_leaf *leaf, uint64_t left,
                      const bp_box *bounds) {
    const bp_columns theirs = bp_leaf_columns(self->asked, leaf);
    const bp_some_boxes asking = {&self->asking,
                                  self->kernel->find_near(&self->asking, left, &leaf->bounds)};
    if (!asking.bits) {
        return true;
    }
    const bp_some_boxes asked = {&theirs,
                                 self->kernel->find_near(&theirs, bp_all_bits(&theirs), bounds)};
    self->join->worker->node_tests += self->asking.count + theirs.count;
    return !asked.bits || self->kernel->pair_leaves(&asking, &asked, self->join);
}

static bool descend(const descent *self, uint32_t from, uint64_t left, const bp_box *bounds) {
    const bp_fork *fork = &self->asked->forks[from];
    const unsigned ways = self->kernel->queries->meet_fork(fork, bounds);
    self->join->worker->node_tests += BP_LANES;
    for (unsigned rest = ways; rest; rest &= rest - 1) {
        const size_t lane = bp_lowest_bit(rest);
        const uint32_t child = fork->children[lane];
        if (child & BP_IS_LEAF) {
            if ((child & ~BP_IS_LEAF) >= self->first_leaf &&
                !meet_leaf(self, &self->asked->leaves[child & ~BP_IS_LEAF], left, bounds)) {
                return false;
            }
            continue;
        }
        uint64_t near = left;
        bp_box near_bounds = *bounds;
        if (bp_count_bits(ways) >= MANY_WAYS) {
            const bp_box way = bp_lane_bounds(fork, lane);
            near = self->kernel->find_near(&self->asking, left, &way);
            near_bounds = narrowed(self, near, *bounds);
        }
        if (near && !descend(self, child, near, &near_bounds)) {
            return false;
        }
    }
    return true;
}

bool bp_search_tangle(const bp_bands_state *self, const bp_band *band, bp_worker *worker) {
    const bp_join join = {.worker = worker, .order = BP_LOWER_FIRST, .is_one_cell = true};
    descent way = {.kernel = self->kernel, .asked = &self->hierarchy, .join = &join};
    for (uint32_t i = band->first_leaf; i < band->first_leaf + band->leaf_count; i++) {
        const bp_leaf *leaf = &self->hierarchy.leaves[i];
        way.asking = bp_leaf_columns(&self->hierarchy, leaf);
        way.first_leaf = i + 1;
        const bp_some_boxes all = {&way.asking, bp_all_bits(&way.asking)};
        if (!self->kernel->pair_leaves(&all, NULL, &join) ||
            !descend(&way, band->root, all.bits, &leaf->bounds)) {
            return false;
        }
    }
    return true;
}

/* A merge would check every asking box beside a long one against all that the long one passes. */
static bool has_long_boxes(const bp_columns *columns) {
    bool found = false;
    for (size_t i = 0; (i + LONG_REACH) * BP_LANES < columns->count; i += LONG_REACH) {
        found |= columns->reach[i] >= columns->floor[(i + LONG_REACH) * BP_LANES];
    }
    return found;
}

/* Lists the asked bands that a band meets, and returns their number; or more than MOST_MERGES if
 * it cannot be merged with them. */
static size_t find_merges(const bp_band *band, const bp_bands_state *asked,
                          const bp_band *met[MOST_MERGES]) {
    if (band->is_tangled || asked->band_count > band->count) {
        return SIZE_MAX;
    }
    size_t count = 0;
    for (size_t i = 0; i < asked->band_count; i++) {
        const bp_band *other = bp_band_at(asked, i);
        if (other->leaf_count == 0 || !bp_touch(&band->bounds, &other->bounds)) {
            continue;
        }
        const bp_columns columns = bp_band_columns(asked, other);
        if (count == MOST_MERGES || other->is_tangled || other->along != band->along ||
            has_long_boxes(&columns)) {
            return SIZE_MAX;
        }
        met[count++] = other;
    }
    return count;
}

static bool join_band(const bp_bands_state *self, const bp_band *band, const bp_bands_state *asked,
                      const bp_join *join) {
    const bp_band *met[MOST_MERGES];
    const size_t merges = find_merges(band, asked, met);
    bool going = true;
    if (merges <= MOST_MERGES) {
        const bp_columns own = bp_band_columns(self, band);
        for (size_t i = 0; going && i < merges; i++) {
            const bp_columns theirs = bp_band_columns(asked, met[i]);
            going = self->kernel->merge(&own, &theirs, &met[i]->bounds, join);
        }
        return going;
    }
    descent way = {.kernel = self->kernel, .asked = &asked->hierarchy, .join = join};
    for (size_t i = 0; going && i < band->leaf_count; i++) {
        const bp_leaf *leaf = &self->hierarchy.leaves[band->first_leaf + i];
        way.asking = bp_leaf_columns(&self->hierarchy, leaf);
        going = descend(&way, way.asked->root, bp_all_bits(&way.asking), &leaf->bounds);
    }
    return going;
}

bool bp_join_bands(const void *asking, uint32_t share, uint32_t shares, const void *asked,
                   const bp_join *join) {
    const bp_bands_state *self = asking;
    const size_t end = bp_share_start(self->band_count, share + 1, shares);
    for (size_t i = bp_share_start(self->band_count, share, shares); i < end; i++) {
        const bp_band *band = bp_band_at(self, i);
        if (band->leaf_count > 0 && !join_band(self, band, asked, join)) {
            return false;
        }
    }
    return true;
}
