#include "test_run.h"

#include "array.h"
#include "language.h"
#include "reference.h"

#include <assert.h>
#include <stdlib.h>

const char *mistake_name(mistake kind) {
    static const char *const names[] = {[MISTAKE_NONE] = "exact",
                                        [MISTAKE_MISSED] = "missed",
                                        [MISTAKE_TWICE] = "reported twice",
                                        [MISTAKE_NOT_COLLIDING] = "not colliding",
                                        [MISTAKE_BAD_INDEX] = "bad index",
                                        [MISTAKE_OVERRUN] = "overrun",
                                        [MISTAKE_CRASH] = "crash",
                                        [MISTAKE_ENDLESS_LOOP] = "endless loop",
                                        [MISTAKE_ENDLESS_SPLIT] = "endless split",
                                        [MISTAKE_UNTRIED] = "not tried"};
    return names[kind];
}

/* Whether two boxes collide. It deliberately shares no code with the exercise's `check` or with the
 * library, so that a bug in either cannot hide here too. */
static bool boxes_collide(bp_box a, bp_box b) {
    const bool is_apart_in_x = a.max_x < b.min_x || b.max_x < a.min_x;
    const bool is_apart_in_y = a.max_y < b.min_y || b.max_y < a.min_y;
    return !is_apart_in_x && !is_apart_in_y;
}

typedef struct pair_log {
    test_run *run;
    bool *reported; /* a flag for each pair, at a * count + b */
} pair_log;

/* Only the first wrong pair is noted. The run goes on, as stopping it would cost a new process. */
static bool note_pairs(void *user, const bp_pair *pairs, size_t count, uint32_t worker) {
    (void)worker;
    const pair_log *log = user;
    test_run *self = log->run;
    const bp_box *boxes = self->boxes->boxes;
    for (size_t i = 0; i < count && self->kind == MISTAKE_NONE; i++) {
        const bp_pair pair = pairs[i];
        assert(pair.a < pair.b && pair.b < self->boxes->count); /* run_plugin has checked this */
        bool *reported = &log->reported[pair.a * self->boxes->count + pair.b];
        if (!boxes_collide(boxes[pair.a], boxes[pair.b])) {
            self->kind = MISTAKE_NOT_COLLIDING;
            self->pair = pair;
        } else if (*reported) {
            self->kind = MISTAKE_TWICE;
            self->pair = pair;
        }
        *reported = true;
    }
    return true;
}

static bool comes_before(bp_pair one, bp_pair other) {
    if (one.a != other.a) {
        return one.a < other.a;
    }
    return one.b < other.b;
}

/* Gets every colliding pair from the reference search, and notes the lowest that was not reported.
 */
static bool note_missed(void *user, const bp_pair *pairs, size_t count, uint32_t worker) {
    (void)worker;
    const pair_log *log = user;
    test_run *self = log->run;
    for (size_t i = 0; i < count; i++) {
        const bp_pair pair = pairs[i];
        if (log->reported[pair.a * self->boxes->count + pair.b]) {
            continue;
        }
        if (self->kind == MISTAKE_NONE || comes_before(pair, self->pair)) {
            self->kind = MISTAKE_MISSED;
            self->pair = pair;
        }
    }
    return true;
}

void fail_for_memory(test_run *self) {
    self->kind = MISTAKE_UNTRIED;
    self->call.error = RUN_NOT_LOADED;
    self->call.load_error = format("out of memory");
}

static mistake mistake_of_fault(fault kind) {
    switch (kind) {
    case FAULT_OUT_OF_TIME:
        return MISTAKE_ENDLESS_LOOP;
    case FAULT_OUT_OF_STACK:
    case FAULT_OUT_OF_MEMORY:
        return MISTAKE_ENDLESS_SPLIT;
    default:
        return MISTAKE_CRASH;
    }
}

static mistake mistake_of(const exercise_run *call) {
    switch (call->error) {
    case RUN_BAD_INDEX:
        return MISTAKE_BAD_INDEX;
    case RUN_OVERRUN:
        return MISTAKE_OVERRUN;
    case RUN_TOO_MUCH_MEMORY:
        return MISTAKE_ENDLESS_SPLIT;
    case RUN_FAULT:
        return mistake_of_fault(call->fault);
    default:
        return MISTAKE_UNTRIED;
    }
}

/* The limits of a brief run are the usual ones divided by these. */
enum { BRIEF_STEPS_DIVISOR = 20, BRIEF_TIME_DIVISOR = 40 };

static uint64_t steps_allowed(const test_run *self) {
    const uint64_t boxes = self->boxes->count;
    const uint64_t steps = student_language.base_steps + student_language.steps_per_box * boxes +
                           student_language.steps_per_pair * boxes * boxes / 2;
    return self->is_brief ? steps / BRIEF_STEPS_DIVISOR : steps;
}

/* For a build that counts no steps: a fifth of a second, and a millisecond for each box. */
static double seconds_allowed(const test_run *self) {
    const double seconds = 0.2 + (double)self->boxes->count / 1000;
    return self->is_brief ? seconds / BRIEF_TIME_DIVISOR : seconds;
}

static void judge_one_call(test_run *self) {
    assert(!self->boxes->filters);
    const size_t count = self->boxes->count;
    pair_log log = {.run = self, .reported = allocate_array(count * count, sizeof(bool))};
    const bp_search search = {.size = sizeof search, .on_pairs = note_pairs, .user = &log};
    self->call = (exercise_run){.plugin = self->plugin,
                                .boxes = self->boxes,
                                .options = &self->options,
                                .search = &search,
                                .on_event = self->on_event,
                                .user = self->user,
                                .narrated = true,
                                .guards_loans = true,
                                .max_seconds = seconds_allowed(self),
                                .max_steps = steps_allowed(self),
                                .reloads = !self->is_second_call,
                                .hides_output = !self->shows_output};
    if (log.reported) {
        run_exercise(&self->call);
    } else {
        fail_for_memory(self);
    }
    if (self->call.error == RUN_OK && self->kind == MISTAKE_NONE) {
        const bool strict = false; /* boxes that touch collide */
        if (find_reference_pairs(self->boxes, strict, note_missed, &log) != BP_OK) {
            fail_for_memory(self);
        }
    }
    if (self->call.error != RUN_OK) {
        self->kind = mistake_of(&self->call);
        self->pair = (bp_pair){0, 0};
    }
    self->call.search = NULL;
    free(log.reported);
}

mistake run_test(test_run *self) {
    self->kind = MISTAKE_NONE;
    self->pair = (bp_pair){0, 0};
    self->is_second_call = false;
    judge_one_call(self);
    const bool calls_twice = !self->on_event && !self->calls_once;
    if (self->kind == MISTAKE_NONE && calls_twice) {
        self->is_second_call = true;
        judge_one_call(self);
    }
    return self->kind;
}
