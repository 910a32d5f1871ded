#include "test_run.h"

#include "exercise_runner.h"
#include "os.h"

#include <stdlib.h>
#include <string.h>

const char *mistake_name(mistake kind) {
    static const char *const names[] = {[MISTAKE_NONE] = "exact",
                                        [MISTAKE_MISSED] = "missed",
                                        [MISTAKE_TWICE] = "reported twice",
                                        [MISTAKE_NOT_COLLIDING] = "not colliding",
                                        [MISTAKE_BAD_INDEX] = "bad index",
                                        [MISTAKE_CRASH] = "crash",
                                        [MISTAKE_EXIT] = "ended the program",
                                        [MISTAKE_ENDLESS_LOOP] = "endless loop",
                                        [MISTAKE_ENDLESS_SPLIT] = "endless split",
                                        [MISTAKE_UNTRIED] = "not tried"};
    return names[kind];
}

/* Written apart from the runner's check and from the library, so that it shares no error. */
static bool collide(const world *all, bp_pair pair) {
    const bp_box a = all->boxes[pair.a];
    const bp_box b = all->boxes[pair.b];
    return !(a.max_x < b.min_x || b.max_x < a.min_x || a.max_y < b.min_y || b.max_y < a.min_y);
}

typedef struct pair_log {
    test_run *run;
    bool *reported; /* of each pair, at a * count + b */
} pair_log;

static bool fail_with_pair(test_run *self, mistake kind, bp_pair pair, const char *what) {
    self->kind = kind;
    self->pair = pair;
    self->detail = format("boxes %u and %u %s", pair.a, pair.b, what);
    return false;
}

static bool note_pairs(void *user, const bp_pair *pairs, size_t count, uint32_t worker) {
    (void)worker;
    const pair_log *log = user;
    test_run *self = log->run;
    for (const bp_pair *pair = pairs; pair < pairs + count; pair++) {
        bool *reported = &log->reported[pair->a * self->boxes->count + pair->b];
        if (!collide(self->boxes, *pair)) {
            return fail_with_pair(self, MISTAKE_NOT_COLLIDING, *pair,
                                  "are apart, but were reported");
        }
        if (*reported) {
            return fail_with_pair(self, MISTAKE_TWICE, *pair, "must be reported only once");
        }
        *reported = true;
    }
    return true;
}

static void look_for_missed(test_run *self, const bool *reported) {
    const size_t count = self->boxes->count;
    for (uint32_t a = 0; a < count; a++) {
        for (uint32_t b = a + 1; b < count; b++) {
            if (!reported[a * count + b] && collide(self->boxes, (bp_pair){a, b})) {
                fail_with_pair(self, MISTAKE_MISSED, (bp_pair){a, b},
                               "collide, but were not reported");
                return;
            }
        }
    }
}

/* The exercise gets a copy of the boxes, so that it cannot change what it is judged by. */
static void judge_one_call(test_run *self, arena *memory) {
    const size_t count = self->boxes->count;
    pair_log log = {self, calloc(count * count + 1, sizeof(bool))};
    const bp_search search = {.size = sizeof search, .on_pairs = note_pairs, .user = &log};
    world copy;
    exercise_run job = {self->find_pairs, &copy, self->options, &search, memory, .narrated = false};
    if (!world_copy_still(&copy, self->boxes) || !log.reported ||
        run_exercise(&job) == BP_ERROR_MEMORY) {
        self->kind = MISTAKE_UNTRIED;
        self->detail = format("out of memory");
    } else if (job.error != RUN_OK) {
        self->kind = job.error == RUN_BAD_INDEX ? MISTAKE_BAD_INDEX : MISTAKE_ENDLESS_SPLIT;
        self->detail = job.error_text;
    } else if (self->kind == MISTAKE_NONE) {
        look_for_missed(self, log.reported);
    }
    self->counts = job.counts;
    self->setting_read = job.setting_read;
    world_free(&copy);
    free(log.reported);
}

static const setting_info *const setting_rows[] = {NULL, &grid_setting, &capacity_setting,
                                                   &axis_setting};

/* A run as it goes to another process and back. Its pointers mean nothing there. */
typedef struct run_message {
    test_run run;
    size_t setting_read; /* in setting_rows */
    bp_options options;
    bp_box bounds;
    size_t count;
    bp_box boxes[];
} run_message;

/* Twice, as the demo calls it for every frame. */
static void judge(any_function *function, void *data) {
    run_message *sent = data;
    test_run *self = &sent->run;
    const world boxes = {.bounds = sent->bounds, .count = sent->count, .boxes = sent->boxes};
    self->find_pairs = (exercise_fn *)function;
    self->options = &sent->options;
    self->boxes = &boxes;
    arena memory = {0};
    judge_one_call(self, &memory);
    if (self->kind == MISTAKE_NONE) {
        judge_one_call(self, &memory);
        self->detail =
            format("%s, on a second call; is a static variable left over from the first?",
                   self->detail.text);
    }
    arena_free(&memory);
    for (size_t i = 0; i < COUNT_OF(setting_rows); i++) {
        sent->setting_read = setting_rows[i] == self->setting_read ? i : sent->setting_read;
    }
    self->boxes = NULL;
}

static child_status judge_in_child(test_run *self, const child_limits *limits) {
    const size_t box_bytes = self->boxes->count * sizeof(bp_box);
    run_message *sent = calloc(1, sizeof *sent + box_bytes);
    if (!sent) {
        return CHILD_NOT_STARTED;
    }
    sent->options = *self->options;
    sent->bounds = self->boxes->bounds;
    sent->count = self->boxes->count;
    memcpy(sent->boxes, self->boxes->boxes, box_bytes);
    const child_job work = {judge, (any_function *)self->find_pairs, sent,
                            sizeof *sent + box_bytes};
    const child_status how = run_in_child(&work, limits);
    if (how == CHILD_OK) {
        self->kind = sent->run.kind;
        self->detail = sent->run.detail;
        self->pair = sent->run.pair;
        self->counts = sent->run.counts;
        self->setting_read = setting_rows[sent->setting_read];
    }
    free(sent);
    return how;
}

mistake run_test(test_run *self) {
    static const struct {
        mistake kind;
        const char *detail;
    } failures[] = {
        [CHILD_NOT_STARTED] = {MISTAKE_UNTRIED, "cannot start a process"},
        [CHILD_BAD_ADDRESS] = {MISTAKE_CRASH, "it used a null or stray pointer, or an index past "
                                              "the end of an array"},
        [CHILD_BAD_DIVISION] = {MISTAKE_CRASH, "it divided an integer by zero"},
        [CHILD_ABORTED] = {MISTAKE_CRASH, "it was aborted, as by a failed assert or a bad free"},
        [CHILD_EXITED] = {MISTAKE_EXIT, "it called exit, and find_pairs must return"},
        [CHILD_OUT_OF_TIME] = {MISTAKE_ENDLESS_LOOP, "it never returns, or is far too slow"},
        [CHILD_OUT_OF_STACK] = {MISTAKE_ENDLESS_SPLIT,
                                "the stack overflowed; does it recurse with no limit on depth, or "
                                "have a huge local array?"},
        [CHILD_OUT_OF_MEMORY] = {MISTAKE_ENDLESS_SPLIT,
                                 "it takes ever more memory; does it split or copy for ever?"}};
    /* The finest grids cost time and memory whatever the boxes. */
    const size_t cells = (size_t)self->options->grid_columns * self->options->grid_rows;
    const child_limits limits = {.cpu_seconds = (self->is_brief ? 0.04 : 1) + (double)cells * 1e-6,
                                 .bytes = ((size_t)128 << 20) + 128 * cells,
                                 .shows_output = self->shows_output};
    self->pair = (bp_pair){0, 0};
    const child_status how = judge_in_child(self, &limits);
    if (how != CHILD_OK) {
        self->kind = failures[how].kind;
        self->detail = format("%s", failures[how].detail);
    }
    return self->kind;
}
