/* A world's contact events. No list of contacts is kept: each slot has its box as it was at the
 * last step and as it is now, so a pair can be tested at both times.
 *
 * The pairs to test come from the batch: an ordinary detector, which is given both places of each
 * edited box. The other boxes are found through the tree or, if that would take longer, join the
 * batch too. */
#include "sort.h"
#include "world_state.h"

#include <string.h>

/* Searching the tree for one box costs about as much as having this many more boxes in the
 * batch. */
enum { SEARCH_COST = 20 };
enum { PAIRS_AT_ONCE = 64 }; /* the slots of this many pairs are prefetched together */

/* Each box in the batch stands for one slot of the world, as it was at the last step (BEFORE), as
 * it is now (NOW), or at both times. A "timed slot" is the slot's number with those flags set. A
 * slot has at most one box for each time, so no event is found twice. A box that was not edited has
 * neither flag, and stands for its slot at both times. */
#define BEFORE 0x80000000U
#define NOW 0x40000000U
#define BOTH (BEFORE | NOW)

typedef struct step {
    bp_world *world;
    bool strict;
    uint32_t *leaves; /* those that have edits */
    size_t leaf_count;
    size_t edited_count; /* of boxes */
    /* The batch. */
    bp_box *boxes;
    bp_filter *filters; /* NULL if the world has none */
    uint32_t *slots;    /* the timed slot of each box */
    size_t count;
    size_t current; /* the box of the batch that the tree is being searched for */
    size_t event_count, began_count;
    bp_status status;
} step;

/* An event is stored as a key that sorts in the order of the lists: this bit if the contact ended,
 * then the lower index, and then the higher index in the low 32 bits. */
#define ENDED_BIT (UINT64_C(1) << 63)

static bool add_event(step *self, uint32_t slot_a, uint32_t slot_b, bool began) {
    bp_world *world = self->world;
    const size_t count = self->event_count;
    const size_t of_this_kind = began ? self->began_count : count - self->began_count;
    if (of_this_kind == world->detector->options.max_pairs) {
        self->status = BP_ERROR_TOO_MANY;
        return false;
    }
    uint64_t *keys = world->keys.data;
    if (count == world->keys.capacity / sizeof *keys) {
        keys = bp_grow(&world->detector->memory, &world->keys, count, 2 * count, sizeof *keys);
    }
    if (!keys) {
        self->status = BP_ERROR_MEMORY;
        return false;
    }
    const uint32_t a = bp_index_of(BP_SLOT(world, ids, slot_a));
    const uint32_t b = bp_index_of(BP_SLOT(world, ids, slot_b));
    uint64_t key = ((uint64_t)BP_MIN(a, b) << 32) | BP_MAX(a, b);
    if (began) {
        self->began_count++;
    } else {
        key |= ENDED_BIT;
    }
    keys[count] = key;
    self->event_count++;
    return true;
}

static inline bool collide(const step *self, const bp_box *a, const bp_box *b) {
    return self->strict ? bp_overlap_strictly(a, b) : bp_touch(a, b);
}

static inline uint32_t slot_in(uint32_t timed) {
    return timed & ~BOTH;
}

/* A box represents its slot at a time unless it is flagged for the other time alone. */
static inline bool represents(uint32_t timed, uint32_t time) {
    const uint32_t other_time = BOTH & ~time;
    return (timed & BOTH) != other_time;
}

/* Tests two slots at both times, and adds an event if their contact began or ended. The event is
 * added only if both timed slots represent the time at which the boxes collide, so that it is added
 * once. */
static inline bool test_pair(step *self, uint32_t timed_a, uint32_t timed_b) {
    const bp_world *world = self->world;
    const uint32_t a = slot_in(timed_a);
    const uint32_t b = slot_in(timed_b);
    bool before = collide(self, &BP_SLOT(world, last_boxes, a), &BP_SLOT(world, last_boxes, b));
    bool now = collide(self, &BP_SLOT(world, boxes, a), &BP_SLOT(world, boxes, b));
    if (self->filters) {
        /* &= and not &&, because a branch on whether they collide would be unpredictable. */
        before &=
            bp_filters_match(BP_SLOT(world, last_filters, a), BP_SLOT(world, last_filters, b));
        now &= bp_filters_match(bp_filter_in(world, a), bp_filter_in(world, b));
    }
    if (before == now) {
        return true;
    }
    const uint32_t time = now ? NOW : BEFORE;
    if (!represents(timed_a, time) || !represents(timed_b, time)) {
        return true;
    }
    return add_event(self, a, b, now);
}

BP_ALWAYS_INLINE void prefetch_slot(const bp_world *world, uint32_t slot) {
    BP_PREFETCH(&BP_SLOT(world, boxes, slot));
    BP_PREFETCH(&BP_SLOT(world, last_boxes, slot));
    BP_PREFETCH(&BP_SLOT(world, ids, slot));
}

static bool test_batch_pairs(void *user, const bp_pair *pairs, size_t count, uint32_t worker) {
    (void)worker;
    step *self = user;
    for (size_t first = 0; first < count; first += PAIRS_AT_ONCE) {
        bp_pair edited[PAIRS_AT_ONCE];
        size_t kept = 0;
        const size_t end = BP_MIN(first + PAIRS_AT_ONCE, count);
        for (size_t i = first; i < end; i++) {
            const bp_pair timed = {self->slots[pairs[i].a], self->slots[pairs[i].b]};
            /* For speed there is no branch: every pair is written, but only an edited one stays. */
            const bool is_edited = ((timed.a | timed.b) & BOTH) != 0;
            edited[kept] = timed;
            kept += is_edited ? 1 : 0;
        }
        for (size_t i = 0; i < kept; i++) {
            prefetch_slot(self->world, slot_in(edited[i].a));
            prefetch_slot(self->world, slot_in(edited[i].b));
        }
        for (size_t i = 0; i < kept; i++) {
            if (!test_pair(self, edited[i].a, edited[i].b)) {
                return false;
            }
        }
    }
    return true;
}

static bool test_unedited(void *context, uint32_t leaf) {
    step *self = context;
    bp_leaf_copy copy;
    const bp_columns columns = bp_copy_leaf(self->world, leaf, &copy);
    uint64_t hits = self->world->detector->kernel->find_touching(&columns, bp_all_bits(&columns),
                                                                 &self->boxes[self->current]);
    hits &= ~BP_LEAF(self->world, edited, leaf);
    for (; hits; hits &= hits - 1) {
        const uint32_t slot = leaf * BP_LEAF_BOXES + (uint32_t)bp_lowest_bit(hits);
        if (!test_pair(self, self->slots[self->current], slot)) {
            return false;
        }
    }
    return true;
}

/* Whether `around` is at most twice as long as `box` on each axis. False if `box` is empty. It
 * uses & to avoid a branch. */
static inline bool is_tight(bp_box around, bp_box box) {
    return ((around.max_x - around.min_x) / 2 <= box.max_x - box.min_x) &
           ((around.max_y - around.min_y) / 2 <= box.max_y - box.min_y);
}

/* Gives each of the `count` boxes that are being added the union of its old and new filters. */
static void add_filters(step *self, uint32_t count) {
    for (size_t i = self->count; i < self->count + count; i++) {
        const uint32_t slot = slot_in(self->slots[i]);
        const bp_filter last = BP_SLOT(self->world, last_filters, slot);
        const bp_filter next = bp_filter_in(self->world, slot);
        self->filters[i] = (bp_filter){last.layers | next.layers, last.mask | next.mask};
    }
}

/* Adds a leaf's edited boxes to the batch, and its other boxes too if `includes_unedited`. A box
 * that has moved only a little is added once, as the box around both its places. */
static void add_leaf(step *self, uint32_t leaf, bool includes_unedited) {
    const bp_world *world = self->world;
    const uint32_t first = leaf * BP_LEAF_BOXES;
    const bp_box *now = &BP_SLOT(world, boxes, first);
    const bp_box *before = &BP_SLOT(world, last_boxes, first);
    bp_box *boxes = &self->boxes[self->count];
    uint32_t *slots = &self->slots[self->count];
    uint32_t count = 0;
    if (includes_unedited) {
        /* All are copied, and then the edited ones are overwritten. */
        count = BP_LEAF(world, counts, leaf);
        memcpy(boxes, now, count * sizeof *boxes);
        for (uint32_t i = 0; i < count; i++) {
            slots[i] = first + i;
        }
    }
    for (uint64_t bits = BP_LEAF(world, edited, leaf); bits; bits &= bits - 1) {
        const uint32_t i = (uint32_t)bp_lowest_bit(bits);
        const uint32_t slot = first + i;
        uint32_t place = i;
        if (!includes_unedited) {
            place = count;
            count++;
        }
        const bp_box around = bp_union(before[i], now[i]);
        const bool was_tight = is_tight(around, before[i]);
        const bool is_still_tight = is_tight(around, now[i]);
        if (was_tight && is_still_tight) {
            boxes[place] = around;
            slots[place] = BOTH | slot;
        } else if (bp_box_is_empty(&now[i])) {
            /* It was removed. */
            boxes[place] = before[i];
            slots[place] = BEFORE | slot;
        } else {
            /* It is new, or has moved far. */
            boxes[place] = now[i];
            slots[place] = NOW | slot;
            if (!bp_box_is_empty(&before[i])) {
                boxes[count] = before[i];
                slots[count] = BEFORE | slot;
                count++;
            }
        }
    }
    if (self->filters) {
        add_filters(self, count);
    }
    self->count += count;
}

/* False when memory runs out. */
static bool list_edited_leaves(step *self) {
    bp_world *world = self->world;
    self->leaves = bp_reserve(&world->detector->memory, &world->edited_leaves, world->leaf_count,
                              sizeof *self->leaves);
    if (!self->leaves) {
        return false;
    }
    size_t count = 0;
    for (uint32_t leaf = 0; leaf < world->leaf_count; leaf++) {
        /* For speed there is no branch: every leaf is written, but only an edited one stays. */
        const bool is_edited = BP_LEAF(world, edited, leaf) != 0;
        self->leaves[count] = leaf;
        count += is_edited ? 1 : 0;
    }
    for (size_t i = 0; i < count; i++) {
        self->edited_count += bp_count_bits(BP_LEAF(world, edited, self->leaves[i]));
    }
    self->leaf_count = count;
    return true;
}

/* False when memory runs out. */
static bool fill_batch(step *self, bool includes_unedited) {
    bp_world *world = self->world;
    bp_memory *memory = &world->detector->memory;
    /* An edited box may be added twice: where it was, and where it is. */
    const size_t max_count = 2 * self->edited_count + (includes_unedited ? world->box_count : 0);
    self->boxes = bp_reserve(memory, &world->batch_boxes, max_count, sizeof *self->boxes);
    self->slots = bp_reserve(memory, &world->batch_slots, max_count, sizeof *self->slots);
    if (world->has_filters) {
        self->filters = bp_reserve(memory, &world->batch_filters, max_count, sizeof *self->filters);
    }
    const bool lacks_filters = world->has_filters && !self->filters;
    if (!self->boxes || !self->slots || lacks_filters) {
        return false;
    }
    const size_t leaf_count = includes_unedited ? world->leaf_count : self->leaf_count;
    for (uint32_t i = 0; i < leaf_count; i++) {
        const uint32_t leaf = includes_unedited ? i : self->leaves[i];
        add_leaf(self, leaf, includes_unedited);
    }
    BP_ASSERT(self->count <= max_count);
    return true;
}

/* Tests each box of the batch against the unedited boxes in the tree. False after an error. */
static bool search_tree(step *self) {
    for (size_t i = 0; i < self->count; i++) {
        const uint32_t mask = self->filters ? self->filters[i].mask : BP_ALL_LAYERS;
        self->current = i;
        if (!bp_rtree_search(&self->world->tree, &self->boxes[i], mask, test_unedited, self)) {
            return false;
        }
    }
    return true;
}

static bp_status find_events(step *self) {
    bp_world *world = self->world;
    if (!list_edited_leaves(self)) {
        return BP_ERROR_MEMORY;
    }
    const bool includes_unedited = self->edited_count * SEARCH_COST > world->box_count;
    if (!fill_batch(self, includes_unedited)) {
        return BP_ERROR_MEMORY;
    }
    if (!includes_unedited) {
        if (!search_tree(self)) {
            return self->status;
        }
    }
    /* The world's count of bytes includes the batch's, which the update may change. */
    bp_memory *memory = &world->detector->memory;
    memory->bytes -= bp_memory_used(world->batch);
    self->status = bp_update_layers(world->batch, self->boxes, self->filters, self->count);
    memory->bytes += bp_memory_used(world->batch);
    const bp_search search = {.size = sizeof search, .on_pairs = test_batch_pairs, .user = self};
    bp_find_pairs(world->batch, &search, NULL);
    return self->status;
}

static bp_status list_events(const step *self, bp_events *events) {
    bp_world *world = self->world;
    bp_memory *memory = &world->detector->memory;
    const size_t count = self->event_count;
    const size_t began = self->began_count;
    uint64_t *spare = bp_reserve(memory, &world->spare_keys, count, sizeof *spare);
    bp_contact *list = bp_reserve(memory, &world->events, count, sizeof *list);
    if (!spare || !list) {
        return BP_ERROR_MEMORY;
    }
    const uint64_t *keys = bp_sort(world->keys.data, spare, count, 0);
    for (size_t i = 0; i < count; i++) {
        const bool has_ended = (keys[i] & ENDED_BIT) != 0;
        BP_ASSERT(has_ended == (i >= began));
        const uint32_t a = (uint32_t)((keys[i] & ~ENDED_BIT) >> 32);
        const uint32_t b = (uint32_t)keys[i];
        list[i] = (bp_contact){
            .id_a = a, .id_b = b, .a = has_ended ? BP_NONE : a, .b = has_ended ? BP_NONE : b};
    }
    *events = (bp_events){
        .began = list, .began_count = began, .ended = list + began, .ended_count = count - began};
    return BP_OK;
}

/* Copies a leaf's edited boxes to `last_boxes`, and drops the removed ones. It goes backwards,
 * because dropping a box moves the leaf's last item into that slot. */
static void accept_leaf(bp_world *world, uint32_t leaf) {
    const uint32_t first = leaf * BP_LEAF_BOXES;
    const uint32_t count = BP_LEAF(world, counts, leaf);
    const bp_box *boxes = &BP_SLOT(world, boxes, first);
    bp_box *last_boxes = &BP_SLOT(world, last_boxes, first);
    uint64_t bits = BP_LEAF(world, edited, leaf);
    while (bits) {
        const uint32_t i = (uint32_t)bp_highest_bit(bits);
        bits ^= UINT64_C(1) << i;
        last_boxes[i] = boxes[i];
        if (bp_box_is_empty(&boxes[i])) {
            bp_take_item(world, first + i);
        } else if (world->has_filters) {
            BP_SLOT(world, last_filters, first + i) = bp_filter_in(world, first + i);
        }
    }
    BP_LEAF(world, edited, leaf) = 0;
    if (BP_LEAF(world, counts, leaf) < count) {
        bp_fit_leaf(world, leaf);
    }
}

static void accept_edits(const step *self) {
    for (size_t i = 0; i < self->leaf_count; i++) {
        accept_leaf(self->world, self->leaves[i]);
    }
    for (size_t i = 0; i < self->leaf_count; i++) {
        bp_merge_leaf_if_small(self->world, self->leaves[i]);
    }
    if (self->leaf_count > 0) {
        bp_describe_world(self->world);
    }
}

bp_status bp_step_world(bp_world *world, bp_events *events) {
    if (events) {
        *events = (bp_events){0};
    }
    if (!world || !events) {
        return BP_ERROR_ARGUMENT;
    }
    if (!bp_begin_change(world)) {
        return BP_ERROR_UPDATED;
    }
    const bp_fp_mode caller_mode = bp_reset_fp_mode();
    step self = {.world = world, .strict = world->detector->options.strict};
    bp_status status = find_events(&self);
    if (status == BP_OK) {
        status = list_events(&self, events);
    }
    if (status == BP_OK) {
        accept_edits(&self);
    }
    bp_restore_fp_mode(caller_mode);
    return status;
}
