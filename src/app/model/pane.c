#include "pane.h"

#include "bits.h"
#include "colliding.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

/* Enough for bands at any number of boxes; and a limit on pairs, which cost more than checks. */
enum { MIN_CHECKS_PER_BOX = 12, PAIR_BUDGET = 13000000 };

/* Each worker marks its own bits, so that none writes to another's cache lines. */
typedef struct marking {
    uint64_t *bits;
    size_t words;
    _Atomic uint64_t pairs;
} marking;

static bool mark_batch(void *user, const bp_pair *pairs, size_t count, uint32_t worker) {
    marking *marks = user;
    uint64_t *bits = marks->bits + worker * marks->words;
    for (size_t i = 0; i < count; i++) {
        set_bit(bits, pairs[i].a);
        set_bit(bits, pairs[i].b);
    }
    return atomic_fetch_add(&marks->pairs, count) + count <= PAIR_BUDGET;
}

static size_t merge_marks(const marking *marks, size_t workers) {
    size_t marked = 0;
    for (size_t word = 0; word < marks->words; word++) {
        for (size_t worker = 1; worker < workers; worker++) {
            marks->bits[word] |= marks->bits[worker * marks->words + word];
        }
        marked += (size_t)__builtin_popcountll(marks->bits[word]);
    }
    return marked;
}

/* After the method has given up, the fastest method can still find every pair, unless there is a
 * crowd. A student's method may have marked the wrong boxes, so its marks are dropped. */
static bool finish_marks(pane *self, marking *marks, const world *boxes) {
    const bool strict = self->config.options.strict;
    const method_config fastest = {method_named("bands"), {.strict = strict}};
    const timing_options briefly = {MIN_CHECKS_PER_BOX * (uint64_t)boxes->count + 1, mark_batch,
                                    .user = marks};
    if (self->config.method->is_plugin) {
        memset(marks->bits, 0, marks->words * sizeof *marks->bits);
    }
    marks->pairs = 0;
    return (self->run.counts.pairs < boxes->count &&
            time_method(&self->fallback, &fastest, boxes, briefly).status == BP_OK) ||
           mark_colliding(boxes, strict, marks->bits);
}

bp_status pane_detect(pane *self, const world *boxes, uint64_t budget) {
    const size_t workers = self->config.options.threads > 1 ? self->config.options.threads : 1;
    marking marks = {.words = words_for_bits(boxes->count)};
    if (!resize_array(&self->colliding, marks.words * workers, sizeof(uint64_t))) {
        return BP_ERROR_MEMORY;
    }
    marks.bits = memset(self->colliding, 0, marks.words * workers * sizeof(uint64_t));
    const uint64_t min_budget = (uint64_t)boxes->count * MIN_CHECKS_PER_BOX;
    self->run = time_method(
        &self->instance, &self->config, boxes,
        (timing_options){budget > min_budget ? budget : min_budget, mark_batch, .user = &marks});
    if (self->run.status < 0) {
        return self->run.status;
    }
    self->colliding_count = merge_marks(&marks, workers);
    self->effective = instance_options(&self->instance);
    self->caveat = describe_caveat(&self->instance);
    instance_collect_cells(&self->instance);
    if (self->run.status != BP_OK) {
        if (!finish_marks(self, &marks, boxes)) {
            return BP_ERROR_MEMORY;
        }
        self->colliding_count = merge_marks(&marks, 1);
    }
    return BP_OK;
}

void pane_free(pane *self) {
    instance_free(&self->instance);
    instance_free(&self->fallback);
    free(self->colliding);
    *self = (pane){0};
}
