/* The bounding-volume tree that queries and joins use. Its leaves are runs of a band's sorted
 * boxes, so there are few of them and no box is copied. A node has up to eight children, taken in Z
 * order unless the bands are even. */
#include "bands.h"
#include "numbers.h"
#include "sort.h"

enum { FEW_BOXES = 4, MIN_CHILDREN = 3, Z_BINS = 256, FEW_LEAVES = BP_LANES * BP_LANES };

static size_t full_leaves(size_t boxes) {
    return (boxes + BP_LEAF_BOXES - 1) / BP_LEAF_BOXES;
}

static size_t max_leaves(size_t boxes) {
    return full_leaves(boxes) + full_leaves(boxes) / 4 + 2 * FEW_BOXES;
}

void bp_assign_leaves(bp_bands_state *self, bp_band *band) {
    band->first_leaf = (uint32_t)self->leaf_capacity;
    self->leaf_capacity += band->count ? max_leaves(band->count) : 0;
}

bool bp_reserve_leaves(bp_bands_state *self, const bp_frame *frame, size_t kept) {
    return bp_grow(frame->memory, &self->leaves, kept, self->leaf_capacity, sizeof(bp_leaf)) &&
           (!self->has_layers || bp_grow(frame->memory, &self->layers, kept, self->leaf_capacity,
                                         BP_LEAF_BOXES * sizeof(uint32_t)));
}

/* How many boxes of a run to put in one leaf. A leaf that spanned the gap between two clusters
 * would be entered by every ray through the gap. So a run whose median is far from its midpoint
 * ends at a gap there, and a few isolated boxes each get a leaf. */
static size_t tight_length(const float *suffix_min, size_t count) {
    const float middle = suffix_min[0] / 2 + suffix_min[count - 1] / 2;
    const float quarter = suffix_min[count - 1] / 4 - suffix_min[0] / 4;
    const float median = suffix_min[count / 2];
    if (count > FEW_BOXES && median >= middle - quarter && median <= middle + quarter) {
        return count;
    }
    size_t before = bp_count_below(suffix_min, count, middle, false);
    bool at_gap =
        before > 0 && before < count && suffix_min[before] - suffix_min[before - 1] > quarter / 2;
    return at_gap ? tight_length(suffix_min, before) : count;
}

/* Copies a run's layers beside its boxes, and returns their union. */
static uint32_t gather_layers(const bp_filter *filters, const bp_columns *columns, size_t first,
                              size_t count) {
    uint32_t all = filters ? 0 : BP_ALL_LAYERS;
    for (size_t i = first; filters && i < first + count; i++) {
        all |= columns->layers[i] = filters[bp_index_of(columns->id[i])].layers;
    }
    return all;
}

void bp_make_leaves(const bp_bands_state *self, const bp_frame *frame, bp_band *band) {
    const bp_columns columns = bp_band_columns(self, band);
    bp_leaf *leaves = (bp_leaf *)self->leaves.data + band->first_leaf;
    const size_t capacity = max_leaves(columns.count);
    uint32_t made = 0;
    band->bounds = BP_EMPTY_BOX;
    for (size_t first = 0, count; first < columns.count; first += count) {
        count = BP_MIN(columns.count - first, BP_LEAF_BOXES);
        if (!band->uses_tree && (count > FEW_BOXES || !self->is_even) &&
            made + full_leaves(columns.count - first) < capacity) {
            count = tight_length(columns.suffix_min + first, count);
        }
        leaves[made] = (bp_leaf){.bounds = self->kernel->bounds_of_run(
                                     &columns, first, count, band->uses_tree ? 0 : BP_COPY_FLAGS),
                                 .offset = band->offset + first,
                                 .length = (uint32_t)(columns.max - columns.min),
                                 .layers = gather_layers(frame->filters, &columns, first, count),
                                 .first_layers = band->first_leaf * BP_LEAF_BOXES + (uint32_t)first,
                                 .count = (uint8_t)count,
                                 .along = (uint8_t)columns.along};
        band->bounds = bp_union(band->bounds, leaves[made].bounds);
        /* Copies count towards the bounds only in a tree band. A leaf of only copies is dropped. */
        made += leaves[made].bounds.min_x <= leaves[made].bounds.max_x;
    }
    band->leaf_count = made;
}

/* Moves each of eight bits to twice its place. */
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

/* Orders the children in the low halves of `keys`, which has room for twice as many. */
static uint64_t *order_children(const bp_bands_state *self, const bp_box *extent, uint64_t *keys,
                                size_t count) {
    if (count <= FEW_LEAVES || self->is_even) {
        return keys;
    }
    const bp_binning x_bins = bp_make_binning(extent, BP_X, Z_BINS);
    const bp_binning y_bins = bp_make_binning(extent, BP_Y, Z_BINS);
    for (size_t i = 0; i < count; i++) {
        const bp_box box = bounds_of(self, (uint32_t)keys[i]);
        keys[i] |= spread_bits(bp_bin_of(&x_bins, box.min_x)) << 32 |
                   spread_bits(bp_bin_of(&y_bins, box.min_y)) << 33;
    }
    return bp_sort(keys, keys + count, count, 32);
}

/* How many of the next children to put in one node. It ends at the longest jump along the Z curve
 * (the highest bit in which two keys differ), so a node seldom spans two clusters. */
static size_t node_size(const uint64_t *keys, size_t left) {
    size_t size = BP_MIN(left, BP_LANES);
    uint64_t longest = 0;
    for (size_t i = size; left > BP_LANES && i >= MIN_CHILDREN; i--) {
        uint64_t jump = (keys[i - 1] ^ keys[i]) >> 32;
        bool is_longer = jump > longest && (jump ^ longest) > longest;
        size = is_longer ? i : size;
        longest = is_longer ? jump : longest;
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
                          uint32_t *made) {
    size_t parents = 0;
    for (size_t first = 0, size; first < count; first += size) {
        size = self->is_even ? BP_MIN(count - first, BP_LANES)
                             : node_size(keys + first, count - first);
        bp_node *node = (bp_node *)self->nodes.data + *made;
        for (size_t lane = 0; lane < size; lane++) {
            const uint32_t child = (uint32_t)keys[first + lane];
            bp_set_lane(node, lane, bounds_of(self, child), layers_of(self, child), child);
        }
        for (size_t lane = size; lane < BP_LANES; lane++) {
            bp_set_lane(node, lane, BP_EMPTY_BOX, 0, 0);
        }
        keys[parents++] = keys[first] >> 32 << 32 | (*made)++;
    }
    return parents;
}

/* Builds the tree over the children listed in `keys`, and returns its root. */
static uint32_t build_levels(const bp_bands_state *self, uint64_t *keys, size_t count,
                             uint32_t *made) {
    do {
        count = build_level(self, keys, count, made);
    } while (count > 1);
    return *made - 1;
}

/* An upper bound on the nodes that build_levels makes. */
static size_t max_nodes_over(const bp_bands_state *self, size_t children, bool has_keys) {
    const size_t min_children = self->is_even || !has_keys ? BP_LANES : MIN_CHILDREN;
    size_t nodes = 0;
    do {
        children = (children + min_children - 1) / min_children;
        nodes += children;
    } while (children > 1);
    return nodes;
}

bool bp_build_tree(bp_bands_state *self, const bp_frame *frame) {
    size_t max_nodes = max_nodes_over(self, self->leaf_capacity, true);
    for (size_t i = 0; i < self->band_count; i++) {
        const bp_band *band = bp_band_at(self, i);
        max_nodes += band->uses_tree ? max_nodes_over(self, band->leaf_count, false) : 0;
    }
    uint64_t *keys =
        bp_reserve(frame->memory, &self->scratch, 2 * self->leaf_capacity, sizeof *keys);
    if (!keys || !bp_reserve(frame->memory, &self->nodes, max_nodes, sizeof(bp_node))) {
        return false;
    }
    size_t count = 0;
    uint32_t made = 0;
    for (size_t i = 0; i < self->band_count; i++) {
        bp_band *band = bp_band_at(self, i);
        for (uint32_t leaf = 0; leaf < band->leaf_count; leaf++) {
            keys[count++] = BP_IS_LEAF | (band->first_leaf + leaf);
        }
        if (band->uses_tree) {
            count -= band->leaf_count;
            band->root = build_levels(self, keys + count, band->leaf_count, &made);
            keys[count++] = band->root;
        }
    }
    const uint32_t root =
        build_levels(self, order_children(self, &frame->summary.extent, keys, count), count, &made);
    self->tree = (bp_tree){.pool = self->pool.data,
                           .layers = self->has_layers ? self->layers.data : NULL,
                           .leaves = self->leaves.data,
                           .nodes = self->nodes.data,
                           .root = root};
    return true;
}
