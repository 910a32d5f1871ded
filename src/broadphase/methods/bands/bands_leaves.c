/* The hierarchy that rays and nearest walk. Its leaves are runs of a band's sorted boxes, so there
 * are few of them and no box is copied. They are joined up to eight at a time, in Z order unless
 * the bands are even. */
#include "bands.h"
#include "numbers.h"
#include "sort.h"

enum { STRAGGLERS = 4, LEAST_CHILDREN = 3, Z_SLOTS = 256, FEW_LEAVES = BP_LANES * BP_LANES };

static size_t full_leaves(size_t boxes) {
    return (boxes + BP_LEAF_BOXES - 1) / BP_LEAF_BOXES;
}

static size_t most_leaves(size_t boxes) {
    return full_leaves(boxes) + full_leaves(boxes) / 4 + 2 * STRAGGLERS;
}

void bp_allot_leaves(bp_bands_state *self, bp_band *band) {
    band->first_leaf = (uint32_t)self->leaf_room;
    self->leaf_room += band->count ? most_leaves(band->count) : 0;
}

bool bp_reserve_leaves(bp_bands_state *self, const bp_frame *frame, size_t kept) {
    return bp_extend(frame->memory, &self->leaves, kept, self->leaf_room, sizeof(bp_leaf)) &&
           (!self->has_layers || bp_extend(frame->memory, &self->layers, kept, self->leaf_room,
                                           BP_LEAF_BOXES * sizeof(uint32_t)));
}

/* How much of a run makes a tight leaf. One that spanned the empty ground between two crowds would
 * be entered by every ray that passed between them. So a run whose median is far from its middle
 * is cut at a gap there, and a few stragglers each get a leaf. */
static size_t tight_length(const float *floor, size_t count) {
    const float middle = floor[0] / 2 + floor[count - 1] / 2;
    const float quarter = floor[count - 1] / 4 - floor[0] / 4;
    const float median = floor[count / 2];
    if (count > STRAGGLERS && median >= middle - quarter && median <= middle + quarter) {
        return count;
    }
    size_t before = bp_count_below(floor, count, middle, false);
    bool at_gap = before > 0 && before < count && floor[before] - floor[before - 1] > quarter / 2;
    return at_gap ? tight_length(floor, before) : count;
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
    const size_t room = most_leaves(columns.count);
    uint32_t made = 0;
    band->bounds = BP_NOWHERE;
    for (size_t first = 0, count; first < columns.count; first += count) {
        count = BP_MIN(columns.count - first, BP_LEAF_BOXES);
        if (!band->is_tangled && (count > STRAGGLERS || !self->is_even) &&
            made + full_leaves(columns.count - first) < room) {
            count = tight_length(columns.floor + first, count);
        }
        leaves[made] = (bp_leaf){
            .bounds = self->kernel->bound(&columns, first, count, band->is_tangled ? 0 : BP_FLAGS),
            .offset = band->offset + first,
            .length = (uint32_t)(columns.max - columns.min),
            .layers = gather_layers(frame->filters, &columns, first, count),
            .first_layers = band->first_leaf * BP_LEAF_BOXES + (uint32_t)first,
            .count = (uint8_t)count,
            .along = (uint8_t)columns.along};
        band->bounds = bp_union(band->bounds, leaves[made].bounds);
        /* Copies count only in a tangle, and a leaf of nothing else is left out. */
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
    bp_box bounds = BP_NOWHERE;
    for (size_t i = 0; i < BP_LANES; i++) {
        bounds = bp_union(bounds, bp_lane_bounds((const bp_fork *)self->forks.data + child, i));
    }
    return bounds;
}

/* Orders the children in the low halves of `keys`, which has room for twice as many. */
static uint64_t *order_children(const bp_bands_state *self, const bp_box *extent, uint64_t *keys,
                                size_t count) {
    if (count <= FEW_LEAVES || self->is_even) {
        return keys;
    }
    const bp_ruler across = bp_make_ruler(extent, BP_X, Z_SLOTS);
    const bp_ruler down = bp_make_ruler(extent, BP_Y, Z_SLOTS);
    for (size_t i = 0; i < count; i++) {
        const bp_box box = bounds_of(self, (uint32_t)keys[i]);
        keys[i] |= spread_bits(bp_slot(&across, box.min_x)) << 32 |
                   spread_bits(bp_slot(&down, box.min_y)) << 33;
    }
    return bp_sort(keys, keys + count, count, 32);
}

/* How many of the next children make a fork: up to the longest jump along the Z curve, which is the
 * highest bit in which two keys differ, so that a fork seldom holds parts of two crowds. */
static size_t fork_size(const uint64_t *keys, size_t left) {
    size_t size = BP_MIN(left, BP_LANES);
    uint64_t longest = 0;
    for (size_t i = size; left > BP_LANES && i >= LEAST_CHILDREN; i--) {
        uint64_t jump = (keys[i - 1] ^ keys[i]) >> 32;
        bool is_longer = jump > longest && (jump ^ longest) > longest;
        size = is_longer ? i : size;
        longest = is_longer ? jump : longest;
    }
    return size;
}

static void set_lane(bp_fork *fork, size_t lane, bp_box bounds, uint32_t layers, uint32_t child) {
    fork->edges[0][lane] = bounds.min_x;
    fork->edges[1][lane] = bounds.min_y;
    fork->edges[2][lane] = bounds.max_x;
    fork->edges[3][lane] = bounds.max_y;
    fork->layers[lane] = layers;
    fork->children[lane] = child;
}

static uint32_t layers_of(const bp_bands_state *self, uint32_t child) {
    if (child & BP_IS_LEAF) {
        return ((const bp_leaf *)self->leaves.data)[child & ~BP_IS_LEAF].layers;
    }
    uint32_t layers = 0;
    for (size_t i = 0; i < BP_LANES; i++) {
        layers |= ((const bp_fork *)self->forks.data)[child].layers[i];
    }
    return layers;
}

/* Replaces the children that `keys` lists with their new parents, and returns how many those are.
 */
static size_t join_level(const bp_bands_state *self, uint64_t *keys, size_t count, uint32_t *made) {
    size_t parents = 0;
    for (size_t first = 0, size; first < count; first += size) {
        size = self->is_even ? BP_MIN(count - first, BP_LANES)
                             : fork_size(keys + first, count - first);
        bp_fork *fork = (bp_fork *)self->forks.data + *made;
        for (size_t lane = 0; lane < size; lane++) {
            const uint32_t child = (uint32_t)keys[first + lane];
            set_lane(fork, lane, bounds_of(self, child), layers_of(self, child), child);
        }
        for (size_t lane = size; lane < BP_LANES; lane++) {
            set_lane(fork, lane, BP_NOWHERE, 0, 0);
        }
        keys[parents++] = keys[first] >> 32 << 32 | (*made)++;
    }
    return parents;
}

/* Returns the root. */
static uint32_t join_all(const bp_bands_state *self, uint64_t *keys, size_t count, uint32_t *made) {
    do {
        count = join_level(self, keys, count, made);
    } while (count > 1);
    return *made - 1;
}

/* As many as join_all can make. */
static size_t most_forks_over(const bp_bands_state *self, size_t children, bool has_keys) {
    const size_t least = self->is_even || !has_keys ? BP_LANES : LEAST_CHILDREN;
    size_t forks = 0;
    do {
        children = (children + least - 1) / least;
        forks += children;
    } while (children > 1);
    return forks;
}

bool bp_join_leaves(bp_bands_state *self, const bp_frame *frame) {
    size_t most_forks = most_forks_over(self, self->leaf_room, true);
    for (size_t i = 0; i < self->band_count; i++) {
        const bp_band *band = bp_band_at(self, i);
        most_forks += band->is_tangled ? most_forks_over(self, band->leaf_count, false) : 0;
    }
    uint64_t *keys = bp_reserve(frame->memory, &self->scratch, 2 * self->leaf_room, sizeof *keys);
    if (!keys || !bp_reserve(frame->memory, &self->forks, most_forks, sizeof(bp_fork))) {
        return false;
    }
    size_t count = 0;
    uint32_t made = 0;
    for (size_t i = 0; i < self->band_count; i++) {
        bp_band *band = bp_band_at(self, i);
        for (uint32_t leaf = 0; leaf < band->leaf_count; leaf++) {
            keys[count++] = BP_IS_LEAF | (band->first_leaf + leaf);
        }
        if (band->is_tangled) {
            count -= band->leaf_count;
            band->root = join_all(self, keys + count, band->leaf_count, &made);
            keys[count++] = band->root;
        }
    }
    const uint32_t root =
        join_all(self, order_children(self, &frame->summary.extent, keys, count), count, &made);
    self->hierarchy = (bp_hierarchy){.pool = self->pool.data,
                                     .layers = self->has_layers ? self->layers.data : NULL,
                                     .leaves = self->leaves.data,
                                     .forks = self->forks.data,
                                     .root = root};
    return true;
}
