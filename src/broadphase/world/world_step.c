/* A world's contact events. No list of contacts is kept: each slot has its box as it was at the
 * last step and as it is now, so a pair can be tested at both times.
 *
 * The pairs to test come from the batch: an ordinary detector, which is given both places of each
 * edited box. The other boxes are found through the tree or, if that would take longer, join the
 * batch too. */
#include "sort.h"
#include "world_state.h"

/* A search of the tree costs about as much as this many boxes in the batch. */
enum { SEARCH_COST = 20 };
enum { PAIRS_AT_ONCE = 64 }; /* whose slots are prefetched before any is tested */

/* An edited box in the batch stands for a slot at one time or both. A slot has at most one box for
 * each time, so no event is found twice. A box that was not edited has neither flag. */
#define BEFORE 0x80000000U
#define NOW 0x40000000U
#define BOTH (BEFORE | NOW)

typedef struct step {
    bp_world *world;
    bool strict;
    uint32_t *leaves; /* that have edits */
    size_t leaf_count, edited_count;
    /* The batch. */
    bp_box *boxes;
    bp_filter *filters; /* NULL if the world has none */
    uint32_t *slots;    /* with the times */
    size_t count;
    size_t searching; /* the box of the batch that the tree is being searched for */
    size_t event_count, began_count;
    bp_status status;
} step;

/* Stores an event as a key that sorts as it is listed: first those that began, then by index. */
static bool add_event(step *self, uint32_t slot_a, uint32_t slot_b, bool began) {
    bp_world *world = self->world;
    const size_t count = self->event_count;
    if ((began ? self->began_count : count - self->began_count) ==
        world->detector->options.max_pairs) {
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
    keys[self->event_count++] =
        (uint64_t)!began << 63 | (uint64_t)BP_MIN(a, b) << 32 | BP_MAX(a, b);
    self->began_count += began;
    return true;
}

static inline bool collide(const step *self, const bp_box *a, const bp_box *b) {
    return self->strict ? bp_overlap_strictly(a, b) : bp_touch(a, b);
}

static inline bool stands_for(uint32_t timed, uint32_t time) {
    return (timed & BOTH) != (BOTH ^ time);
}

/* Adds the event of two slots, if they have one at a time that both stand for. */
static inline bool test_pair(step *self, uint32_t timed_a, uint32_t timed_b) {
    const bp_world *world = self->world;
    const uint32_t a = timed_a & ~BOTH;
    const uint32_t b = timed_b & ~BOTH;
    bool before = collide(self, &BP_SLOT(world, last_boxes, a), &BP_SLOT(world, last_boxes, b));
    bool now = collide(self, &BP_SLOT(world, boxes, a), &BP_SLOT(world, boxes, b));
    if (self->filters) {
        before &=
            bp_filters_match(BP_SLOT(world, last_filters, a), BP_SLOT(world, last_filters, b));
        now &= bp_filters_match(bp_filter_in(world, a), bp_filter_in(world, b));
    }
    const uint32_t time = now ? NOW : BEFORE;
    return before == now || !stands_for(timed_a, time) || !stands_for(timed_b, time) ||
           add_event(self, a, b, now);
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
        for (size_t i = first; i < BP_MIN(first + PAIRS_AT_ONCE, count); i++) {
            edited[kept] = (bp_pair){self->slots[pairs[i].a], self->slots[pairs[i].b]};
            kept += ((edited[kept].a | edited[kept].b) & BOTH) ? 1 : 0;
        }
        for (size_t i = 0; i < kept; i++) {
            prefetch_slot(self->world, edited[i].a & ~BOTH);
            prefetch_slot(self->world, edited[i].b & ~BOTH);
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
                                                                 &self->boxes[self->searching]);
    for (hits &= ~BP_LEAF(self->world, edited, leaf); hits; hits &= hits - 1) {
        const uint32_t slot = leaf * BP_LEAF_BOXES + (uint32_t)bp_lowest_bit(hits);
        if (!test_pair(self, self->slots[self->searching], slot)) {
            return false;
        }
    }
    return true;
}

/* Whether `around` is at most twice as long as `box` on each axis. False if `box` is empty. */
static inline bool is_tight(bp_box around, bp_box box) {
    return ((around.max_x - around.min_x) / 2 <= box.max_x - box.min_x) &
           ((around.max_y - around.min_y) / 2 <= box.max_y - box.min_y);
}

/* A box that has moved only a little joins the batch once, as the box around both its places. */
static void add_leaf(step *self, uint32_t leaf, bool takes_all) {
    const bp_world *world = self->world;
    const uint32_t first = leaf * BP_LEAF_BOXES;
    const bp_box *now = &BP_SLOT(world, boxes, first);
    const bp_box *before = &BP_SLOT(world, last_boxes, first);
    bp_box *boxes = &self->boxes[self->count];
    uint32_t *slots = &self->slots[self->count];
    uint32_t count = takes_all ? BP_LEAF(world, counts, leaf) : 0;
    memcpy(boxes, now, count * sizeof *boxes);
    for (uint32_t i = 0; i < count; i++) {
        slots[i] = first + i;
    }
    for (uint64_t left = BP_LEAF(world, edited, leaf); left; left &= left - 1) {
        const uint32_t i = (uint32_t)bp_lowest_bit(left);
        const uint32_t place = takes_all ? i : count++;
        const bp_box around = bp_union(before[i], now[i]);
        const bool was_tight = is_tight(around, before[i]);
        if (was_tight & is_tight(around, now[i])) {
            boxes[place] = around;
            slots[place] = BOTH | (first + i);
            continue;
        }
        const bool is_removed = bp_box_is_empty(&now[i]);
        boxes[place] = is_removed ? before[i] : now[i];
        slots[place] = (is_removed ? BEFORE : NOW) | (first + i);
        if (!is_removed && !bp_box_is_empty(&before[i])) {
            boxes[count] = before[i];
            slots[count++] = BEFORE | (first + i);
        }
    }
    for (uint32_t i = 0; self->filters && i < count; i++) {
        const bp_filter last = BP_SLOT(world, last_filters, slots[i] & ~BOTH);
        const bp_filter next = bp_filter_in(world, slots[i] & ~BOTH);
        self->filters[self->count + i] =
            (bp_filter){last.layers | next.layers, last.mask | next.mask};
    }
    self->count += count;
}

/* False when memory runs out. */
static bool list_edited_leaves(step *self) {
    bp_world *world = self->world;
    self->leaves = bp_reserve(&world->detector->memory, &world->edited_leaves, world->leaf_count,
                              sizeof *self->leaves);
    size_t count = 0;
    for (uint32_t leaf = 0; self->leaves && leaf < world->leaf_count; leaf++) {
        self->leaves[count] = leaf;
        count += BP_LEAF(world, edited, leaf) != 0;
    }
    for (size_t i = 0; i < count; i++) {
        self->edited_count += bp_count_bits(BP_LEAF(world, edited, self->leaves[i]));
    }
    self->leaf_count = count;
    return self->leaves != NULL;
}

static bp_status find_events(step *self) {
    bp_world *world = self->world;
    bp_memory *memory = &world->detector->memory;
    const bool takes_all = self->edited_count * SEARCH_COST > world->box_count;
    const size_t most = 2 * self->edited_count + (takes_all ? world->box_count : 0);
    self->boxes = bp_reserve(memory, &world->batch_boxes, most, sizeof *self->boxes);
    self->slots = bp_reserve(memory, &world->batch_slots, most, sizeof *self->slots);
    if (world->has_filters) {
        self->filters = bp_reserve(memory, &world->batch_filters, most, sizeof *self->filters);
    }
    if (!self->boxes || !self->slots || (world->has_filters && !self->filters)) {
        return BP_ERROR_MEMORY;
    }
    for (uint32_t i = 0; i < (takes_all ? world->leaf_count : self->leaf_count); i++) {
        add_leaf(self, takes_all ? i : self->leaves[i], takes_all);
    }
    for (size_t i = 0; !takes_all && i < self->count; i++) {
        self->searching = i;
        if (!bp_rtree_search(&world->tree, &self->boxes[i],
                             self->filters ? self->filters[i].mask : BP_ALL_LAYERS, test_unedited,
                             self)) {
            return self->status;
        }
    }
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
        const uint32_t a = bp_index_of((uint32_t)(keys[i] >> 32));
        const uint32_t b = (uint32_t)keys[i];
        list[i] = i < began ? (bp_contact){a, b, a, b} : (bp_contact){a, b, BP_NONE, BP_NONE};
    }
    *events = (bp_events){list, began, list + began, count - began};
    return BP_OK;
}

/* Makes each of a leaf's edited boxes its own last box, and drops the removed ones. It goes from
 * the end, so that the item which fills a removed one's slot has been dealt with. */
static void accept_leaf(bp_world *world, uint32_t leaf) {
    const uint32_t first = leaf * BP_LEAF_BOXES;
    const uint32_t count = BP_LEAF(world, counts, leaf);
    const bp_box *boxes = &BP_SLOT(world, boxes, first);
    bp_box *last_boxes = &BP_SLOT(world, last_boxes, first);
    for (uint64_t left = BP_LEAF(world, edited, leaf); left;) {
        const uint32_t i = (uint32_t)bp_highest_bit(left);
        left ^= UINT64_C(1) << i;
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
    bp_status status = list_edited_leaves(&self) ? find_events(&self) : BP_ERROR_MEMORY;
    if (status == BP_OK) {
        status = list_events(&self, events);
    }
    if (status == BP_OK) {
        accept_edits(&self);
    }
    bp_restore_fp_mode(caller_mode);
    return status;
}
