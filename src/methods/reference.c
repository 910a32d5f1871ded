/* A vertical line sweeps from left to right. The boxes are the leaves of a tree, in order of their
 * top edges, and a leaf becomes active when the line reaches its box. Each node stores the lowest
 * bottom edge (the largest y) of the active boxes under it. So a newly reached box can find the
 * boxes that it overlaps vertically without looking at the rest. A box that the line has left
 * behind is made inactive the next time that a search finds it. */
#include "reference.h"

#include "array.h"
#include "pair_order.h"
#include "radix_sort.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

enum { FANOUT = 16, MAX_LEVELS = 12, BATCH = 256, MAX_DROPPED = 50000000 };
enum { PREFETCH_DISTANCE = 16 }; /* in boxes */

typedef struct leaf {
    bp_box box;
    uint32_t index;
} leaf;

/* The FANOUT nodes that share a parent. Those of level 0 are leaves. */
typedef struct siblings {
    /* For each node, the highest top edge under it and the lowest active bottom edge, converted by
     * float_rank. A bottom is INT32_MIN if no box under that node is active. */
    int32_t tops[FANOUT], bottoms[FANOUT];
} siblings;

typedef struct search {
    leaf *leaves;
    size_t count;
    const bp_filter *filters;
    size_t dropped; /* overlaps that the filters forbid */
    siblings *tree[MAX_LEVELS];
    size_t levels;
    bool strict, stopped;
    bp_pairs_fn *on_pairs;
    void *user;
    size_t batch_count;
    bp_pair batch[BATCH];
} search;

static void deliver(search *self) {
    if (!self->stopped) {
        self->stopped = !self->on_pairs(self->user, self->batch, self->batch_count, /*worker=*/0);
    }
    self->batch_count = 0;
}

/* Whether two boxes collide, given that they are already known to touch or overlap. */
static bool collide(const search *self, const bp_box *a, const bp_box *b) {
    if (!self->strict) {
        return true;
    }
    return a->min_x < b->max_x && b->min_x < a->max_x && a->min_y < b->max_y && b->min_y < a->max_y;
}

static bool ignores(const search *self, const leaf *current, const leaf *other) {
    if (!self->filters) {
        return false;
    }
    return (self->filters[current->index].mask & self->filters[other->index].layers) == 0;
}

static void test_leaf(search *self, const leaf *current, size_t position) {
    const leaf *other = &self->leaves[position];
    const bool is_behind_line = other->box.max_x < current->box.min_x;
    if (is_behind_line) {
        self->tree[0][position / FANOUT].bottoms[position % FANOUT] = INT32_MIN;
    } else if (ignores(self, current, other) || ignores(self, other, current)) {
        self->dropped++;
        if (self->dropped > MAX_DROPPED) {
            self->stopped = true;
        }
    } else if (collide(self, &current->box, &other->box)) {
        self->batch[self->batch_count++] = ordered_pair(current->index, other->index);
        if (self->batch_count == BATCH) {
            deliver(self);
        }
    }
}

/* Finds the boxes that `current` overlaps under a group of siblings. Returns the lowest bottom that
 * is left under them. */
static int32_t search_under(search *self, const leaf *current, size_t level, size_t index) {
    siblings *nodes = &self->tree[level][index];
    const int32_t top = float_rank(current->box.min_y);
    const int32_t bottom = float_rank(current->box.max_y);
    /* All are tested without a branch, which vectorises, and memchr then finds the few hits. */
    unsigned char overlaps[FANOUT];
    for (size_t i = 0; i < FANOUT; i++) {
        overlaps[i] = (nodes->bottoms[i] >= top) & (nodes->tops[i] <= bottom);
    }
    const unsigned char *hit = memchr(overlaps, 1, FANOUT);
    while (hit) {
        const size_t i = (size_t)(hit - overlaps);
        if (level == 0) {
            test_leaf(self, current, index * FANOUT + i);
        } else {
            nodes->bottoms[i] = search_under(self, current, level - 1, index * FANOUT + i);
        }
        hit = memchr(hit + 1, 1, FANOUT - i - 1);
    }
    int32_t lowest = INT32_MIN;
    for (size_t i = 0; i < FANOUT; i++) {
        if (nodes->bottoms[i] > lowest) {
            lowest = nodes->bottoms[i];
        }
    }
    return lowest;
}

/* Puts a leaf's bottom into it and into the nodes above it, so that later boxes find it. */
static void activate_leaf(search *self, size_t position) {
    const int32_t bottom = float_rank(self->leaves[position].box.max_y);
    size_t node = position;
    for (size_t level = 0; level < self->levels; level++) {
        int32_t *lowest = &self->tree[level][node / FANOUT].bottoms[node % FANOUT];
        if (bottom > *lowest) {
            *lowest = bottom;
        }
        node /= FANOUT;
    }
}

/* `by_left` holds a key for each leaf, sorted by left edge. A key's low 32 bits are the leaf's
 * position. */
static void sweep_line(search *self, const uint64_t *by_left) {
    for (size_t i = 0; i < self->count && !self->stopped; i++) {
        /* Prefetch a leaf that will be needed soon. Leaves are stored in order of y, so neighbours
         * from left to right are far apart in memory. */
        if (i + PREFETCH_DISTANCE < self->count) {
            const size_t later = (uint32_t)by_left[i + PREFETCH_DISTANCE];
            __builtin_prefetch(&self->leaves[later]);
            __builtin_prefetch(&self->tree[0][later / FANOUT]);
        }
        const size_t position = (uint32_t)by_left[i];
        const leaf current = self->leaves[position];
        search_under(self, &current, self->levels - 1, /*index=*/0);
        activate_leaf(self, position);
    }
    deliver(self);
}

/* Adds a level whose nodes each cover `span` leaves. Returns the room that is left after it. */
static siblings *add_level(search *self, siblings *room, size_t span) {
    assert(self->levels < MAX_LEVELS);
    self->tree[self->levels++] = room;
    for (size_t first = 0; first < self->count; first += FANOUT * span) {
        for (size_t i = 0; i < FANOUT; i++) {
            const size_t position = first + i * span;
            if (position < self->count) {
                room->tops[i] = float_rank(self->leaves[position].box.min_y);
            } else {
                room->tops[i] = INT32_MAX;
            }
            room->bottoms[i] = INT32_MIN;
        }
        room++;
    }
    return room;
}

static void build_tree(search *self, siblings *room) {
    room = add_level(self, room, /*span=*/1);
    for (size_t span = FANOUT; span < self->count; span *= FANOUT) {
        room = add_level(self, room, span);
    }
}

bp_status find_reference_pairs(const world *boxes, bool strict, bp_pairs_fn *on_pairs, void *user) {
    const size_t count = boxes->count;
    search self = {.leaves = allocate_array(count, sizeof(leaf)),
                   .count = count,
                   .filters = boxes->filters,
                   .strict = strict,
                   .on_pairs = on_pairs,
                   .user = user};
    uint64_t *keys = allocate_array(2 * count, sizeof *keys);
    /* Each level has 1 / FANOUT as many groups as the one below it, plus one for rounding up. */
    const size_t most_groups = count / (FANOUT - 1) + MAX_LEVELS;
    siblings *room = calloc(most_groups, sizeof *room);
    bp_status status = BP_ERROR_MEMORY;
    if (self.leaves && keys && room) {
        uint64_t *sorted = keys + count;
        for (size_t i = 0; i < count; i++) {
            keys[i] = sort_key(boxes->boxes[i].min_y, i);
        }
        sort_keys(keys, sorted, count);
        for (size_t i = 0; i < count; i++) {
            const uint32_t index = (uint32_t)sorted[i];
            self.leaves[i] = (leaf){boxes->boxes[index], index};
            keys[i] = sort_key(self.leaves[i].box.min_x, i);
        }
        sort_keys(keys, sorted, count);
        build_tree(&self, room);
        sweep_line(&self, sorted);
        status = self.stopped ? BP_STOPPED : BP_OK;
    }
    free(self.leaves);
    free(keys);
    free(room);
    return status;
}
