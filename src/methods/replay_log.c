#include "replay_log.h"

#include "array.h"
#include "bits.h"
#include "error_description.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool is_step(event_kind kind) {
    return kind != EVENT_CELL && kind != EVENT_SWEEP;
}

typedef struct recorder {
    replay_log *log;
    bool has_built;      /* something new was drawn or placed since the last step */
    bool has_checked;    /* there has been a check or a report, so the build is over */
    bool has_moved_line; /* the sweep line has moved since the last narration */
} recorder;

static bool add_entry(recorder *recording, log_entry entry) {
    replay_log *self = recording->log;
    if (self->entry_count == MAX_LOG_ENTRIES) {
        return false;
    }
    self->entries[self->entry_count++] = entry;
    if (is_step(entry.kind)) {
        self->steps++;
        if (entry.kind != EVENT_NARRATION) {
            recording->has_checked = true;
        }
        if (recording->has_built && !recording->has_checked) {
            self->build_steps = self->steps;
        }
        recording->has_built = false;
    }
    return true;
}

static bool add_narration(recorder *recording, unsigned line, uint32_t box, const char *text) {
    replay_log *self = recording->log;
    const size_t start = self->text_bytes;
    const size_t size = strlen(text) + 1; /* with the terminating zero */
    if (start + size > MAX_LOG_TEXT) {
        return false;
    }
    memcpy(self->text + start, text, size);
    self->text_bytes += size;
    if (box != BP_NONE) {
        assert(box < self->box_count);
        if (!has_bit(self->mentioned, box)) {
            recording->has_built = true;
        }
        set_bit(self->mentioned, box);
        if (recording->has_moved_line && self->swept_count < self->box_count) {
            self->swept[self->swept_count++] = box;
        }
    }
    recording->has_moved_line = false;
    return add_entry(recording, (log_entry){.kind = EVENT_NARRATION,
                                            .line = line & LOG_LINE_MASK,
                                            .a = box,
                                            .sentence = (uint32_t)start});
}

static bool add_cell(recorder *recording, const bp_cell *cell) {
    cell_tree *cells = &recording->log->cells;
    const size_t changes = cells->changes;
    uint32_t index = cell_tree_add(cells, cell);
    if (cells->changes > changes) {
        recording->has_built = true;
    }
    if (cell->depth > 0) {
        recording->log->is_tree = true;
    }
    if (index == BP_NONE) {
        return true; /* the replay goes on without this cell */
    }
    return add_entry(recording, (log_entry){.kind = EVENT_CELL, .a = index, .load = cell->load});
}

/* Called just before the sweep line is first drawn. If the last entry is a narration about no box,
 * it is taken to be the step that sorts the boxes, and the build ends there. This does not apply to
 * a method with cells, which sorts each cell during its search. */
static void note_sort_step(replay_log *self) {
    if (self->entry_count == 0 || self->cells.count > 0) {
        return;
    }
    const log_entry *last = &self->entries[self->entry_count - 1];
    if (last->kind == EVENT_NARRATION && last->a == BP_NONE) {
        self->sort_step = self->steps;
        self->build_steps = self->steps;
    }
}

static bool record_event(void *user, const exercise_event *event) {
    recorder *recording = user;
    replay_log *self = recording->log;
    if (event->file && !self->file.text[0]) {
        self->file = format("%s", event->file);
    }
    /* Only one file is shown, so a line number in any other would highlight the wrong line.
     * JavaScript is all in one file, and its events name none. */
    unsigned line = 0;
    if (!event->file || strcmp(event->file, self->file.text) == 0) {
        line = (unsigned)event->line;
    }
    switch (event->kind) {
    case EVENT_CELL:
        return add_cell(recording, &event->cell);
    case EVENT_SWEEP:
        if (!self->is_swept && !recording->has_checked) {
            note_sort_step(self);
        }
        recording->has_moved_line = true;
        self->is_swept = true;
        return add_entry(recording,
                         (log_entry){.kind = EVENT_SWEEP, .a = event->along_y, .at = event->at});
    case EVENT_NARRATION:
        return add_narration(recording, line, event->a, event->text);
    default:
        return add_entry(recording, (log_entry){.kind = event->kind,
                                                .is_hit = event->is_hit,
                                                .line = line & LOG_LINE_MASK,
                                                .a = event->a,
                                                .b = event->b});
    }
}

static bp_status run_textbook(recorder *recording, method_instance *method, const world *boxes) {
    replay_log *self = recording->log;
    const textbook *book = method->config.method->textbook;
    const bp_options options = instance_options(method);
    arena memory = {0};
    exercise_run exercise = {.find_pairs = book->find_pairs,
                             .plugin = book->plugin,
                             .boxes = boxes,
                             .options = &options,
                             .search = &(bp_search){.size = sizeof(bp_search)},
                             .memory = &memory,
                             .on_event = record_event,
                             .user = recording,
                             .narrated = true};
    bp_status status = run_exercise(&exercise);
    arena_free(&memory);
    self->is_banded = method->config.method->library == BP_METHOD_BANDS;
    self->tests_nodes = method->config.method->structure == STRUCTURE_BOUNDS;
    self->is_strict = options.strict;
    self->numbers_cells = !book->plugin && exercise.setting_read == &grid_setting;
    self->cut_short = describe_error(&exercise).text;
    if (status == BP_OVER_BUDGET && exercise.error_line > 0) {
        self->cut_short = format("it was stopped on line %d, after as much work as a frame may do",
                                 exercise.error_line);
    }
    if (book->source) {
        self->source = strdup(book->source);
    }
    self->file = printable(book->file);
    return status;
}

static void rewind_log(replay_log *self) {
    memset(&self->playhead, 0, sizeof self->playhead);
    self->playhead.cell = BP_NONE;
    self->playhead.other_box = BP_NONE;
    self->playhead.other_cell = BP_NONE;
    memset(self->colliding, 0, words_for_bits(self->box_count) * sizeof(uint64_t));
    memset(self->mentioned, 0, words_for_bits(self->box_count) * sizeof(uint64_t));
    for (size_t i = 0; i < self->cells.count; i++) {
        self->cells.cells[i].cell.load = BP_NONE; /* the cell is not yet drawn */
    }
    for (size_t box = 0; box < self->box_count; box++) {
        self->cell_of[box] = BP_NONE;
    }
}

/* Whether every box is in exactly one cell at the playhead. A student's tree may narrate no boxes,
 * or keep a box in several nodes. */
static bool is_each_box_in_one_cell(const replay_log *self) {
    for (size_t box = 0; box < self->box_count; box++) {
        if (self->cell_of[box] == BP_NONE) {
            return false;
        }
    }
    size_t total_load = 0;
    for (size_t i = 0; i < self->cells.count; i++) {
        const uint32_t load = self->cells.cells[i].cell.load;
        if (load != BP_NONE) {
            total_load += load;
        }
    }
    return total_load == self->box_count;
}

bp_status record_replay(replay_log *self, method_instance *method, const world *boxes) {
    replay_log_free(self);
    *self = (replay_log){.entries = malloc(MAX_LOG_ENTRIES * sizeof(log_entry)),
                         .text = malloc(MAX_LOG_TEXT),
                         .swept = allocate_array(boxes->count, sizeof(uint32_t)),
                         .box_count = boxes->count,
                         .cell_of = allocate_array(boxes->count, sizeof(uint32_t)),
                         .first_cell_of = allocate_array(boxes->count, sizeof(uint32_t)),
                         .colliding = calloc(words_for_bits(boxes->count), sizeof(uint64_t)),
                         .mentioned = calloc(words_for_bits(boxes->count), sizeof(uint64_t))};
    const bool is_allocated = self->entries && self->text && self->swept && self->cell_of &&
                              self->first_cell_of && self->colliding && self->mentioned;
    bp_status status = BP_ERROR_MEMORY;
    if (is_allocated) {
        recorder recording = {.log = self};
        status = run_textbook(&recording, method, boxes);
    }
    const bool is_error = status < 0; /* a positive status means only that the run ended early */
    if (is_error) {
        replay_log_free(self);
        return status;
    }
    if (status != BP_OK && !self->cut_short.text[0]) {
        self->cut_short =
            format("only the first %s steps fit in a replay; with fewer boxes you can see it all",
                   format_number(self->steps).text);
    }
    /* Brute force builds nothing, but it names its first box before its first check, and that step
     * was counted as building. */
    if (self->build_steps == 1 && self->cells.count == 0 && !self->is_swept) {
        self->build_steps = 0;
    }
    assert(self->build_steps <= self->steps);
    rewind_log(self);
    play_to(self, self->build_steps);
    self->locates_boxes = is_each_box_in_one_cell(self);
    rewind_log(self);
    return BP_OK;
}

/* A BVH draws two nodes in a row when it has just made both, or is testing one against the other.
 * If `drawn` is the second of two such entries, returns the first one's node; otherwise BP_NONE. */
static uint32_t first_of_two_nodes(const replay_log *self, const log_entry *drawn) {
    if (!self->tests_nodes || drawn == self->entries) {
        return BP_NONE;
    }
    const log_entry *before = drawn - 1;
    const bool is_another_node = before->kind == EVENT_CELL && before->a != drawn->a;
    return is_another_node ? before->a : BP_NONE;
}

/* The second box that a step is about, or BP_NONE. A narration names only one box. But if it
 * follows a check of that box that hit, it explains why the pair is not reported, and so is about
 * both. */
static uint32_t other_box_of(const log_entry *step, const log_entry *previous) {
    if (step->kind != EVENT_NARRATION) {
        return step->b;
    }
    if (!previous || previous->kind != EVENT_CHECK || !previous->is_hit) {
        return BP_NONE;
    }
    if (step->a == previous->a) {
        return previous->b;
    }
    return step->a == previous->b ? previous->a : BP_NONE;
}

static void play(replay_log *self, const log_entry *next) {
    if (next->kind == EVENT_CELL) {
        assert(next->a < self->cells.count);
        self->cells.cells[next->a].cell.load = next->load;
        self->playhead.other_cell = first_of_two_nodes(self, next);
        self->playhead.cell = next->a;
        if (keeps_line_in_cell(self)) {
            self->playhead.line = NULL;
        }
        return;
    }
    if (next->kind == EVENT_SWEEP) {
        self->playhead.line = next;
        self->playhead.sweeps++;
        return;
    }
    self->playhead.steps++;
    self->playhead.other_box = other_box_of(next, self->playhead.step);
    self->playhead.step = next;
    if (next->a != BP_NONE) {
        set_bit(self->mentioned, next->a);
        /* A build puts a box in a cell by drawing the cell and then naming the box. */
        const bool is_building = self->playhead.steps <= self->build_steps;
        const bool follows_cell = next > self->entries && next[-1].kind == EVENT_CELL;
        if (is_building && follows_cell) {
            if (self->cell_of[next->a] == BP_NONE) {
                self->first_cell_of[next->a] = self->playhead.cell;
            }
            self->cell_of[next->a] = self->playhead.cell;
        }
    }
    if (next->kind == EVENT_CHECK) {
        self->playhead.checks++;
    }
    if (next->kind == EVENT_REPORT) {
        self->playhead.pairs++;
        set_bit(self->colliding, next->a);
        set_bit(self->colliding, next->b);
    }
}

void play_to(replay_log *self, size_t steps) {
    if (steps < self->playhead.steps) {
        rewind_log(self);
    }
    while (self->playhead.steps < steps && self->playhead.entries < self->entry_count) {
        play(self, &self->entries[self->playhead.entries]);
        self->playhead.entries++;
    }
}

short_string describe_step(const replay_log *self) {
    const log_entry *step = self->playhead.step;
    if (!step) {
        return format("there is nothing to do");
    }
    if (step->kind == EVENT_NARRATION) {
        return format("%s", self->text + step->sentence);
    }
    if (step->kind == EVENT_REPORT) {
        return format("report boxes %u and %u as a pair, so both are red", step->a, step->b);
    }
    assert(step->kind == EVENT_CHECK);
    if (step->a == step->b) {
        return format("check box %u against itself, which is wasted", step->a);
    }
    /* With the option `strict`, boxes that miss may still touch. */
    const char *miss = self->is_strict ? "do not overlap" : "are apart";
    return format("check box %u against box %u: they %s", step->a, step->b,
                  step->is_hit ? "collide" : miss);
}

void replay_log_free(replay_log *self) {
    free(self->entries);
    free(self->text);
    free(self->swept);
    free(self->source);
    free(self->colliding);
    free(self->mentioned);
    free(self->cell_of);
    free(self->first_cell_of);
    cell_tree_free(&self->cells);
    *self = (replay_log){0};
}
