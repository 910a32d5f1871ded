/* The bounding-volume tree that queries and joins use. Its leaves are runs of a band's sorted
 * boxes, so there are few of them and no box is copied. A node has up to eight children, taken in Z
 * order unless the bands are even. */
#include "bands.h"
#include "numbers.h"
#include "sort.h"

enum {
    FEW_BOXES = 4,                    /* tight_length always searches a run this short for a gap */
    MIN_CHILDREN = 3,                 /* in every node but the last of its level */
    Z_BINS = 256,                     /* on each axis of the Z curve */
    FEW_LEAVES = BP_LANES * BP_LANES, /* up to this many are not worth putting in Z order */
};

/* A child's key has its place on the Z curve from this bit up, and its index in the low half. */
enum { Z_SHIFT = 32 };

static size_t full_leaves(size_t boxes) {
    return (boxes + BP_LEAF_BOXES - 1) / BP_LEAF_BOXES;
}

/* The leaves to reserve for a band. Some are spare, because tight_length may end a leaf early. */
static size_t max_leaves(size_t boxes) {
    return full_leaves(boxes) + full_leaves(boxes) / 4 + 2 * FEW_BOXES;
}

void bp_assign_leaves(bp_bands_state *self, bp_band *band) {
    band->first_leaf = (uint32_t)self->leaf_capacity;
    if (band->count > 0) {
        self->leaf_capacity += max_leaves(band->count);
    }
}

bool bp_reserve_leaves(bp_bands_state *self, const bp_frame *frame, size_t kept) {
    if (!bp_grow(frame->memory, &self->leaves, kept, self->leaf_capacity, sizeof(bp_leaf))) {
        return false;
    }
    if (!self->has_layers) {
        return true;
    }
    const size_t bytes_per_leaf = BP_LEAF_BOXES * sizeof(uint32_t);
    return bp_grow(frame->memory, &self->layers, kept, self->leaf_capacity, bytes_per_leaf) != NULL;
}

/* How many boxes of a run to put in one leaf. A leaf that spanned the gap between two clusters
 * would be entered by every ray through the gap. So the leaf ends at a wide gap in the middle of
 * the run's range, if there is one. To save time, a run is not searched for that gap if it has more
 * than a few boxes and its median is near the middle. */
static size_t tight_length(const float *suffix_min, size_t count) {
    const float middle = suffix_min[0] / 2 + suffix_min[count - 1] / 2;
    const float quarter = suffix_min[count - 1] / 4 - suffix_min[0] / 4;
    const float median = suffix_min[count / 2];
    if (count > FEW_BOXES && median >= middle - quarter && median <= middle + quarter) {
        return count;
    }
    size_t before = bp_count_below(suffix_min, count, middle, /*or_equal=*/false);
    bool at_gap =
        before > 0 && before < count && suffix_min[before] - suffix_min[before - 1] > quarter / 2;
    if (at_gap) {
        return tight_length(suffix_min, before);
    }
    return count;
}

/* Copies a run's layers beside its boxes, and returns their union. */
static uint32_t gather_layers(const bp_filter *filters, const bp_columns *columns, size_t first,
                              size_t count) {
    if (!filters) {
        return BP_ALL_LAYERS;
    }
    uint32_t all = 0;
    for (size_t i = first; i < first + count; i++) {
        const uint32_t layers = filters[bp_index_of(columns->id[i])].layers;
        columns->layers[i] = layers;
        all |= layers;
    }
    return all;
}

void bp_make_leaves(const bp_bands_state *self, const bp_frame *frame, bp_band *band) {
    const bp_columns columns = bp_band_columns(self, band);
    bp_leaf *leaves = (bp_leaf *)self->leaves.data + band->first_leaf;
    const size_t capacity = max_leaves(columns.count);
    /* The columns are stored one after another, so this is the distance between two of them. */
    const uint32_t column_length = (uint32_t)(columns.max - columns.min);
    uint32_t made = 0;
    band->bounds = BP_EMPTY_BOX;
    /* Copies count towards the bounds only in a tree band. */
    const uint32_t ignored_flags = band->uses_tree ? 0 : BP_COPY_FLAGS;
    size_t first = 0;
    while (first < columns.count) {
        BP_ASSERT(made < capacity);
        const size_t left = columns.count - first;
        size_t count = BP_MIN(left, BP_LEAF_BOXES);
        const bool may_have_gap = count > FEW_BOXES || !self->is_even;
        const bool has_spare_leaf = made + full_leaves(left) < capacity;
        if (!band->uses_tree && may_have_gap && has_spare_leaf) {
            count = tight_length(columns.suffix_min + first, count);
        }
        const bp_box bounds = self->kernel->bounds_of_run(&columns, first, count, ignored_flags);
        const uint32_t layers = gather_layers(frame->filters, &columns, first, count);
        /* A leaf of only copies has empty bounds, and is dropped. */
        if (!bp_box_is_empty(&bounds)) {
            leaves[made] =
                (bp_leaf){.bounds = bounds,
                          .offset = band->offset + first,
                          .length = column_length,
                          .layers = layers,
                          .first_layers = band->first_leaf * BP_LEAF_BOXES + (uint32_t)first,
                          .count = (uint8_t)count,
                          .along = (uint8_t)columns.along};
            made++;
            band->bounds = bp_union(band->bounds, bounds);
        }
        first += count;
    }
    band->leaf_count = made;
}

/* Moves bit i of a byte to bit 2i, so that two bytes can be interleaved. */
static uint64_t spread_bits(uint32_t bits) {
    bits = (bits | bits << 4) & 0x0F0F;
    bits = (bits | bits << 2) & 0x3333;
    return (bits | bits << 1) & 0x5555;
}

static bp_box bounds_of(const bp_bands_state *self, uint32_t child) {
    if (child & BP_IS_LEAF) {
        return ((const bp_leaf *)self->leaves.data)[child & ~BP_IS_LEAF].bounds;
    }
    return bp_node_bounds((const bp_node *)self->nodes.data + child);
}

/* Sorts the children along the Z curve, unless they are few or the bands are even. The low half of
 * each key holds a child's index. `keys` must have room for 2 * count keys. Returns the sorted
 * keys. */
static uint64_t *order_children(const bp_bands_state *self, const bp_box *extent, uint64_t *keys,
                                size_t count) {
    if (count <= FEW_LEAVES || self->is_even) {
        return keys;
    }
    const bp_binning x_bins = bp_make_binning(extent, BP_X, Z_BINS);
    const bp_binning y_bins = bp_make_binning(extent, BP_Y, Z_BINS);
    for (size_t i = 0; i < count; i++) {
        const bp_box box = bounds_of(self, (uint32_t)keys[i]);
        const uint64_t x_bits = spread_bits(bp_bin_of(&x_bins, box.min_x));
        const uint64_t y_bits = spread_bits(bp_bin_of(&y_bins, box.min_y));
        const uint64_t z_place = x_bits | (y_bits << 1);
        keys[i] |= z_place << Z_SHIFT;
    }
    return bp_sort(keys, keys + count, count, Z_SHIFT);
}

static bool has_higher_top_bit(uint64_t a, uint64_t b) {
    /* If their highest bits are the same, the exclusive or clears it and so is less than both. */
    return a > b && (a ^ b) > b;
}

/* How many of the next children to put in one node. The node ends at the longest jump along the Z
 * curve (the highest bit in which two keys differ), so a node seldom spans two clusters. */
static size_t node_size(const uint64_t *keys, size_t left) {
    if (left <= BP_LANES) {
        return left;
    }
    size_t size = BP_LANES;
    uint64_t longest = 0;
    for (size_t i = BP_LANES; i >= MIN_CHILDREN; i--) {
        const uint64_t jump = (keys[i - 1] ^ keys[i]) >> Z_SHIFT;
        if (has_higher_top_bit(jump, longest)) {
            size = i;
            longest = jump;
        }
    }
    return size;
}

static uint32_t layers_of(const bp_bands_state *self, uint32_t child) {
    if (child & BP_IS_LEAF) {
        return ((const bp_leaf *)self->leaves.data)[child & ~BP_IS_LEAF].layers;
    }
    return bp_node_layers((const bp_node *)self->nodes.data + child);
}

/* Replaces the children listed in `keys` with their new parents, and returns the parents' count. */
static size_t build_level(const bp_bands_state *self, uint64_t *keys, size_t count,
                          uint32_t *node_count) {
    size_t parents = 0;
    size_t first = 0;
    while (first < count) {
        const size_t left = count - first;
        const size_t size = self->is_even ? BP_MIN(left, BP_LANES) : node_size(keys + first, left);
        BP_ASSERT((*node_count + 1) * sizeof(bp_node) <= self->nodes.capacity);
        bp_node *node = (bp_node *)self->nodes.data + *node_count;
        for (size_t lane = 0; lane < size; lane++) {
            const uint32_t child = (uint32_t)keys[first + lane];
            bp_set_lane(node, lane, bounds_of(self, child), layers_of(self, child), child);
        }
        for (size_t lane = size; lane < BP_LANES; lane++) {
            bp_set_lane(node, lane, BP_EMPTY_BOX, /*layers=*/0, /*child=*/0);
        }
        /* A parent takes its first child's place on the Z curve. */
        const uint64_t z_place = keys[first] >> Z_SHIFT;
        keys[parents] = (z_place << Z_SHIFT) | *node_count;
        parents++;
        *node_count += 1;
        first += size;
    }
    return parents;
}

/* Builds the tree over the children listed in `keys`, and returns its root. */
static uint32_t build_levels(const bp_bands_state *self, uint64_t *keys, size_t count,
                             uint32_t *node_count) {
    BP_ASSERT(count > 0);
    do {
        count = build_level(self, keys, count, node_count);
    } while (count > 1);
    return *node_count - 1;
}

/* An upper bound on the nodes that build_levels makes. */
static size_t max_nodes_over(const bp_bands_state *self, size_t children, bool is_z_ordered) {
    const size_t min_children = self->is_even || !is_z_ordered ? BP_LANES : MIN_CHILDREN;
    size_t nodes = 0;
    do {
        children = (children + min_children - 1) / min_children;
        nodes += children;
    } while (children > 1);
    return nodes;
}

bool bp_build_tree(bp_bands_state *self, const bp_frame *frame) {
    size_t max_nodes = max_nodes_over(self, self->leaf_capacity, /*is_z_ordered=*/true);
    for (size_t i = 0; i < self->band_count; i++) {
        const bp_band *band = bp_band_at(self, i);
        if (band->uses_tree) {
            max_nodes += max_nodes_over(self, band->leaf_count, /*is_z_ordered=*/false);
        }
    }
    uint64_t *keys =
        bp_reserve(frame->memory, &self->scratch, 2 * self->leaf_capacity, sizeof *keys);
    if (!keys) {
        return false;
    }
    if (!bp_reserve(frame->memory, &self->nodes, max_nodes, sizeof(bp_node))) {
        return false;
    }
    size_t count = 0;
    uint32_t node_count = 0;
    for (size_t i = 0; i < self->band_count; i++) {
        bp_band *band = bp_band_at(self, i);
        BP_ASSERT(band->status == BP_BAND_SORTED || band->status == BP_BAND_CUT);
        for (uint32_t leaf = 0; leaf < band->leaf_count; leaf++) {
            keys[count++] = BP_IS_LEAF | (band->first_leaf + leaf);
        }
        if (band->uses_tree) {
            /* The band's own subtree replaces its leaves in the list. */
            count -= band->leaf_count;
            band->root = build_levels(self, keys + count, band->leaf_count, &node_count);
            keys[count++] = band->root;
        }
    }
    uint64_t *ordered = order_children(self, &frame->summary.extent, keys, count);
    const uint32_t root = build_levels(self, ordered, count, &node_count);
    BP_ASSERT(node_count <= max_nodes);
    self->tree = (bp_tree){.pool = self->pool.data,
                           .layers = self->has_layers ? self->layers.data : NULL,
                           .leaves = self->leaves.data,
                           .nodes = self->nodes.data,
                           .root = root};
    return true;
}
