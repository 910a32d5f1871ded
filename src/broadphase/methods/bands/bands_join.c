/* The pairs between two sets, which may be cut differently, and those within a tree band. Each
 * outer leaf descends the inner tree, and drops its boxes that miss the node it is entering. If an
 * outer band touches only a few swept inner bands, it is instead merged with each of them. */
#include "bands.h"
#include "parallel.h"

enum {
    MANY_CHILDREN = 3,   /* descend tests outer boxes against a child if this many children touch */
    MAX_MERGES = 6,      /* the most inner bands that one outer band is merged with */
    LONG_BOX_BLOCKS = 8, /* a box that spans this many blocks is long */
};

typedef struct traversal {
    const bp_kernel_table *kernel;
    const bp_tree *inner;
    const bp_join *join;
    bp_columns outer;
    uint32_t first_leaf; /* pairs with earlier leaves have been found already */
} traversal;

static bool pair_with_leaf(const traversal *self, const bp_leaf *leaf, uint64_t active,
                           const bp_box *bounds) {
    const bp_columns inner_columns = bp_leaf_columns(self->inner, leaf);
    const uint64_t outer_bits = self->kernel->find_touching(&self->outer, active, &leaf->bounds);
    if (outer_bits == 0) {
        return true;
    }
    const uint64_t inner_bits =
        self->kernel->find_touching(&inner_columns, bp_all_bits(&inner_columns), bounds);
    self->join->worker->node_tests += self->outer.count + inner_columns.count;
    if (inner_bits == 0) {
        return true;
    }
    const bp_leaf_subset outer = {.columns = &self->outer, .bits = outer_bits};
    const bp_leaf_subset inner = {.columns = &inner_columns, .bits = inner_bits};
    return self->kernel->pair_leaves(&outer, &inner, self->join);
}

/* Pairs the outer leaf with the inner leaves under node `from`. `active` has a bit for each outer
 * box that may still touch them, and `bounds` holds the whole outer leaf. */
static bool descend(const traversal *self, uint32_t from, uint64_t active, const bp_box *bounds) {
    const bp_node *node = &self->inner->nodes[from];
    const unsigned children = self->kernel->queries->touched_children(node, bounds);
    self->join->worker->node_tests += BP_LANES;
    for (unsigned rest = children; rest; rest &= rest - 1) {
        const size_t lane = bp_lowest_bit(rest);
        const uint32_t child = node->children[lane];
        if (child & BP_IS_LEAF) {
            const uint32_t leaf = child & ~BP_IS_LEAF;
            if (leaf < self->first_leaf) {
                continue;
            }
            if (!pair_with_leaf(self, &self->inner->leaves[leaf], active, bounds)) {
                return false;
            }
            continue;
        }
        uint64_t near = active;
        if (bp_count_bits(children) >= MANY_CHILDREN) {
            const bp_box child_bounds = bp_lane_bounds(node, lane);
            near = self->kernel->find_touching(&self->outer, active, &child_bounds);
        }
        if (near == 0) {
            continue;
        }
        if (!descend(self, child, near, bounds)) {
            return false;
        }
    }
    return true;
}

bool bp_search_tree_band(const bp_bands_state *self, const bp_band *band, bp_worker *worker) {
    BP_ASSERT(band->uses_tree && band->status == BP_BAND_SORTED);
    const bp_join join = {.worker = worker, .order = BP_LOWER_FIRST, .same_cell = true};
    traversal state = {.kernel = self->kernel, .inner = &self->tree, .join = &join};
    for (uint32_t i = band->first_leaf; i < band->first_leaf + band->leaf_count; i++) {
        const bp_leaf *leaf = &self->tree.leaves[i];
        state.outer = bp_leaf_columns(&self->tree, leaf);
        state.first_leaf = i + 1;
        const bp_leaf_subset all = {&state.outer, bp_all_bits(&state.outer)};
        /* With NULL as the second leaf, this finds the pairs within the first. */
        if (!self->kernel->pair_leaves(&all, NULL, &join)) {
            return false;
        }
        if (!descend(&state, band->root, all.bits, &leaf->bounds)) {
            return false;
        }
    }
    return true;
}

/* One long inner box makes a merge slow: every outer box beside it is checked against all the inner
 * boxes that it spans. */
static bool has_long_boxes(const bp_columns *columns) {
    for (size_t block = 0; (block + LONG_BOX_BLOCKS) * BP_LANES < columns->count;
         block += LONG_BOX_BLOCKS) {
        const size_t far_box = (block + LONG_BOX_BLOCKS) * BP_LANES;
        if (columns->prefix_max[block] >= columns->suffix_min[far_box]) {
            return true;
        }
    }
    return false;
}

/* Lists the inner bands that a band touches, and returns their number. Returns SIZE_MAX if the band
 * should descend the tree instead of being merged with them. */
static size_t find_merges(const bp_band *band, const bp_bands_state *inner,
                          const bp_band *touched[MAX_MERGES]) {
    if (band->uses_tree || inner->band_count > band->count) {
        return SIZE_MAX;
    }
    size_t count = 0;
    for (size_t i = 0; i < inner->band_count; i++) {
        const bp_band *other = bp_band_at(inner, i);
        if (other->leaf_count == 0 || !bp_touch(&band->bounds, &other->bounds)) {
            continue;
        }
        const bp_columns columns = bp_band_columns(inner, other);
        if (count == MAX_MERGES || other->uses_tree || other->along != band->along ||
            has_long_boxes(&columns)) {
            return SIZE_MAX;
        }
        touched[count++] = other;
    }
    return count;
}

static bool join_band(const bp_bands_state *self, const bp_band *band, const bp_bands_state *inner,
                      const bp_join *join) {
    const bp_band *touched[MAX_MERGES];
    const size_t merges = find_merges(band, inner, touched);
    if (merges <= MAX_MERGES) {
        const bp_kernel_table *kernel = bp_kernel_for(join->worker, self->kernel);
        const bp_columns outer_columns = bp_band_columns(self, band);
        for (size_t i = 0; i < merges; i++) {
            const bp_columns inner_columns = bp_band_columns(inner, touched[i]);
            if (!kernel->merge(&outer_columns, &inner_columns, &touched[i]->bounds, join)) {
                return false;
            }
        }
        return true;
    }
    traversal state = {.kernel = self->kernel, .inner = &inner->tree, .join = join};
    for (size_t i = 0; i < band->leaf_count; i++) {
        const bp_leaf *leaf = &self->tree.leaves[band->first_leaf + i];
        state.outer = bp_leaf_columns(&self->tree, leaf);
        if (!descend(&state, state.inner->root, bp_all_bits(&state.outer), &leaf->bounds)) {
            return false;
        }
    }
    return true;
}

bool bp_join_bands(const void *outer, uint32_t share, uint32_t shares, const void *inner,
                   const bp_join *join) {
    const bp_bands_state *self = outer;
    const size_t end = bp_share_start(self->band_count, share + 1, shares);
    for (size_t i = bp_share_start(self->band_count, share, shares); i < end; i++) {
        const bp_band *band = bp_band_at(self, i);
        if (band->leaf_count == 0) {
            continue;
        }
        if (!join_band(self, band, inner, join)) {
            return false;
        }
    }
    return true;
}
