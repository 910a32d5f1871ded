/* Finding the events of the escaped boxes. Each slot has its box as it was at the last step and as
 * it is now, so a pair can be tested at both times.
 *
 * The escaped boxes are put in the batch, which finds the pairs among them. The other boxes are
 * found through the tree or, if that would take longer, join the batch too. */
#include "numbers.h"
#include "step_state.h"

enum {
    SEARCH_COST = 12,    /* one search of the tree costs as much as this many boxes in the batch */
    LEAVES_AT_ONCE = 16, /* this many leaves are prefetched together */
    USUAL_LEAF_BOXES = 48, /* this many of a leaf's boxes are prefetched */
    FEW_BOXES = 12, /* up to this many, testing every pair is quicker than building the batch */
    CACHE_LINE = 64
};

/* Each box in the batch represents one slot of the world: as it was at the last step (BEFORE), as
 * it is now (NOW), or at both times. A "timed slot" is the slot's number with those flags set. A
 * slot has at most one box for each time, so no event is found twice.
 *
 * A box that has not escaped also represents both times, but has neither flag. That is how a pair
 * of two such boxes is recognised and skipped. */
#define BEFORE 0x80000000U
#define NOW 0x40000000U
#define BOTH (BEFORE | NOW)

static inline uint32_t slot_in(uint32_t timed) {
    return timed & ~BOTH;
}

/* A box represents its slot at a time unless it is flagged for the other time alone. */
static inline bool represents(uint32_t timed, uint32_t time) {
    const uint32_t other_time = BOTH & ~time;
    return (timed & BOTH) != other_time;
}

static inline bool both_represent(bp_pair timed, uint32_t time) {
    const bool first = represents(timed.a, time);
    const bool second = represents(timed.b, time);
    return first & second;
}

/* ---- Testing the pairs that a search finds ---- */

/* A leaf that a box of the batch touches. */
typedef struct leaf_visit {
    uint32_t leaf, box;
} leaf_visit;

/* The state of one search. Leaves and pairs are queued, so that their memory can be prefetched. */
typedef struct search {
    bp_step *step;
    bp_batch_input batch; /* its ids are timed slots */
    uint32_t current;     /* the box of the batch that the tree is being searched for */
    leaf_visit visits[LEAVES_AT_ONCE];
    size_t visit_count;
    bp_short_list found; /* of timed slots */
} search;

BP_ALWAYS_INLINE void prefetch_slot(const bp_slots *slots, uint32_t slot) {
    BP_PREFETCH(&BP_SLOT(slots, boxes, slot));
    BP_PREFETCH(&BP_SLOT(slots, last_boxes, slot));
}

/* Adds to the kept pairs. If they would be too many, it sets BP_PAIRS_TOO_MANY instead. */
static bool add_kept_pairs(bp_step *step, const bp_short_list *to_keep) {
    bp_pair_list *list = &step->world->kept_pairs;
    if (list->count + to_keep->count > bp_max_kept_pairs(step)) {
        list->state = BP_PAIRS_TOO_MANY;
    }
    if (list->state != BP_PAIRS_COMPLETE || to_keep->count == 0) {
        return true;
    }
    bp_pair *kept = bp_grow_by(step, &list->buffer, list->count, to_keep->count, sizeof *kept);
    if (!kept) {
        return false;
    }
    memcpy(kept + list->count, to_keep->pairs, to_keep->count * sizeof *kept);
    list->count += to_keep->count;
    return true;
}

/* Tests each queued pair twice: as it was at the last step, and as it is now. An event is added
 * only if both timed slots represent the time at which the boxes collide, so that it is added once.
 * The tests use & because a branch on whether boxes collide would be unpredictable. */
static bool test_found_pairs(search *self) {
    bp_step *step = self->step;
    const bp_slots *slots = step->slots;
    for (size_t i = 0; i < self->found.count; i++) {
        prefetch_slot(slots, slot_in(self->found.pairs[i].a));
        prefetch_slot(slots, slot_in(self->found.pairs[i].b));
    }
    const bool keeps_pairs = step->world->kept_pairs.state == BP_PAIRS_COMPLETE;
    bp_short_list began;
    bp_short_list ended;
    bp_short_list to_keep;
    began.count = 0;
    ended.count = 0;
    to_keep.count = 0;
    for (size_t i = 0; i < self->found.count; i++) {
        const bp_pair timed = self->found.pairs[i];
        const uint32_t a = slot_in(timed.a);
        const uint32_t b = slot_in(timed.b);
        bool before =
            bp_boxes_collide(step, &BP_SLOT(slots, last_boxes, a), &BP_SLOT(slots, last_boxes, b));
        bool now = bp_boxes_collide(step, &BP_SLOT(slots, boxes, a), &BP_SLOT(slots, boxes, b));
        bool filters_match = true;
        if (self->batch.filters) {
            filters_match = bp_filters_match(bp_filter_in(slots, a), bp_filter_in(slots, b));
            now &= filters_match;
            before &= bp_filters_match(bp_last_filter_in(slots, a), bp_last_filter_in(slots, b));
        }
        const bool is_for_now = both_represent(timed, NOW);
        if (now != before) {
            const bool is_for_before = both_represent(timed, BEFORE);
            bp_add_pair_if(&began, (bp_pair){a, b}, now & is_for_now);
            bp_add_pair_if(&ended, (bp_pair){a, b}, before & is_for_before);
        }
        if (keeps_pairs) {
            const bool has_fat_box = BP_EITHER_HAS_FLAG(slots, fat, a, b);
            const bp_pair pair = {a | (now ? BP_COLLIDED : 0), b};
            bp_add_pair_if(&to_keep, pair, is_for_now & has_fat_box & filters_match);
        }
    }
    self->found.count = 0;
    if (!bp_add_events(step, &began, &ended)) {
        return false;
    }
    return add_kept_pairs(step, &to_keep);
}

static inline bool add_found_pair(search *self, bp_pair timed, bool is_wanted) {
    bp_add_pair_if(&self->found, timed, is_wanted);
    if (self->found.count < BP_PAIRS_AT_ONCE) {
        return true;
    }
    return test_found_pairs(self);
}

/* ---- Searching the tree ---- */

static bool visit_leaves(search *self) {
    const bp_world *world = self->step->world;
    for (size_t i = 0; i < self->visit_count; i++) {
        const leaf_visit visit = self->visits[i];
        bp_leaf_copy copy;
        const bp_columns columns = bp_leaf_to_columns(&world->leaves, visit.leaf, &copy);
        const uint32_t *slots = &BP_ITEM(&world->leaves, slots, visit.leaf * BP_LEAF_BOXES);
        uint64_t hits = world->detector->kernel->find_touching(&columns, bp_all_bits(&columns),
                                                               &self->batch.boxes[visit.box]);
        for (; hits; hits &= hits - 1) {
            const uint32_t other = slots[bp_lowest_bit(hits)];
            /* The search of the batch finds the pairs of two escaped boxes. */
            if (BP_HAS_FLAG(&world->slots, escaped, other)) {
                continue;
            }
            const bp_pair timed = {self->batch.ids[visit.box], other};
            if (!add_found_pair(self, timed, /*is_wanted=*/true)) {
                return false;
            }
        }
    }
    self->visit_count = 0;
    return true;
}

static bool add_visit(void *context, uint32_t leaf) {
    search *self = context;
    const bp_leaves *leaves = &self->step->world->leaves;
    const bp_box *boxes = &BP_ITEM(leaves, boxes, leaf * BP_LEAF_BOXES);
    const uint32_t *slots = &BP_ITEM(leaves, slots, leaf * BP_LEAF_BOXES);
    BP_PREFETCH(bp_header_of(leaves, leaf));
    for (size_t i = 0; i < USUAL_LEAF_BOXES; i += CACHE_LINE / sizeof *boxes) {
        BP_PREFETCH(&boxes[i]);
    }
    for (size_t i = 0; i < USUAL_LEAF_BOXES; i += CACHE_LINE / sizeof *slots) {
        BP_PREFETCH(&slots[i]);
    }
    self->visits[self->visit_count] = (leaf_visit){.leaf = leaf, .box = self->current};
    self->visit_count++;
    if (self->visit_count < LEAVES_AT_ONCE) {
        return true;
    }
    return visit_leaves(self);
}

/* Finds the pairs between the boxes of the batch and the other boxes. */
static bool search_tree(search *self) {
    const bp_batch_input *batch = &self->batch;
    const bp_rtree *tree = &self->step->world->leaves.tree;
    for (uint32_t i = 0; i < batch->count; i++) {
        const uint32_t mask = batch->filters ? batch->filters[i].mask : BP_ALL_LAYERS;
        self->current = i;
        if (!bp_rtree_search(tree, &batch->boxes[i], mask, add_visit, self)) {
            return false;
        }
    }
    return visit_leaves(self);
}

/* ---- Searching the batch ---- */

static inline bool add_batch_pair(search *self, uint32_t a, uint32_t b, bool is_touching) {
    const bp_pair timed = {self->batch.ids[a], self->batch.ids[b]};
    const bool has_escaped = ((timed.a | timed.b) & BOTH) != 0;
    return add_found_pair(self, timed, is_touching & has_escaped);
}

static bool add_batch_pairs(void *user, const bp_pair *pairs, size_t count, uint32_t worker) {
    (void)worker;
    for (size_t i = 0; i < count; i++) {
        if (!add_batch_pair(user, pairs[i].a, pairs[i].b, /*is_touching=*/true)) {
            return false;
        }
    }
    return true;
}

static bool test_all_pairs(search *self) {
    const bp_batch_input *batch = &self->batch;
    for (uint32_t a = 0; a < batch->count; a++) {
        for (uint32_t b = a + 1; b < batch->count; b++) {
            if (!add_batch_pair(self, a, b, bp_touch(&batch->boxes[a], &batch->boxes[b]))) {
                return false;
            }
        }
    }
    return true;
}

static bool search_batch(search *self) {
    bp_world *world = self->step->world;
    if (self->batch.count <= FEW_BOXES) {
        return test_all_pairs(self);
    }
    if (!bp_update_batch(world, &self->batch)) {
        self->step->status = BP_ERROR_MEMORY;
        return false;
    }
    const bp_search pairs = {.size = sizeof pairs, .on_pairs = add_batch_pairs, .user = self};
    return bp_find_pairs(world->batch, &pairs, NULL) == BP_OK;
}

/* ---- Filling the batch ---- */

/* The box gets the union of the slot's last and present filters, so that it finds the pairs of both
 * times. */
static inline void add_box(const bp_slots *slots, bp_batch_input *batch, bp_box box,
                           uint32_t timed) {
    batch->boxes[batch->count] = box;
    batch->ids[batch->count] = timed;
    if (batch->filters) {
        const bp_filter last = bp_last_filter_in(slots, slot_in(timed));
        const bp_filter now = bp_filter_in(slots, slot_in(timed));
        batch->filters[batch->count] = (bp_filter){last.layers | now.layers, last.mask | now.mask};
    }
    batch->count++;
}

/* Whether `around` is at most `stretch` times as long as `box` on each axis. False if `box` is
 * empty. It uses & to avoid a branch. */
static inline bool is_tight(bp_box around, bp_box box, float stretch) {
    return ((around.max_x - around.min_x) / stretch <= box.max_x - box.min_x) &
           ((around.max_y - around.min_y) / stretch <= box.max_y - box.min_y);
}

/* Adds one box for both times if it can: the slot's fat box, or else the union of its last and
 * present boxes if that is tight. Otherwise it adds those two boxes separately. */
static void add_escaped(const bp_slots *slots, bp_batch_input *batch, uint32_t slot,
                        float stretch) {
    if (BP_HAS_FLAG(slots, fat, slot)) {
        add_box(slots, batch, bp_from_integer_box(BP_SLOT(slots, fat_boxes, slot)), BOTH | slot);
        return;
    }
    const bp_box before = BP_SLOT(slots, last_boxes, slot);
    const bp_box now = BP_SLOT(slots, boxes, slot);
    const bp_box around = bp_union(before, now);
    const bool was_tight = is_tight(around, before, stretch);
    const bool is_still_tight = is_tight(around, now, stretch);
    if (was_tight && is_still_tight) {
        add_box(slots, batch, around, BOTH | slot);
        return;
    }
    if (!bp_box_is_empty(&before)) {
        add_box(slots, batch, before, BEFORE | slot);
    }
    if (!bp_box_is_empty(&now)) {
        add_box(slots, batch, now, NOW | slot);
    }
}

static void add_unescaped(const bp_slots *slots, bp_batch_input *batch) {
    for (uint32_t word = 0; word < bp_count_words(slots); word++) {
        for (uint64_t bits = bp_unescaped_slots(slots, word); bits; bits &= bits - 1) {
            const uint32_t slot = bp_first_slot(word, bits);
            if (BP_HAS_FLAG(slots, fat, slot)) {
                add_box(slots, batch, bp_from_integer_box(BP_SLOT(slots, fat_boxes, slot)), slot);
            } else {
                add_box(slots, batch, BP_SLOT(slots, boxes, slot), slot);
            }
        }
    }
}

static size_t count_escaped(const bp_step *step) {
    size_t count = 0;
    for (size_t i = 0; i < step->word_count; i++) {
        count += bp_count_bits(BP_FLAGS(step->slots, escaped, step->words[i]));
    }
    return count;
}

/* If `batches_all`, the boxes that have not escaped join the batch, and the tree is not
 * searched. */
static bool test_escaped_boxes(bp_step *step, size_t escaped_count, bool batches_all) {
    const bp_slots *slots = step->slots;
    search self; /* not zeroed, which would take longer than a small step */
    self.step = step;
    self.visit_count = 0;
    self.found.count = 0;
    /* An escaped box may be added twice: where it was, and where it is. */
    const size_t capacity = escaped_count + (batches_all ? slots->count : escaped_count);
    if (!bp_reserve_batch_input(step->world, capacity, &self.batch)) {
        step->status = BP_ERROR_MEMORY;
        return false;
    }
    /* A second box for a slot costs more if the tree is searched, so a looser union is allowed
     * then. */
    const float stretch = batches_all ? 2 : 8;
    for (size_t i = 0; i < step->word_count; i++) {
        const uint32_t word = step->words[i];
        for (uint64_t bits = BP_FLAGS(slots, escaped, word); bits; bits &= bits - 1) {
            add_escaped(slots, &self.batch, bp_first_slot(word, bits), stretch);
        }
    }
    if (batches_all) {
        add_unescaped(slots, &self.batch);
    } else if (!search_tree(&self)) {
        return false;
    }
    BP_ASSERT(self.batch.count <= capacity);
    if (!search_batch(&self)) {
        return false;
    }
    return test_found_pairs(&self);
}

bool bp_test_pairs_of_escaped_boxes(bp_step *step) {
    const size_t count = count_escaped(step);
    if (count == 0) {
        return true;
    }
    const bool batches_all = count * SEARCH_COST > step->slots->box_count;
    return test_escaped_boxes(step, count, batches_all);
}

bool bp_test_pairs_of_edited_boxes(bp_step *step) {
    bp_escape_edited_boxes(step);
    bp_drop_fat_boxes(step->slots);
    return test_escaped_boxes(step, step->edited_count, /*batches_all=*/true);
}
