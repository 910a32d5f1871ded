#include "shrink.h"

#include <assert.h>
#include <string.h>

/* Shrinking gives up after MAX_WORK units of work, which take about a second. Work is counted and
 * not timed, so that the result does not depend on the machine. A run costs one unit for each box,
 * plus WORK_OF_RUN, or plus WORK_OF_ENDED_RUN if it crashed or had to be stopped. FEW_BOXES is for
 * keep_shortest_prefix. */
enum { MAX_WORK = 200000, WORK_OF_RUN = 50, WORK_OF_ENDED_RUN = 2000, FEW_BOXES = 64 };

typedef struct shrinker {
    test_run last;   /* the last run that failed */
    world kept;      /* the fewest boxes that are known to fail */
    world candidate; /* the boxes to try next */
    size_t work;
} shrinker;

static bool has_work_left(const shrinker *self) {
    return self->work < MAX_WORK;
}

/* In a brief run, an endless split may run out of time before it has filled the memory. It then
 * looks like an endless loop. */
static bool is_alike(mistake found, mistake wanted) {
    return found == wanted || (found == MISTAKE_ENDLESS_LOOP && wanted == MISTAKE_ENDLESS_SPLIT);
}

static bool keep_if_it_fails(shrinker *self, mistake wanted) {
    test_run next = self->last;
    next.boxes = &self->candidate;
    next.is_brief = is_endless(wanted);
    run_test(&next);
    const size_t work_of_run = is_fatal(next.call.error) ? WORK_OF_ENDED_RUN : WORK_OF_RUN;
    self->work += self->candidate.count + work_of_run;
    if (!is_alike(next.kind, wanted)) {
        return false;
    }
    const world spare = self->kept;
    self->kept = self->candidate;
    self->candidate = spare;
    self->last = next;
    return true;
}

static void try_the_pair_alone(shrinker *self, mistake wanted) {
    const bp_pair pair = self->last.pair;
    const bool has_wrong_pair = pair.a != pair.b;
    if (has_wrong_pair) {
        assert(pair.a < self->kept.count && pair.b < self->kept.count);
        self->candidate.boxes[0] = self->kept.boxes[pair.a];
        self->candidate.boxes[1] = self->kept.boxes[pair.b];
        self->candidate.count = 2;
        keep_if_it_fails(self, wanted);
    }
}

/* Finds by binary search the shortest prefix of the boxes that still fails. This is quick when only
 * the number of boxes matters. With FEW_BOXES or fewer it always finishes, even past MAX_WORK. */
static void keep_shortest_prefix(shrinker *self, mistake wanted) {
    size_t passing = 0; /* the length of the longest prefix that is known not to fail */
    while (passing + 1 < self->kept.count) {
        if (self->kept.count > FEW_BOXES && !has_work_left(self)) {
            return;
        }
        const size_t count = (passing + self->kept.count) / 2;
        memcpy(self->candidate.boxes, self->kept.boxes, count * sizeof(bp_box));
        self->candidate.count = count;
        if (!keep_if_it_fails(self, wanted)) {
            passing = count;
        }
    }
}

/* Leaves out each range of `length` boxes in turn, and returns whether any range was removed. */
static bool drop_ranges(shrinker *self, size_t length, mistake wanted) {
    const size_t before = self->kept.count;
    size_t from = 0;
    while (from < self->kept.count && has_work_left(self)) {
        const size_t end = from + length < self->kept.count ? from + length : self->kept.count;
        const size_t after = self->kept.count - end;
        memcpy(self->candidate.boxes, self->kept.boxes, from * sizeof(bp_box));
        memcpy(self->candidate.boxes + from, self->kept.boxes + end, after * sizeof(bp_box));
        self->candidate.count = from + after;
        if (!keep_if_it_fails(self, wanted)) {
            from += length;
        }
    }
    return self->kept.count < before;
}

/* False if it gave up before it had tried every box. */
static bool drop_all_that_can_go(shrinker *self, mistake wanted) {
    try_the_pair_alone(self, wanted);
    keep_shortest_prefix(self, wanted);
    for (size_t length = self->kept.count / 2; length > 1; length /= 2) {
        drop_ranges(self, length, wanted);
    }
    while (drop_ranges(self, 1, wanted)) {
        try_the_pair_alone(self, wanted);
    }
    return has_work_left(self);
}

bool shrink(test_run *failed, world *boxes) {
    shrinker state = {.last = *failed};
    bool is_minimal = false;
    if (world_copy_still(&state.kept, boxes) && world_copy_still(&state.candidate, boxes)) {
        is_minimal = drop_all_that_can_go(&state, failed->kind);
    }
    /* A brief run may have failed only for lack of time, so it is confirmed by a full one. */
    if (state.last.is_brief) {
        state.last.is_brief = false;
        state.last.boxes = &state.kept;
        run_test(&state.last);
    }
    if (state.last.kind != failed->kind) {
        is_minimal = false; /* the smaller input was only slow, so the boxes stay as they were */
    } else if (state.kept.boxes) {
        memcpy(boxes->boxes, state.kept.boxes, state.kept.count * sizeof(bp_box));
        boxes->count = state.kept.count;
        *failed = state.last;
        failed->boxes = boxes;
    }
    world_free(&state.kept);
    world_free(&state.candidate);
    return is_minimal;
}
