/* Each box looks for one box that it collides with, in a tree of bounds.
 *
 * The library's region query would be slow in a pile: it visits every box that merely touches the
 * region, and every box whose filter matches in only one direction. Here a node is tested just as a
 * box is, so whole subtrees of such boxes are skipped. */
#include "colliding.h"

#include "array.h"
#include "bits.h"
#include "radix_sort.h"
#include "rng.h"

#include <assert.h>

enum { FANOUT = 8, MAX_LEVELS = 10 };

/* A box's sort key holds, from the top: 8 bits of its filter's hash, 24 bits of its place on a
 * Z-order curve, and its index in 32 bits. */
enum { HASH_SHIFT = 56, PLACE_SHIFT = 32, BITS_PER_AXIS = 12 };

/* A box, or the bounds and the merged filters of FANOUT nodes on the level below. */
typedef struct node {
    bp_box box;
    bp_filter filter;
} node;

typedef struct tree {
    node *levels[MAX_LEVELS]; /* level 0 is the boxes */
    size_t sizes[MAX_LEVELS];
    size_t top; /* the highest level, which has at most FANOUT nodes */
    bool strict;
} tree;

static bool may_collide(const node *a, const node *b, bool strict) {
    if ((a->filter.layers & b->filter.mask) == 0 || (b->filter.layers & a->filter.mask) == 0) {
        return false;
    }
    const bp_box p = a->box;
    const bp_box q = b->box;
    if (strict) {
        return p.min_x < q.max_x && q.min_x < p.max_x && p.min_y < q.max_y && q.min_y < p.max_y;
    }
    return p.min_x <= q.max_x && q.min_x <= p.max_x && p.min_y <= q.max_y && q.min_y <= p.max_y;
}

/* Whether box `leaf` collides with another box in the subtrees of up to FANOUT sibling nodes, which
 * start at index `first` on `level`. */
static bool has_partner(const tree *self, size_t leaf, size_t level, size_t first) {
    for (size_t i = first; i < first + FANOUT && i < self->sizes[level]; i++) {
        if (!may_collide(&self->levels[0][leaf], &self->levels[level][i], self->strict)) {
            continue;
        }
        if (level == 0) {
            if (i != leaf) {
                return true;
            }
        } else if (has_partner(self, leaf, level - 1, i * FANOUT)) {
            return true;
        }
    }
    return false;
}

static bool collides(const tree *self, size_t leaf) {
    /* In a crowd, the box nearly always collides with one of its own siblings. */
    const size_t first_sibling = leaf - leaf % FANOUT;
    if (has_partner(self, leaf, /*level=*/0, first_sibling)) {
        return true;
    }
    return has_partner(self, leaf, self->top, /*first=*/0);
}

/* Moves bit n to bit 2n, so that two such numbers can be interleaved. */
static uint32_t spread_bits(uint32_t bits) {
    assert(bits < 1U << BITS_PER_AXIS);
    bits = (bits | bits << 8) & 0x00FF00FF;
    bits = (bits | bits << 4) & 0x0F0F0F0F;
    bits = (bits | bits << 2) & 0x33333333;
    return (bits | bits << 1) & 0x55555555;
}

static bp_filter filter_at(const world *boxes, size_t index) {
    return boxes->filters ? boxes->filters[index] : NO_FILTER;
}

static uint32_t box_of_key(uint64_t key) {
    return (uint32_t)key;
}

/* Sorts the boxes so that neighbours in the tree are alike: first by a hash of their filter, and
 * then along a Z-order curve. The curve uses each box's rank along x and y, not its coordinates, so
 * that clustered boxes are spread out evenly. `keys` has room for three keys per box. The first
 * third gets the result; the rest is scratch. */
static void order_boxes(const world *boxes, uint64_t *keys) {
    const size_t count = boxes->count;
    uint64_t *codes = keys + count;
    uint64_t *sorted = codes + count;
    for (size_t i = 0; i < count; i++) {
        const bp_filter filter = filter_at(boxes, i);
        const uint64_t hash = mix_bits((uint64_t)filter.layers << 32 | filter.mask);
        codes[i] = (hash << HASH_SHIFT) | i;
    }
    for (unsigned axis = 0; axis < 2; axis++) {
        for (size_t i = 0; i < count; i++) {
            const bp_box *box = &boxes->boxes[i];
            keys[i] = sort_key(axis == 0 ? box->min_x : box->min_y, i);
        }
        sort_keys(keys, sorted, count);
        for (uint64_t rank = 0; rank < count; rank++) {
            const uint32_t scaled_rank = (uint32_t)((rank << BITS_PER_AXIS) / count);
            const uint64_t place = (uint64_t)spread_bits(scaled_rank) << axis;
            codes[box_of_key(sorted[rank])] |= place << PLACE_SHIFT;
        }
    }
    sort_keys(codes, keys, count);
}

static float lesser(float a, float b) {
    return a < b ? a : b;
}

static float greater(float a, float b) {
    return a > b ? a : b;
}

static void merge(node *into, const node *child) {
    into->box.min_x = lesser(into->box.min_x, child->box.min_x);
    into->box.min_y = lesser(into->box.min_y, child->box.min_y);
    into->box.max_x = greater(into->box.max_x, child->box.max_x);
    into->box.max_y = greater(into->box.max_y, child->box.max_y);
    into->filter.layers |= child->filter.layers;
    into->filter.mask |= child->filter.mask;
}

/* Adds a level on top of the tree, with one parent for every FANOUT nodes. Each level is stored
 * straight after the one below it. */
static void add_level(tree *self) {
    assert(self->top + 1 < MAX_LEVELS);
    const size_t child_count = self->sizes[self->top];
    node *children = self->levels[self->top];
    node *parents = children + child_count;
    for (size_t i = 0; i < child_count; i++) {
        if (i % FANOUT == 0) {
            parents[i / FANOUT] = children[i];
        } else {
            merge(&parents[i / FANOUT], &children[i]);
        }
    }
    self->top++;
    self->levels[self->top] = parents;
    self->sizes[self->top] = (child_count + FANOUT - 1) / FANOUT;
}

bool mark_colliding(const world *boxes, bool strict, uint64_t *colliding) {
    const size_t count = boxes->count;
    /* Each level has 1 / FANOUT as many nodes as the one below, so the levels above the boxes have
     * count / (FANOUT - 1) nodes in all. Rounding up may add one node per level. */
    const size_t max_parents = count / (FANOUT - 1) + MAX_LEVELS;
    /* order_boxes needs three keys per box. */
    uint64_t *order = allocate_array(3 * count, sizeof *order);
    node *nodes = calloc(count + max_parents, sizeof *nodes);
    if (!order || !nodes) {
        free(order);
        free(nodes);
        return false;
    }
    order_boxes(boxes, order);
    for (size_t leaf = 0; leaf < count; leaf++) {
        const uint32_t box = box_of_key(order[leaf]);
        nodes[leaf] = (node){.box = boxes->boxes[box], .filter = filter_at(boxes, box)};
    }
    tree all = {.levels = {nodes}, .sizes = {count}, .strict = strict};
    while (all.sizes[all.top] > FANOUT) {
        add_level(&all);
    }
    for (size_t leaf = 0; leaf < count; leaf++) {
        const uint32_t box = box_of_key(order[leaf]);
        if (!has_bit(colliding, box) && collides(&all, leaf)) {
            set_bit(colliding, box);
        }
    }
    free(order);
    free(nodes);
    return true;
}
