#include "pane.h"

#include "bits.h"
#include "colliding.h"

#include <assert.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

enum {
    MIN_CHECKS_PER_BOX = 12, /* no budget is smaller, so that the bands method can finish */
    PAIR_BUDGET = 13000000   /* pairs cost more than checks, so they have a limit of their own */
};

/* Each worker marks its own bits, so that none writes to another's cache lines. */
typedef struct marking {
    uint64_t *bits;
    size_t words; /* for each worker */
    _Atomic uint64_t pairs;
} marking;

static bool mark_batch(void *user, const bp_pair *pairs, size_t count, uint32_t worker) {
    marking *marks = user;
    uint64_t *bits = marks->bits + worker * marks->words;
    for (size_t i = 0; i < count; i++) {
        set_bit(bits, pairs[i].a);
        set_bit(bits, pairs[i].b);
    }
    const uint64_t pairs_before = atomic_fetch_add(&marks->pairs, count);
    return pairs_before + count <= PAIR_BUDGET;
}

/* Merges every worker's bits into the first worker's, and returns how many boxes are marked. */
static size_t merge_marks(const marking *marks, size_t workers) {
    assert(workers >= 1);
    size_t marked = 0;
    for (size_t word = 0; word < marks->words; word++) {
        for (size_t worker = 1; worker < workers; worker++) {
            marks->bits[word] |= marks->bits[worker * marks->words + word];
        }
        marked += (size_t)__builtin_popcountll(marks->bits[word]);
    }
    return marked;
}

static uint64_t min_budget(const world *boxes) {
    return (uint64_t)boxes->count * MIN_CHECKS_PER_BOX;
}

/* Marks the colliding boxes by running bands, the fastest method, with a small budget. Returns
 * whether it found every pair. */
static bool mark_with_bands(pane *self, marking *marks, const world *boxes) {
    const method_config bands = {.method = method_named("bands"),
                                 .options = {.strict = self->config.options.strict}};
    assert(bands.method);
    /* One is added because min_budget is 0 for an empty world, and a budget of 0 means no limit. */
    const timing_options timing = {
        .budget = min_budget(boxes) + 1, .on_pairs = mark_batch, .user = marks};
    marks->pairs = 0;
    const timed_run run = time_method(&self->fallback, &bands, boxes, timing);
    return run.status == BP_OK;
}

/* Marks the rest of the colliding boxes after the method has given up. False when memory runs out.
 */
static bool finish_marks(pane *self, marking *marks, const world *boxes) {
    /* A student's method may have marked the wrong boxes. */
    if (self->config.method->is_plugin) {
        memset(marks->bits, 0, marks->words * sizeof *marks->bits);
    }
    /* If the method had already found as many pairs as there are boxes, there are probably too many
     * pairs for bands to list, so go straight to mark_colliding. */
    const bool is_crowd = self->run.counts.pairs >= boxes->count;
    if (!is_crowd) {
        if (mark_with_bands(self, marks, boxes)) {
            return true;
        }
    }
    return mark_colliding(boxes, self->config.options.strict, marks->bits);
}

bp_status pane_detect(pane *self, const world *boxes, uint64_t budget, bool is_timed) {
    const size_t workers = self->config.options.threads > 1 ? self->config.options.threads : 1;
    const size_t words = words_for_bits(boxes->count);
    if (!resize_array(&self->colliding, words * workers, sizeof *self->colliding)) {
        return BP_ERROR_MEMORY;
    }
    memset(self->colliding, 0, words * workers * sizeof *self->colliding);
    marking marks = {.bits = self->colliding, .words = words};
    if (budget < min_budget(boxes)) {
        budget = min_budget(boxes);
    }
    budget = budget_for(self->config.method, boxes->count, budget);
    const timing_options timing = {
        .budget = budget, .on_pairs = mark_batch, .user = &marks, .may_repeat = is_timed};
    self->run = time_method(&self->instance, &self->config, boxes, timing);
    /* A negative status is an error. A positive one means that the method gave up. */
    const bool is_error = self->run.status < 0;
    if (is_error) {
        return self->run.status;
    }
    self->colliding_count = merge_marks(&marks, workers);
    self->effective = instance_options(&self->instance);
    self->caveat = describe_caveat(&self->instance);
    const bool has_cells = instance_collect_cells(&self->instance);
    if (!has_cells && self->run.status == BP_OK) {
        self->caveat = format("It has too many cells to draw.");
    }
    if (self->run.status != BP_OK) {
        if (!finish_marks(self, &marks, boxes)) {
            return BP_ERROR_MEMORY;
        }
        self->colliding_count = merge_marks(&marks, /*workers=*/1);
    }
    return BP_OK;
}

void pane_free(pane *self) {
    instance_free(&self->instance);
    instance_free(&self->fallback);
    free(self->colliding);
    *self = (pane){0};
}
