#include "replay_log.h"

#include "bits.h"
#include "box_location.h"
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
    const world *boxes;
    bool has_built;      /* something new was drawn or placed since the last step */
    bool has_checked;    /* there has been a check or a report, so the build is over */
    bool has_moved_line; /* the sweep line has moved since the last narration */
} recorder;

static bool add_entry(recorder *recording, log_entry event) {
    replay_log *self = recording->log;
    if (self->entry_count == MAX_LOG_ENTRIES) {
        return false;
    }
    self->entries[self->entry_count++] = event;
    if (is_step(event.kind)) {
        self->steps++;
        if (event.kind != EVENT_NARRATION) {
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
    if (start + strlen(text) >= MAX_LOG_TEXT) {
        return false;
    }
    self->text_bytes += strlen(text) + 1;
    memcpy(self->text + start, text, self->text_bytes - start);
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
    return add_entry(recording, (log_entry){EVENT_NARRATION, .line = line & LOG_LINE_MASK, .a = box,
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
    return add_entry(recording, (log_entry){EVENT_CELL, .a = index, .load = cell->load});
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
        recording->has_moved_line = true;
        self->is_swept = true;
        self->along_y = event->along_y;
        return add_entry(recording, (log_entry){EVENT_SWEEP, .at = event->at});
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
    self->is_narrated = true;
    self->cut_short = describe_error(&exercise).text;
    if (status == BP_OVER_BUDGET && exercise.error_line > 0) {
        self->cut_short = format("it was stopped on line %d, after as much work as a frame may do",
                                 exercise.error_line);
    }
    self->source = book->source ? strdup(book->source) : NULL;
    self->file = printable(book->file);
    return status;
}

static bool keep_cell(void *user, const bp_cell *cell) {
    replay_log *self = user;
    if (cell->depth > 0) {
        self->is_tree = true;
    }
    return cell_tree_add(&self->cells, cell) != BP_NONE;
}

static short_string describe_level(const replay_log *self, uint32_t depth, size_t cells,
                                   size_t boxes) {
    const short_string count =
        self->is_tree ? format_count(cells, "node", "nodes") : format_count(cells, "cell", "cells");
    if (boxes == 0) {
        return format("level %u has %s, and every box is further down", depth, count.text);
    }
    return format("level %u has %s, with %s in all", depth, count.text,
                  format_count(boxes, "box", "boxes").text);
}

/* The library's build is not traced, so it is shown as one step for each level of its cells. False
 * when the log is full. */
static bool record_levels(recorder *recording) {
    const cell_tree *all = &recording->log->cells;
    for (uint32_t depth = 0;; depth++) {
        size_t cells = 0;
        size_t boxes = 0;
        for (uint32_t i = 0; i < all->count; i++) {
            const bp_cell *cell = &all->cells[i].cell;
            if (cell->depth != depth) {
                continue;
            }
            if (!add_entry(recording, (log_entry){EVENT_CELL, .a = i, .load = cell->load})) {
                return false;
            }
            cells++;
            boxes += cell->load;
        }
        recording->has_built = true;
        if (cells == 0) {
            return true;
        }
        const short_string sentence = describe_level(recording->log, depth, cells, boxes);
        if (!add_narration(recording, 0, BP_NONE, sentence.text)) {
            return false;
        }
    }
}

static bool record_check(void *user, uint32_t a, uint32_t b, bp_outcome outcome) {
    recorder *recording = user;
    const bool is_hit = outcome != BP_OUTCOME_MISS;
    if (!add_entry(recording, (log_entry){EVENT_CHECK, .is_hit = is_hit, .a = a, .b = b})) {
        return false;
    }
    if (outcome == BP_OUTCOME_REPEAT) {
        return add_narration(recording, 0, a, "both are also in another cell, which reports them");
    }
    if (outcome != BP_OUTCOME_HIT) {
        return true;
    }
    if (!filters_allow(recording->boxes, a, b)) {
        return add_narration(recording, 0, a, FILTERED_OUT);
    }
    return add_entry(recording, (log_entry){EVENT_REPORT, .is_hit = true, .a = a, .b = b});
}

static bp_status trace_library(recorder *recording, method_instance *method) {
    replay_log *self = recording->log;
    if (method->config.method->is_tree) {
        locate_boxes(method, recording->boxes, &self->cells, self->cell_of);
    }
    instance_list_cells(method, keep_cell, self);
    if (!record_levels(recording)) {
        return BP_STOPPED;
    }
    const bp_search search = {.size = sizeof search, .on_check = record_check, .user = recording};
    bp_counts counts;
    return instance_search(method, &search, &counts);
}

static void rewind_log(replay_log *self) {
    memset(&self->playhead, 0, sizeof self->playhead);
    self->playhead.cell = BP_NONE;
    memset(self->colliding, 0, words_for_bits(self->box_count) * sizeof(uint64_t));
    memset(self->mentioned, 0, words_for_bits(self->box_count) * sizeof(uint64_t));
    for (size_t i = 0; i < self->cells.count; i++) {
        self->cells.cells[i].cell.load = BP_NONE;
    }
    if (self->is_narrated) {
        for (size_t box = 0; box < self->box_count; box++) {
            self->cell_of[box] = BP_NONE;
        }
    }
}

/* At the playhead. A student's tree may narrate no boxes, or keep a box in several nodes. */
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
                         .swept = calloc(boxes->count + 1, sizeof(uint32_t)),
                         .box_count = boxes->count,
                         .cell_of = calloc(boxes->count + 1, sizeof(uint32_t)),
                         .colliding = calloc(words_for_bits(boxes->count), sizeof(uint64_t)),
                         .mentioned = calloc(words_for_bits(boxes->count), sizeof(uint64_t))};
    bp_status status = BP_ERROR_MEMORY;
    if (self->entries && self->text && self->swept && self->cell_of && self->colliding &&
        self->mentioned) {
        recorder recording = {.log = self, .boxes = boxes};
        if (method->config.method->textbook) {
            status = run_textbook(&recording, method, boxes);
        } else {
            status = trace_library(&recording, method);
        }
    }
    if (status < 0) {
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
    if (self->build_steps == 1 && self->cells.count == 0) {
        self->build_steps = 0;
    }
    assert(self->build_steps <= self->steps);
    rewind_log(self);
    play_to(self, self->build_steps);
    self->locates_boxes =
        (self->is_narrated || method->config.method->is_tree) && is_each_box_in_one_cell(self);
    rewind_log(self);
    return BP_OK;
}

static void play(replay_log *self, const log_entry *next) {
    if (next->kind == EVENT_CELL) {
        assert(next->a < self->cells.count);
        self->cells.cells[next->a].cell.load = next->load;
        self->playhead.cell = self->is_narrated ? next->a : BP_NONE;
        return;
    }
    if (next->kind == EVENT_SWEEP) {
        self->playhead.line_at = next->at;
        self->playhead.sweeps++;
        return;
    }
    self->playhead.steps++;
    self->playhead.step = next;
    if (next->a != BP_NONE) {
        set_bit(self->mentioned, next->a);
        /* A build puts a box in a cell by drawing the cell and then naming the box. */
        const bool is_building = self->playhead.steps <= self->build_steps;
        const bool follows_cell = next > self->entries && next[-1].kind == EVENT_CELL;
        if (is_building && follows_cell) {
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
    const log_entry *now = self->playhead.step;
    if (!now) {
        return format("there is nothing to do");
    }
    if (now->kind == EVENT_NARRATION) {
        return format("%s", self->text + now->sentence);
    }
    if (now->kind == EVENT_REPORT) {
        return format("boxes %u and %u are a pair, and turn red", now->a, now->b);
    }
    assert(now->kind == EVENT_CHECK);
    if (now->a == now->b) {
        return format("check box %u against itself, which is wasted", now->a);
    }
    return format("check box %u against box %u: they %s", now->a, now->b,
                  now->is_hit ? "collide" : "are apart");
}

void replay_log_free(replay_log *self) {
    free(self->entries);
    free(self->text);
    free(self->swept);
    free(self->source);
    free(self->colliding);
    free(self->mentioned);
    free(self->cell_of);
    cell_tree_free(&self->cells);
    *self = (replay_log){0};
}
