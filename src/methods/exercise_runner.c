#include "exercise_runner.h"

#include "exercise.h"
#include "pair_order.h"
#include "plugin_process.h"

#include <assert.h>
#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* In one run, `lend` gives out at most BASE_BYTES, plus an allowance for each box and for each cell
 * of a grid. */
enum { BASE_BYTES = 64 << 20, BYTES_PER_BOX = 1024, BYTES_PER_CELL = 64 };

enum {
    BATCH = 256,         /* pairs that are delivered at a time */
    MIN_BLOCK = 1 << 16, /* bytes in a block of the arena */
    MIN_GUARDS = 256,    /* the first capacity of the arena's list of guards */
    DEFAULT_CAPACITY = 4 /* boxes that a tree's node holds before it splits */
};

_Static_assert(sizeof(box) == sizeof(bp_box), "an exercise reads the world's boxes in place");

typedef struct arena_block {
    struct arena_block *next;
    size_t size;
    max_align_t data[];
} arena_block;

/* A guard is as long as one item of its loan, clamped to this minimum and maximum, plus
 * GUARD_MARGIN. All three are in bytes. */
enum { MIN_GUARDED_ITEM = 16, MAX_GUARDED_ITEM = 256, GUARD_MARGIN = 32 };

typedef struct guard {
    const unsigned char *start;
    size_t count; /* of the loan's items */
    int line;
    uint32_t item_bytes;
} guard;

typedef struct run_state {
    exercise ex; /* first, so that the exercise's pointer is also a pointer to the run_state */
    exercise_run *job;
    int settings[EXERCISE_ALONG_Y + 1];
    uint64_t budget;
    uint64_t dropped; /* reports of pairs that their layers keep apart */
    size_t allocated, max_allocated;
    bp_status status;
    jmp_buf exit_point;
    /* A traced check that hit is held back until its outcome is known. That is BP_OUTCOME_HIT if a
     * report of the pair comes next, and otherwise BP_OUTCOME_REPEAT. */
    bool has_pending;
    bp_pair pending;
    size_t batch_count;
    bp_pair batch[BATCH];
} run_state;

static _Noreturn void end_run(run_state *self, bp_status status) {
    self->status = status;
    longjmp(self->exit_point, 1);
}

/* Ends the run because a callback returned false. Undelivered pairs and checks are dropped, so that
 * no callback is called again. */
static _Noreturn void stop_run(run_state *self) {
    self->batch_count = 0;
    self->has_pending = false;
    end_run(self, BP_STOPPED);
}

static void send_event(run_state *self, const exercise_event *event) {
    if (!self->job->on_event(self->job->user, event)) {
        stop_run(self);
    }
}

static void trace_check(run_state *self, bp_pair pair, bp_outcome outcome) {
    const bp_search *search = self->job->search;
    self->has_pending = false;
    if (!search->on_check(search->user, pair.a, pair.b, outcome)) {
        stop_run(self);
    }
}

static void deliver(run_state *self) {
    const bp_search *search = self->job->search;
    size_t count = self->batch_count;
    self->batch_count = 0;
    self->job->counts.pairs += count;
    if (count == 0 || !search->on_pairs) {
        return;
    }
    if (!search->on_pairs(search->user, self->batch, count, /*worker=*/0)) {
        stop_run(self);
    }
}

static _Noreturn void refuse_index(run_state *self, event_kind kind, int line, int a, int b) {
    self->job->error = RUN_BAD_INDEX;
    self->job->bad_call =
        (bad_call){.kind = kind, .line = line, .a = a, .b = b, .box_count = self->ex.count};
    end_run(self, BP_STOPPED);
}

static bool is_box(const exercise *ex, int index) {
    return index >= 0 && index < ex->count;
}

/* `&` is used in place of `&&` because these branches would be hard to predict. */
static bool collide(const box *a, const box *b, bool strict) {
    if (strict) {
        return (a->min_x < b->max_x) & (b->min_x < a->max_x) & (a->min_y < b->max_y) &
               (b->min_y < a->max_y);
    }
    return (a->min_x <= b->max_x) & (b->min_x <= a->max_x) & (a->min_y <= b->max_y) &
           (b->min_y <= a->max_y);
}

static void observe_check(run_state *self, const exercise_event *event) {
    if (self->ex.is_narrated) {
        send_event(self, event);
    }
    if (self->has_pending) {
        trace_check(self, self->pending, BP_OUTCOME_REPEAT);
    }
    if (!self->job->search->on_check) {
        return;
    }
    const bp_pair pair = {event->a, event->b};
    if (event->is_hit) {
        self->pending = pair;
        self->has_pending = true;
    } else {
        trace_check(self, pair, BP_OUTCOME_MISS);
    }
}

static bool on_check(exercise *ex, const char *file, int line, int a, int b) {
    run_state *self = (run_state *)ex;
    exercise_run *job = self->job;
    if (!is_box(ex, a) || !is_box(ex, b)) {
        refuse_index(self, EVENT_CHECK, line, a, b);
    }
    if (job->counts.checks == self->budget) {
        end_run(self, BP_OVER_BUDGET);
    }
    job->counts.checks++;
    bool is_hit = collide(&ex->boxes[a], &ex->boxes[b], job->options->strict);
    if (ex->is_narrated || job->search->on_check) {
        const exercise_event event = {.kind = EVENT_CHECK,
                                      .file = file,
                                      .line = line,
                                      .a = (uint32_t)a,
                                      .b = (uint32_t)b,
                                      .is_hit = is_hit};
        observe_check(self, &event);
    }
    return is_hit;
}

static void on_report(exercise *ex, const char *file, int line, int a, int b) {
    run_state *self = (run_state *)ex;
    if (!is_box(ex, a) || !is_box(ex, b) || a == b) {
        refuse_index(self, EVENT_REPORT, line, a, b);
    }
    if (self->job->counts.pairs + self->dropped >= self->budget) {
        end_run(self, BP_OVER_BUDGET);
    }
    const bp_pair pair = ordered_pair((uint32_t)a, (uint32_t)b);
    if (self->has_pending && is_same_pair(self->pending, pair)) {
        trace_check(self, self->pending, BP_OUTCOME_HIT);
    }
    if (!filters_allow(self->job->boxes, pair.a, pair.b)) {
        self->dropped++;
        if (ex->is_narrated) {
            const exercise_event event = {.kind = EVENT_NARRATION,
                                          .file = file,
                                          .line = line,
                                          .a = pair.a,
                                          .text = FILTERED_OUT};
            send_event(self, &event);
        }
        return;
    }
    if (ex->is_narrated) {
        const exercise_event event = {.kind = EVENT_REPORT,
                                      .file = file,
                                      .line = line,
                                      .a = (uint32_t)a,
                                      .b = (uint32_t)b,
                                      .is_hit = true};
        send_event(self, &event);
    }
    assert(self->batch_count < BATCH);
    self->batch[self->batch_count++] = pair;
    if (self->batch_count == BATCH) {
        deliver(self);
    }
}

/* Returns the next block with room for `bytes`. A block from an earlier run is reused if it is
 * large enough, and freed if it is not. */
static arena_block *next_block(run_state *self, size_t bytes) {
    arena *memory = self->job->memory;
    arena_block **link = memory->current ? &memory->current->next : &memory->first;
    while (*link && (*link)->size < bytes) {
        arena_block *small = *link;
        *link = small->next;
        memory->bytes -= small->size;
        free(small);
    }
    if (!*link) {
        /* Blocks grow with the total, so that a large run needs few of them. */
        size_t size = bytes + MIN_BLOCK + self->allocated / 4;
        *link = malloc(sizeof(arena_block) + size);
        if (!*link) {
            end_run(self, BP_ERROR_MEMORY);
        }
        **link = (arena_block){.size = size};
        memory->bytes += size;
    }
    return *link;
}

static uint32_t guarded_item_bytes(size_t size) {
    if (size < MIN_GUARDED_ITEM) {
        return MIN_GUARDED_ITEM;
    }
    return size < MAX_GUARDED_ITEM ? (uint32_t)size : MAX_GUARDED_ITEM;
}

static void add_guard(run_state *self, guard added) {
    arena *memory = self->job->memory;
    if (memory->guard_count == memory->guard_capacity) {
        const size_t capacity = 2 * memory->guard_capacity + MIN_GUARDS;
        guard *grown = realloc(memory->guards, capacity * sizeof *grown);
        if (!grown) {
            end_run(self, BP_ERROR_MEMORY);
        }
        memory->guards = grown;
        memory->guard_capacity = capacity;
    }
    memory->guards[memory->guard_count] = added;
    memory->guard_count++;
}

bool find_overrun(const arena *self, overrun *found) {
    for (size_t i = 0; i < self->guard_count; i++) {
        const guard *each = &self->guards[i];
        for (uint32_t offset = 0; offset < each->item_bytes + GUARD_MARGIN; offset++) {
            if (each->start[offset] != GUARD_BYTE) {
                *found = (overrun){.is_just_past = offset < each->item_bytes,
                                   .line = each->line,
                                   .count = each->count};
                return true;
            }
        }
    }
    return false;
}

static bool is_within_limit(const run_state *self, size_t count, size_t size) {
    /* Guards and padding can take the total past the limit. */
    if (self->allocated > self->max_allocated) {
        return false;
    }
    const size_t bytes_left = self->max_allocated - self->allocated;
    return size == 0 || count <= bytes_left / size;
}

static void *on_lend_at(exercise *ex, int line, size_t count, size_t size) {
    run_state *self = (run_state *)ex;
    arena *memory = self->job->memory;
    if (!is_within_limit(self, count, size)) {
        self->job->error = RUN_TOO_MUCH_MEMORY;
        trace_stack(&self->job->trace);
        end_run(self, BP_STOPPED);
    }
    const size_t unit = _Alignof(max_align_t);
    const uint32_t item_bytes = guarded_item_bytes(size);
    const size_t guard_bytes = self->job->guards_loans ? item_bytes + GUARD_MARGIN : 0;
    const size_t unpadded_bytes = count * size + guard_bytes;
    const size_t bytes = (unpadded_bytes + unit - 1) / unit * unit; /* rounded up to whole units */
    if (!memory->current || bytes > memory->current->size - memory->used) {
        memory->current = next_block(self, bytes);
        memory->used = 0;
    }
    char *allocated = (char *)memory->current->data + memory->used;
    memory->used += bytes;
    self->allocated += bytes;
    memset(allocated, 0, bytes);
    if (self->job->guards_loans) {
        unsigned char *start = (unsigned char *)allocated + count * size;
        memset(start, GUARD_BYTE, guard_bytes);
        add_guard(self,
                  (guard){.start = start, .count = count, .line = line, .item_bytes = item_bytes});
    }
    return allocated;
}

static void *on_lend(exercise *ex, size_t count, size_t size) {
    const int unknown_line = 0;
    return on_lend_at(ex, unknown_line, count, size);
}

void arena_free(arena *self) {
    while (self->first) {
        arena_block *next = self->first->next;
        free(self->first);
        self->first = next;
    }
    free(self->guards);
    *self = (arena){0};
}

static int on_setting(exercise *ex, int which) {
    static const setting_info *const rows[] = {[EXERCISE_COLUMNS] = &grid_setting,
                                               [EXERCISE_ROWS] = &grid_setting,
                                               [EXERCISE_CAPACITY] = &capacity_setting,
                                               [EXERCISE_MAX_DEPTH] = &capacity_setting,
                                               [EXERCISE_ALONG_Y] = &axis_setting};
    static const unsigned bits[] = {[EXERCISE_COLUMNS] = READS_GRID,
                                    [EXERCISE_ROWS] = READS_GRID,
                                    [EXERCISE_CAPACITY] = READS_CAPACITY,
                                    [EXERCISE_MAX_DEPTH] = READS_MAX_DEPTH,
                                    [EXERCISE_ALONG_Y] = READS_AXIS};
    run_state *self = (run_state *)ex;
    if (which < 0 || which > EXERCISE_ALONG_Y) {
        return 0;
    }
    if (!self->job->setting_read) {
        self->job->setting_read = rows[which];
    }
    self->job->settings_read |= bits[which];
    return self->settings[which];
}

/* A cell that cannot be drawn is left out. */
static void on_cell(exercise *ex, box area, int depth, int boxes) {
    const bool is_ordered = area.min_x <= area.max_x && area.min_y <= area.max_y;
    const bool is_finite = isfinite(area.min_x) && isfinite(area.min_y) && isfinite(area.max_x) &&
                           isfinite(area.max_y);
    if (depth < 0 || !is_ordered || !is_finite) {
        return;
    }
    const bp_cell cell = {.box = {area.min_x, area.min_y, area.max_x, area.max_y},
                          .load = boxes > 0 ? (uint32_t)boxes : 0,
                          .depth = (uint32_t)depth};
    send_event((run_state *)ex, &(exercise_event){.kind = EVENT_CELL, .cell = cell});
}

static void on_sweep(exercise *ex, bool along_y, float at) {
    if (isfinite(at)) {
        send_event((run_state *)ex,
                   &(exercise_event){.kind = EVENT_SWEEP, .along_y = along_y, .at = at});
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
    const exercise_event event = {.kind = EVENT_NARRATION,
                                  .file = file,
                                  .line = line,
                                  .a = is_box(ex, about) ? (uint32_t)about : BP_NONE,
                                  .text = sentence.text};
    send_event((run_state *)ex, &event);
}

static int or_else(uint32_t option, int otherwise) {
    return option ? (int)option : otherwise;
}

/* This is a function of its own so that longjmp cannot clobber any of its caller's variables. */
static void run_until_it_ends(run_state *self) {
    if (setjmp(self->exit_point) == 0) {
        self->job->find_pairs(&self->ex);
    }
    /* If a callback stops the run below, longjmp returns to the setjmp above. These lines then run
     * again, with nothing left to deliver. */
    if (self->has_pending) {
        trace_check(self, self->pending, BP_OUTCOME_REPEAT);
    }
    deliver(self);
}

bp_status run_exercise(exercise_run *self) {
    static const exercise_calls calls = {.check = on_check,
                                         .report = on_report,
                                         .lend = on_lend,
                                         .setting = on_setting,
                                         .draw_cell = on_cell,
                                         .draw_sweep = on_sweep,
                                         .narrate = on_narration,
                                         .lend_at = on_lend_at};
    if (self->plugin) {
        return run_plugin(self->plugin, self);
    }
    assert(self->find_pairs && self->memory);
    const world *boxes = self->boxes;
    const bp_options *options = self->options;
    const bp_box all = boxes->bounds;
    /* An automatic grid has about two boxes to a cell. Adding 1 keeps its side from being 0. */
    const int side = (int)sqrt((double)boxes->count / 2) + 1;
    const size_t grid_cells = (size_t)options->grid_columns * options->grid_rows;
    run_state state = {
        .ex = {.boxes = (const box *)(const void *)boxes->boxes,
               .count = (int)boxes->count,
               .world = {all.min_x, all.min_y, all.max_x, all.max_y},
               .is_drawn = self->on_event != NULL,
               .is_narrated = self->on_event && self->narrated,
               .calls = &calls,
               .answered = self->answered},
        .job = self,
        .settings = {[EXERCISE_COLUMNS] = or_else(options->grid_columns, side),
                     [EXERCISE_ROWS] = or_else(options->grid_rows, side),
                     [EXERCISE_CAPACITY] = or_else(options->capacity, DEFAULT_CAPACITY),
                     [EXERCISE_MAX_DEPTH] = or_else(options->max_depth, EXERCISE_DEFAULT_DEPTH),
                     [EXERCISE_ALONG_Y] = options->axis == BP_AXIS_Y},
        .budget = self->search->budget ? self->search->budget : UINT64_MAX,
        .max_allocated = BASE_BYTES + BYTES_PER_BOX * boxes->count + BYTES_PER_CELL * grid_cells};
    self->counts = (bp_counts){0};
    self->error = RUN_OK;
    self->setting_read = NULL;
    self->settings_read = 0;
    self->memory->current = NULL;
    self->memory->guard_count = 0;
    run_until_it_ends(&state);
    /* An overrun replaces any other error, as it may have caused that error. */
    if (find_overrun(self->memory, &self->overrun)) {
        self->error = RUN_OVERRUN;
        return BP_STOPPED;
    }
    return state.status;
}
