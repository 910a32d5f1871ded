/* A line passes from left to right. The boxes that it has reached are the leaves of a tree, in
 * order of their tops, and each node knows the lowest bottom under it. So a new box finds those
 * that it overlaps vertically without looking at the rest. One that the line has left behind is
 * taken out when it is next found. */
#include "reference.h"

#include "pair_order.h"
#include "radix_sort.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

enum { FAN = 16, MAX_LEVELS = 12, BATCH = 256, MAX_DROPPED = 50000000 };

typedef struct leaf {
    bp_box box;
    uint32_t index;
} leaf;

/* The FAN nodes that share a parent. Those of level 0 are leaves. */
typedef struct siblings {
    /* As float_rank gives them. A bottom is INT32_MIN if the line is on no box under that node. */
    int32_t tops[FAN], bottoms[FAN];
} siblings;

typedef struct search {
    leaf *leaves;
    size_t count;
    const bp_filter *filters;
    size_t dropped;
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
        self->stopped = !self->on_pairs(self->user, self->batch, self->batch_count, 0);
    }
    self->batch_count = 0;
}

/* For two boxes that are known to touch at least. */
static bool collide(const search *self, const bp_box *a, const bp_box *b) {
    return !self->strict || (a->min_x < b->max_x && b->min_x < a->max_x && a->min_y < b->max_y &&
                             b->min_y < a->max_y);
}

static bool ignores(const search *self, const leaf *one, const leaf *other) {
    return self->filters && !(self->filters[one->index].mask & self->filters[other->index].layers);
}

static void meet(search *self, const leaf *one, size_t place) {
    const leaf *other = &self->leaves[place];
    if (other->box.max_x < one->box.min_x) {
        self->tree[0][place / FAN].bottoms[place % FAN] = INT32_MIN;
    } else if (ignores(self, one, other) || ignores(self, other, one)) {
        self->dropped++;
        if (self->dropped > MAX_DROPPED) {
            self->stopped = true;
        }
    } else if (collide(self, &one->box, &other->box)) {
        self->batch[self->batch_count++] = ordered_pair(one->index, other->index);
        if (self->batch_count == BATCH) {
            deliver(self);
        }
    }
}

/* Finds the boxes that `one` overlaps under a group of siblings. Returns the lowest bottom that is
 * left under them. */
static int32_t search_under(search *self, const leaf *one, size_t level, size_t index) {
    siblings *nodes = &self->tree[level][index];
    const int32_t top = float_rank(one->box.min_y);
    const int32_t bottom = float_rank(one->box.max_y);
    /* All are tested without a branch, which vectorises, and memchr then finds the few hits. */
    unsigned char overlaps[FAN];
    for (size_t i = 0; i < FAN; i++) {
        overlaps[i] = (nodes->bottoms[i] >= top) & (nodes->tops[i] <= bottom);
    }
    const unsigned char *hit = memchr(overlaps, 1, FAN);
    while (hit) {
        const size_t i = (size_t)(hit - overlaps);
        if (level == 0) {
            meet(self, one, index * FAN + i);
        } else {
            nodes->bottoms[i] = search_under(self, one, level - 1, index * FAN + i);
        }
        hit = memchr(hit + 1, 1, FAN - i - 1);
    }
    int32_t lowest = INT32_MIN;
    for (size_t i = 0; i < FAN; i++) {
        if (nodes->bottoms[i] > lowest) {
            lowest = nodes->bottoms[i];
        }
    }
    return lowest;
}

/* Puts a leaf's bottom into it and into the nodes above it, so that later boxes find it. */
static void activate_leaf(search *self, size_t place) {
    const int32_t bottom = float_rank(self->leaves[place].box.max_y);
    size_t node = place;
    for (size_t level = 0; level < self->levels; level++) {
        int32_t *lowest = &self->tree[level][node / FAN].bottoms[node % FAN];
        if (bottom > *lowest) {
            *lowest = bottom;
        }
        node /= FAN;
    }
}

/* `by_left` is sorted keys, each with the place of a leaf in its low 32 bits. */
static void sweep_line(search *self, const uint64_t *by_left) {
    for (size_t i = 0; i < self->count && !self->stopped; i++) {
        /* Leaves that are next to each other from left to right are far apart in memory. */
        if (i + FAN < self->count) {
            const size_t later = (uint32_t)by_left[i + FAN];
            __builtin_prefetch(&self->leaves[later]);
            __builtin_prefetch(&self->tree[0][later / FAN]);
        }
        const size_t place = (uint32_t)by_left[i];
        const leaf one = self->leaves[place];
        search_under(self, &one, self->levels - 1, 0);
        activate_leaf(self, place);
    }
    deliver(self);
}

/* Adds a level whose nodes each cover `span` leaves. Returns the room that is left after it. */
static siblings *add_level(search *self, siblings *room, size_t span) {
    assert(self->levels < MAX_LEVELS);
    self->tree[self->levels++] = room;
    for (size_t first = 0; first < self->count; first += FAN * span) {
        for (size_t i = 0; i < FAN; i++) {
            const size_t place = first + i * span;
            room->tops[i] =
                place < self->count ? float_rank(self->leaves[place].box.min_y) : INT32_MAX;
            room->bottoms[i] = INT32_MIN;
        }
        room++;
    }
    return room;
}

static void build_tree(search *self, siblings *room) {
    room = add_level(self, room, 1);
    for (size_t span = FAN; span < self->count; span *= FAN) {
        room = add_level(self, room, span);
    }
}

bp_status find_reference_pairs(const world *boxes, bool strict, bp_pairs_fn *on_pairs, void *user) {
    const size_t count = boxes->count;
    search self = {.leaves = calloc(count + 1, sizeof(leaf)),
                   .count = count,
                   .filters = boxes->filters,
                   .strict = strict,
                   .on_pairs = on_pairs,
                   .user = user};
    uint64_t *keys = calloc(2 * count + 1, sizeof *keys);
    siblings *room = calloc(count / (FAN - 1) + MAX_LEVELS, sizeof *room);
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
