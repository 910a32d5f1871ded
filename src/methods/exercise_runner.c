#include "exercise_runner.h"

#include "exercise.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { BATCH = 256, MIN_BLOCK = 1 << 16, DEFAULT_CAPACITY = 4, DEFAULT_MAX_DEPTH = 16 };

_Static_assert(sizeof(box) == sizeof(bp_box), "an exercise reads the world's boxes in place");

typedef struct arena_block {
    struct arena_block *next;
    size_t size;
    max_align_t room[];
} arena_block;

typedef struct running {
    exercise ex; /* first, so that a call can get at the rest */
    run *job;
    int settings[EXERCISE_ALONG_Y + 1];
    uint64_t budget;
    uint64_t dropped; /* reports of pairs that their layers keep apart */
    size_t lent, most_lent;
    bp_status status;
    jmp_buf way_out;
    /* A traced check that hit: whether it was a repeat shows only in what comes next. */
    bool has_pending;
    bp_pair pending;
    size_t held;
    bp_pair batch[BATCH];
} running;

static _Noreturn void end_run(running *self, bp_status status) {
    self->status = status;
    longjmp(self->way_out, 1);
}

static void go_on_if(running *self, bool going) {
    if (!going) {
        self->held = 0;
        self->has_pending = false;
        end_run(self, BP_STOPPED);
    }
}

static void tell_step(running *self, const step *made) {
    go_on_if(self, self->job->on_step(self->job->user, made));
}

static void trace_check(running *self, bp_pair pair, bp_outcome outcome) {
    const bp_search *search = self->job->search;
    self->has_pending = false;
    go_on_if(self, search->on_check(search->user, pair.a, pair.b, outcome));
}

static void deliver(running *self) {
    const bp_search *search = self->job->search;
    size_t count = self->held;
    self->held = 0;
    self->job->counts.pairs += count;
    go_on_if(self, count == 0 || !search->on_pairs ||
                       search->on_pairs(search->user, self->batch, count, 0));
}

static _Noreturn void refuse_index(running *self, const char *call, int line, int a, int b) {
    self->job->fault = RUN_BAD_INDEX;
    self->job->fault_text = format(
        "%s(ex, %d, %d)%s has a bad index: %s", call, a, b,
        line ? format(" on line %d", line).text : "",
        a == b && a >= 0 && a < self->ex.count
            ? "a box does not collide with itself"
            : format("there %s", self->ex.count
                                     ? format("are only boxes 0 to %d", self->ex.count - 1).text
                                     : "are no boxes")
                  .text);
    end_run(self, BP_STOPPED);
}

static bool is_box(const exercise *ex, int index) {
    return index >= 0 && index < ex->count;
}

static bool collide(const box *a, const box *b, bool strict) {
    if (strict) {
        return (a->min_x < b->max_x) & (b->min_x < a->max_x) & (a->min_y < b->max_y) &
               (b->min_y < a->max_y);
    }
    return (a->min_x <= b->max_x) & (b->min_x <= a->max_x) & (a->min_y <= b->max_y) &
           (b->min_y <= a->max_y);
}

static void watch_check(running *self, const step *made) {
    if (self->ex.is_narrated) {
        tell_step(self, made);
    }
    if (self->has_pending) {
        trace_check(self, self->pending, BP_OUTCOME_REPEAT);
    }
    self->pending = (bp_pair){made->a, made->b};
    self->has_pending = self->job->search->on_check && made->is_hit;
    if (self->job->search->on_check && !made->is_hit) {
        trace_check(self, self->pending, BP_OUTCOME_MISS);
    }
}

static bool on_check(exercise *ex, const char *file, int line, int a, int b) {
    running *self = (running *)ex;
    run *job = self->job;
    if (!is_box(ex, a) || !is_box(ex, b)) {
        refuse_index(self, "check", line, a, b);
    }
    if (job->counts.checks == self->budget) {
        end_run(self, BP_OVER_BUDGET);
    }
    job->counts.checks++;
    bool is_hit = collide(&ex->boxes[a], &ex->boxes[b], job->options->strict);
    if (ex->is_narrated || job->search->on_check) {
        watch_check(self,
                    &(step){STEP_CHECK, file, line, (uint32_t)a, (uint32_t)b, .is_hit = is_hit});
    }
    return is_hit;
}

static void on_report(exercise *ex, const char *file, int line, int a, int b) {
    running *self = (running *)ex;
    if (!is_box(ex, a) || !is_box(ex, b) || a == b) {
        refuse_index(self, "report", line, a, b);
    }
    if (self->job->counts.pairs + self->dropped >= self->budget) {
        end_run(self, BP_OVER_BUDGET);
    }
    bp_pair pair = {(uint32_t)(a < b ? a : b), (uint32_t)(a < b ? b : a)};
    bp_pair last = self->pending;
    if (self->has_pending && (last.a == pair.a || last.b == pair.a) &&
        (last.a == pair.b || last.b == pair.b)) {
        trace_check(self, last, BP_OUTCOME_HIT);
    }
    if (!filters_allow(self->job->boxes, pair.a, pair.b)) {
        self->dropped++;
        if (ex->is_narrated) {
            tell_step(self, &(step){STEP_NARRATION, file, line, pair.a, .text = KEPT_APART});
        }
        return;
    }
    if (ex->is_narrated) {
        tell_step(self, &(step){STEP_REPORT, file, line, (uint32_t)a, (uint32_t)b, .is_hit = true});
    }
    self->batch[self->held++] = pair;
    if (self->held == BATCH) {
        deliver(self);
    }
}

/* The next block with room for `bytes`, which is kept from an earlier run if it can be. */
static arena_block *next_block(running *self, size_t bytes) {
    arena *memory = self->job->memory;
    arena_block **link = memory->current ? &memory->current->next : &memory->first;
    while (*link && (*link)->size < bytes) {
        arena_block *small = *link;
        *link = small->next;
        memory->bytes -= small->size;
        free(small);
    }
    if (!*link) {
        size_t size = bytes + MIN_BLOCK + self->lent / 4;
        *link = malloc(sizeof(arena_block) + size);
        if (!*link) {
            end_run(self, BP_ERROR_MEMORY);
        }
        **link = (arena_block){NULL, size};
        memory->bytes += size;
    }
    return *link;
}

static void *on_lend(exercise *ex, size_t count, size_t size) {
    running *self = (running *)ex;
    arena *memory = self->job->memory;
    if (size > 0 && count > (self->most_lent - self->lent) / size) {
        self->job->fault = RUN_TOO_MUCH_MEMORY;
        self->job->fault_text =
            format("it asks for more than %s of memory for %s; does it split or copy for ever?",
                   format_bytes(self->most_lent).text,
                   format_count((uint64_t)ex->count, "box", "boxes").text);
        end_run(self, BP_STOPPED);
    }
    const size_t unit = _Alignof(max_align_t);
    const size_t bytes = (count * size + unit - 1) / unit * unit;
    if (!memory->current || bytes > memory->current->size - memory->used) {
        memory->current = next_block(self, bytes);
        memory->used = 0;
    }
    char *lent = (char *)memory->current->room + memory->used;
    memory->used += bytes;
    self->lent += bytes;
    return memset(lent, 0, bytes);
}

void arena_free(arena *self) {
    while (self->first) {
        arena_block *next = self->first->next;
        free(self->first);
        self->first = next;
    }
    *self = (arena){0};
}

static int on_setting(exercise *ex, int which) {
    static const setting_info *const rows[] = {[EXERCISE_COLUMNS] = &grid_setting,
                                               [EXERCISE_ROWS] = &grid_setting,
                                               [EXERCISE_CAPACITY] = &capacity_setting,
                                               [EXERCISE_MAX_DEPTH] = &capacity_setting,
                                               [EXERCISE_ALONG_Y] = &axis_setting};
    running *self = (running *)ex;
    if (which < 0 || which > EXERCISE_ALONG_Y) {
        return 0;
    }
    self->job->setting_read = self->job->setting_read ? self->job->setting_read : rows[which];
    return self->settings[which];
}

/* A cell that cannot be drawn is left out. */
static void on_cell(exercise *ex, box area, int depth, int boxes) {
    bp_cell cell = {{area.min_x, area.min_y, area.max_x, area.max_y},
                    (uint32_t)(boxes > 0 ? boxes : 0),
                    (uint32_t)depth};
    if (depth >= 0 && area.min_x <= area.max_x && area.min_y <= area.max_y &&
        isfinite((double)area.min_x + area.min_y + area.max_x + area.max_y)) {
        tell_step((running *)ex, &(step){STEP_CELL, .cell = cell});
    }
}

static void on_sweep(exercise *ex, bool along_y, float at) {
    if (isfinite(at)) {
        tell_step((running *)ex, &(step){STEP_SWEEP, .along_y = along_y, .at = at});
    }
}

PRINTF_LIKE(5, 6)
static void on_narration(exercise *ex, const char *file, int line, int about, const char *format,
                         ...) {
    short_string sentence;
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(sentence.text, sizeof sentence.text, format, arguments);
    va_end(arguments);
    tell_step((running *)ex,
              &(step){STEP_NARRATION, file, line, is_box(ex, about) ? (uint32_t)about : BP_NONE,
                      .text = sentence.text});
}

static int or_else(uint32_t option, int otherwise) {
    return option ? (int)option : otherwise;
}

/* Kept apart from its caller, none of whose variables a longjmp may then leave in doubt. */
static void run_to_the_end(running *self) {
    if (setjmp(self->way_out) == 0) {
        self->job->find_pairs(&self->ex);
    }
    /* A stop comes back here, with nothing left to pass on. */
    if (self->has_pending) {
        trace_check(self, self->pending, BP_OUTCOME_REPEAT);
    }
    deliver(self);
}

bp_status run_exercise(run *self) {
    static const exercise_calls calls = {on_check, on_report, on_lend,     on_setting,
                                         on_cell,  on_sweep,  on_narration};
    const world *boxes = self->boxes;
    const bp_options *options = self->options;
    const bp_box all = boxes->bounds;
    const int side = (int)sqrt((double)boxes->count / 2) + 1;
    running state = {
        .ex = {.boxes = (const box *)(const void *)boxes->boxes,
               .count = (int)boxes->count,
               .world = {all.min_x, all.min_y, all.max_x, all.max_y},
               .is_drawn = self->on_step != NULL,
               .is_narrated = self->on_step && self->narrated,
               .calls = &calls},
        .job = self,
        .settings = {[EXERCISE_COLUMNS] = or_else(options->grid_columns, side),
                     [EXERCISE_ROWS] = or_else(options->grid_rows, side),
                     [EXERCISE_CAPACITY] = or_else(options->capacity, DEFAULT_CAPACITY),
                     [EXERCISE_MAX_DEPTH] = or_else(options->max_depth, DEFAULT_MAX_DEPTH),
                     [EXERCISE_ALONG_Y] = options->axis == BP_AXIS_Y},
        .budget = self->search->budget ? self->search->budget : UINT64_MAX,
        .most_lent = (((size_t)4 << 20) + 16 * boxes->count +
                      (size_t)options->grid_columns * options->grid_rows) *
                     64};
    self->counts = (bp_counts){0};
    self->fault = RUN_SOUND;
    self->fault_text.text[0] = '\0';
    self->setting_read = NULL;
    self->memory->current = NULL;
    run_to_the_end(&state);
    return state.status;
}
