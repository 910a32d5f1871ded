/* Each box looks for one partner in a tree of bounds. The library's region query would do, except
 * that it meets every box of a pile that only touches the region, or that the box's filter suits in
 * one direction. Here each node is ruled out by the same test as a box. */
#include "colliding.h"

#include "bits.h"
#include "radix_sort.h"
#include "rng.h"

enum { FAN = 8, MAX_LEVELS = 10 };

/* A box, or the bounds and the merged filters of FAN nodes on the level below. */
typedef struct node {
    bp_box box;
    bp_filter filter;
} node;

typedef struct tree {
    node *levels[MAX_LEVELS];
    size_t sizes[MAX_LEVELS];
    size_t top;
    bool strict;
} tree;

static bool may_collide(const node *a, const node *b, bool strict) {
    const bp_box p = a->box;
    const bp_box q = b->box;
    return a->filter.layers & b->filter.mask && b->filter.layers & a->filter.mask &&
           (strict
                ? p.min_x < q.max_x && q.min_x < p.max_x && p.min_y < q.max_y && q.min_y < p.max_y
                : p.min_x <= q.max_x && q.min_x <= p.max_x && p.min_y <= q.max_y &&
                      q.min_y <= p.max_y);
}

/* Whether a box under these nodes, other than the leaf itself, collides with the leaf. */
static bool has_partner(const tree *self, size_t leaf, size_t level, size_t first) {
    for (size_t i = first; i < first + FAN && i < self->sizes[level]; i++) {
        if (may_collide(&self->levels[0][leaf], &self->levels[level][i], self->strict) &&
            (level == 0 ? i != leaf : has_partner(self, leaf, level - 1, i * FAN))) {
            return true;
        }
    }
    return false;
}

/* Puts a zero after each of 12 bits. */
static uint32_t spread_bits(uint32_t bits) {
    bits = (bits | bits << 8) & 0x00FF00FF;
    bits = (bits | bits << 4) & 0x0F0F0F0F;
    bits = (bits | bits << 2) & 0x33333333;
    return (bits | bits << 1) & 0x55555555;
}

/* Orders the boxes by a hash of their filter, and then along a Z-order curve through their ranks.
 * `keys` has room for three times their number, and the result is at its start. */
static void order_boxes(const world *boxes, uint64_t *keys) {
    const size_t count = boxes->count;
    uint64_t *codes = keys + count;
    uint64_t *sorted = codes + count;
    for (size_t i = 0; i < count; i++) {
        const bp_filter filter = boxes->filters ? boxes->filters[i] : NO_FILTER;
        codes[i] = mix_bits((uint64_t)filter.layers << 32 | filter.mask) << 56 | i;
    }
    for (unsigned axis = 0; axis < 2; axis++) {
        for (size_t i = 0; i < count; i++) {
            keys[i] = sort_key(axis ? boxes->boxes[i].min_y : boxes->boxes[i].min_x, i);
        }
        sort_keys(keys, sorted, count);
        for (uint64_t rank = 0; rank < count; rank++) {
            const uint64_t place = spread_bits((uint32_t)((rank << 12) / count));
            codes[(uint32_t)sorted[rank]] |= place << (32 + axis);
        }
    }
    sort_keys(codes, keys, count);
}

static void merge(node *into, const node *child) {
    const bp_box a = into->box;
    const bp_box b = child->box;
    into->box =
        (bp_box){a.min_x < b.min_x ? a.min_x : b.min_x, a.min_y < b.min_y ? a.min_y : b.min_y,
                 a.max_x > b.max_x ? a.max_x : b.max_x, a.max_y > b.max_y ? a.max_y : b.max_y};
    into->filter.layers |= child->filter.layers;
    into->filter.mask |= child->filter.mask;
}

static void build_levels(tree *self) {
    for (; self->sizes[self->top] > FAN; self->top++) {
        const size_t size = self->sizes[self->top];
        const node *children = self->levels[self->top];
        node *parents = self->levels[self->top + 1] = self->levels[self->top] + size;
        self->sizes[self->top + 1] = (size + FAN - 1) / FAN;
        for (size_t i = 0; i < size; i++) {
            if (i % FAN == 0) {
                parents[i / FAN] = children[i];
            }
            merge(&parents[i / FAN], &children[i]);
        }
    }
}

bool mark_colliding(const world *boxes, bool strict, uint64_t *colliding) {
    const size_t count = boxes->count;
    uint64_t *order = calloc(3 * count + 1, sizeof *order);
    node *nodes = calloc(count + count / (FAN - 1) + MAX_LEVELS, sizeof *nodes);
    const bool ok = order && nodes;
    if (ok) {
        order_boxes(boxes, order);
        for (size_t i = 0; i < count; i++) {
            const uint32_t box = (uint32_t)order[i];
            nodes[i] = (node){boxes->boxes[box], boxes->filters ? boxes->filters[box] : NO_FILTER};
        }
        tree all = {.levels = {nodes}, .sizes = {count}, .strict = strict};
        build_levels(&all);
        for (size_t i = 0; i < count; i++) {
            /* In a crowd, one of the box's own siblings is nearly always a partner. */
            if (!has_bit(colliding, (uint32_t)order[i]) &&
                (has_partner(&all, i, 0, i - i % FAN) || has_partner(&all, i, all.top, 0))) {
                set_bit(colliding, (uint32_t)order[i]);
            }
        }
    }
    free(order);
    free(nodes);
    return ok;
}
