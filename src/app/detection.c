#include "detection.h"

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
    _Atomic uint64_t pairs, hash;
} marking;

static bool mark_batch(void *user, const bp_pair *pairs, size_t count, uint32_t worker) {
    marking *marks = user;
    uint64_t *bits = marks->bits + worker * marks->words;
    for (size_t i = 0; i < count; i++) {
        set_bit(bits, pairs[i].a);
        set_bit(bits, pairs[i].b);
    }
    pair_hash batch = {0};
    hash_pairs(&batch, pairs, count);
    marks->hash += batch.hash;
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

/* After a search has given up. Unless it met a crowd, the fastest method can still find every pair.
 * An unproven method's marks may be wrong. */
static bool finish_colours(detection *self, marking *marks, const world *boxes,
                           const method_config *config) {
    const bool strict = config->options.strict;
    const bp_search search = {.size = sizeof search,
                              .on_pairs = mark_batch,
                              .user = marks,
                              .budget = MIN_CHECKS_PER_BOX * (uint64_t)boxes->count + 1};
    if (config->method->unproven) {
        memset(marks->bits, 0, marks->words * sizeof *marks->bits);
    }
    marks->pairs = 0;
    const bool is_done =
        self->counts.pairs < boxes->count &&
        instance_prepare(&self->fastest, &(host){0},
                         &(method_config){method_named("bands"), {.strict = strict}},
                         boxes) == BP_OK &&
        instance_update(&self->fastest, boxes) == BP_OK &&
        instance_search(&self->fastest, &search, &(bp_counts){0}) == BP_OK;
    return is_done || mark_colliding(boxes, strict, marks->bits);
}

bp_status detect(detection *self, method_instance *method, const host *on,
                 const method_config *config, const world *boxes, uint64_t budget) {
    size_t workers = on->team.threads > 1 ? on->team.threads : 1;
    marking marks = {.words = words_for_bits(boxes->count)};
    if (self->words_held < marks.words * workers) {
        detection_free(self);
        self->colliding = malloc(marks.words * workers * sizeof(uint64_t));
        if (!self->colliding) {
            return BP_ERROR_MEMORY;
        }
        self->words_held = marks.words * workers;
    }
    marks.bits = memset(self->colliding, 0, marks.words * workers * sizeof(uint64_t));

    uint64_t least = (uint64_t)boxes->count * MIN_CHECKS_PER_BOX;
    bp_search search = {.size = sizeof search,
                        .on_pairs = mark_batch,
                        .user = &marks,
                        .budget = budget > least ? budget : least};
    bp_status status = instance_prepare(method, on, config, boxes);
    double start = on->now_ms();
    status = status == BP_OK ? instance_update(method, boxes) : status;
    if (status != BP_OK) {
        return status;
    }
    self->complete = instance_search(method, &search, &self->counts) == BP_OK;
    self->ms = on->now_ms() - start;
    self->found = (pair_hash){marks.pairs, marks.hash};
    self->colliding_count = merge_marks(&marks, workers);
    if (!self->complete) {
        status = finish_colours(self, &marks, boxes, config) ? BP_OK : BP_ERROR_MEMORY;
        self->colliding_count = merge_marks(&marks, 1);
    }
    return status;
}

void detection_free(detection *self) {
    free(self->colliding);
    instance_free(&self->fastest);
    *self = (detection){0};
}
