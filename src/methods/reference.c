/* A line passes from left to right. The boxes that it has reached are the leaves of a tree, in
 * order of their tops, and each node knows the lowest bottom under it. So a new box finds those
 * that it overlaps vertically without looking at the rest. One that the line has left behind is
 * taken out when it is next found. */
#include "reference.h"

#include "radix_sort.h"

#include <stdlib.h>
#include <string.h>

enum { FAN = 16, MAX_LEVELS = 12, BATCH = 256, MAX_DROPPED = 50000000 };

typedef struct leaf {
    bp_box box;
    uint32_t index;
} leaf;

/* FAN nodes of one level; those of level 0 are leaves. */
typedef struct family {
    int32_t tops[FAN], bottoms[FAN]; /* as ranks; INT32_MIN where the line is on no box */
} family;

typedef struct search {
    leaf *leaves;
    size_t count;
    const bp_filter *filters;
    size_t dropped;
    family *families[MAX_LEVELS];
    size_t levels;
    bool strict, stopped;
    bp_pairs_fn *on_pairs;
    void *user;
    size_t held;
    bp_pair batch[BATCH];
} search;

static void deliver(search *self) {
    self->stopped = self->stopped || !self->on_pairs(self->user, self->batch, self->held, 0);
    self->held = 0;
}

/* The two touch. Returns whether they collide. */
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
        self->families[0][place / FAN].bottoms[place % FAN] = INT32_MIN;
    } else if (ignores(self, one, other) || ignores(self, other, one)) {
        self->stopped = self->stopped || ++self->dropped > MAX_DROPPED;
    } else if (collide(self, &one->box, &other->box)) {
        self->batch[self->held++] = one->index < other->index ? (bp_pair){one->index, other->index}
                                                              : (bp_pair){other->index, one->index};
        if (self->held == BATCH) {
            deliver(self);
        }
    }
}

/* Looks under a family, and returns its lowest bottom. */
static int32_t look_under(search *self, const leaf *one, size_t level, size_t index) {
    family *nodes = &self->families[level][index];
    const int32_t top = float_rank(one->box.min_y);
    const int32_t bottom = float_rank(one->box.max_y);
    unsigned char overlaps[FAN];
    for (size_t i = 0; i < FAN; i++) {
        overlaps[i] = (nodes->bottoms[i] >= top) & (nodes->tops[i] <= bottom);
    }
    for (const unsigned char *at = overlaps; (at = memchr(at, 1, (size_t)(overlaps + FAN - at)));
         at++) {
        size_t i = (size_t)(at - overlaps);
        if (level == 0) {
            meet(self, one, index * FAN + i);
        } else {
            nodes->bottoms[i] = look_under(self, one, level - 1, index * FAN + i);
        }
    }
    int32_t lowest = INT32_MIN;
    for (size_t i = 0; i < FAN; i++) {
        lowest = nodes->bottoms[i] > lowest ? nodes->bottoms[i] : lowest;
    }
    return lowest;
}

static void pass_over(search *self, const uint64_t *by_left) {
    for (size_t i = 0; i < self->count && !self->stopped; i++) {
        size_t node = (uint32_t)by_left[i];
        /* They are far apart in memory. */
        size_t later = (uint32_t)by_left[i + FAN < self->count ? i + FAN : i];
        __builtin_prefetch(&self->leaves[later]);
        __builtin_prefetch(&self->families[0][later / FAN]);
        const leaf one = self->leaves[node];
        look_under(self, &one, self->levels - 1, 0);
        for (size_t level = 0; level < self->levels; level++, node /= FAN) {
            int32_t *bottom = &self->families[level][node / FAN].bottoms[node % FAN];
            *bottom = float_rank(one.box.max_y) > *bottom ? float_rank(one.box.max_y) : *bottom;
        }
    }
    deliver(self);
}

static void plant_tree(search *self, family *room) {
    for (size_t span = 1; self->levels == 0 || span < self->count; span *= FAN) {
        self->families[self->levels++] = room;
        for (size_t first = 0; first < self->count; room++) {
            for (size_t i = 0; i < FAN; i++, first += span) {
                room->tops[i] =
                    first < self->count ? float_rank(self->leaves[first].box.min_y) : INT32_MAX;
                room->bottoms[i] = INT32_MIN;
            }
        }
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
    family *room = calloc(count / (FAN - 1) + MAX_LEVELS, sizeof *room);
    bp_status status = BP_ERROR_MEMORY;
    if (self.leaves && keys && room) {
        uint64_t *sorted = keys + count;
        for (size_t i = 0; i < count; i++) {
            keys[i] = sort_key(boxes->boxes[i].min_y, i);
        }
        sort_keys(keys, sorted, count);
        for (size_t i = 0; i < count; i++) {
            self.leaves[i] = (leaf){boxes->boxes[(uint32_t)sorted[i]], (uint32_t)sorted[i]};
            keys[i] = sort_key(self.leaves[i].box.min_x, i);
        }
        sort_keys(keys, sorted, count);
        plant_tree(&self, room);
        pass_over(&self, sorted);
        status = self.stopped ? BP_STOPPED : BP_OK;
    }
    free(self.leaves);
    free(keys);
    free(room);
    return status;
}
