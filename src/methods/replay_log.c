#include "replay_log.h"

#include "plugin_process.h"

#include "bits.h"
#include "box_location.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool is_step(event_kind kind) {
    return kind != EVENT_CELL && kind != EVENT_SWEEP;
}

typedef struct recorder {
    replay_log *self;
    const world *boxes;
    bool has_built; /* something new was drawn or placed since the last step */
    bool has_checked, has_moved_line;
} recorder;

static bool add_entry(recorder *recording, log_entry event) {
    replay_log *self = recording->self;
    if (self->entry_count == MAX_LOG_ENTRIES) {
        return false;
    }
    self->entries[self->entry_count++] = event;
    if (is_step(event.kind)) {
        recording->has_checked |= event.kind != EVENT_NARRATION;
        self->steps++;
        self->build_steps =
            recording->has_built && !recording->has_checked ? self->steps : self->build_steps;
        recording->has_built = false;
    }
    return true;
}

static bool add_narration(recorder *recording, unsigned line, uint32_t box, const char *text) {
    replay_log *self = recording->self;
    const size_t start = self->text_bytes;
    if (start + strlen(text) >= MAX_LOG_TEXT) {
        return false;
    }
    self->text_bytes += strlen(text) + 1;
    memcpy(self->text + start, text, self->text_bytes - start);
    if (box != BP_NONE) {
        recording->has_built |= !has_bit(self->mentioned, box);
        set_bit(self->mentioned, box);
        if (recording->has_moved_line && self->swept_count < self->box_count) {
            self->swept[self->swept_count++] = box;
        }
    }
    recording->has_moved_line = false;
    return add_entry(recording, (log_entry){EVENT_NARRATION, .line = line & 0xFFFFF, .a = box,
                                            .sentence = (uint32_t)start});
}

static bool add_cell(recorder *recording, const bp_cell *cell) {
    cell_tree *cells = &recording->self->cells;
    const size_t changes = cells->changes;
    uint32_t index = cell_tree_add(cells, cell);
    recording->has_built |= cells->changes > changes;
    recording->self->is_tree |= cell->depth > 0;
    return index == BP_NONE ||
           add_entry(recording, (log_entry){EVENT_CELL, .a = index, .load = cell->load});
}

static bool record_event(void *user, const exercise_event *event) {
    recorder *recording = user;
    replay_log *self = recording->self;
    if (event->file && !self->file.text[0]) {
        self->file = format("%s", event->file);
    }
    /* A line of some other file would light the wrong one here. */
    unsigned line =
        event->file && strcmp(event->file, self->file.text) == 0 ? (unsigned)event->line : 0;
    switch (event->kind) {
    case EVENT_CELL:
        return add_cell(recording, &event->cell);
    case EVENT_SWEEP:
        self->is_swept = recording->has_moved_line = true;
        self->along_y = event->along_y;
        return add_entry(recording, (log_entry){EVENT_SWEEP, .at = event->at});
    case EVENT_NARRATION:
        return add_narration(recording, line, event->a, event->text);
    default:
        return add_entry(recording, (log_entry){event->kind, event->is_hit, line & 0xFFFFF,
                                                event->a, .b = event->b});
    }
}

/* NULL if it cannot be read. */
static bp_status run_textbook(recorder *recording, method_instance *method, const world *boxes) {
    replay_log *self = recording->self;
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
    self->cut_short = describe_error(&exercise, NULL);
    self->source = book->source ? strdup(book->source) : NULL;
    self->file = printable(book->file);
    return status;
}

static bool keep_cell(void *user, const bp_cell *cell) {
    replay_log *self = user;
    self->is_tree |= cell->depth > 0;
    return cell_tree_add(&self->cells, cell) != BP_NONE;
}

static bool record_levels(recorder *recording) {
    const cell_tree *all = &recording->self->cells;
    for (uint32_t depth = 0;; depth++) {
        size_t cells = 0;
        size_t held = 0;
        for (uint32_t i = 0; i < all->count; i++) {
            const bp_cell *cell = &all->cells[i].cell;
            if (cell->depth == depth &&
                !add_entry(recording, (log_entry){EVENT_CELL, .a = i, .load = cell->load})) {
                return false;
            }
            cells += cell->depth == depth;
            held += cell->depth == depth ? cell->load : 0;
        }
        recording->has_built = true;
        short_string count = recording->self->is_tree ? format_count(cells, "node", "nodes")
                                                      : format_count(cells, "cell", "cells");
        short_string text =
            held ? format("level %u has %s, with %s in all", depth, count.text,
                          format_count(held, "box", "boxes").text)
                 : format("level %u has %s, and every box is further down", depth, count.text);
        if (cells == 0 || !add_narration(recording, 0, BP_NONE, text.text)) {
            return cells == 0;
        }
    }
}

static bool record_check(void *user, uint32_t a, uint32_t b, bp_outcome outcome) {
    const recorder *recording = user;
    if (outcome == BP_OUTCOME_HIT && !filters_allow(recording->boxes, a, b)) {
        return add_entry(user, (log_entry){EVENT_CHECK, true, .a = a, .b = b}) &&
               add_narration(user, 0, a, FILTERED_OUT);
    }
    return add_entry(user, (log_entry){EVENT_CHECK, outcome != BP_OUTCOME_MISS, .a = a, .b = b}) &&
           (outcome != BP_OUTCOME_HIT ||
            add_entry(user, (log_entry){EVENT_REPORT, true, .a = a, .b = b})) &&
           (outcome != BP_OUTCOME_REPEAT ||
            add_narration(user, 0, a, "both are also in another cell, which reports them"));
}

static bp_status trace_library(recorder *recording, method_instance *method) {
    bp_counts counts;
    replay_log *self = recording->self;
    if (method->config.method->is_tree) {
        locate_boxes(method, recording->boxes, &self->cells, self->cell_of);
    }
    instance_list_cells(method, keep_cell, self);
    return record_levels(recording) ? instance_search(method,
                                                      &(bp_search){.size = sizeof(bp_search),
                                                                   .on_check = record_check,
                                                                   .user = recording},
                                                      &counts)
                                    : BP_STOPPED;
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
        memset(self->cell_of, 0xFF, self->box_count * sizeof(uint32_t));
    }
}

/* At the playhead. A student's tree may narrate no boxes, or keep a box in several nodes. */
static bool is_each_box_in_one_cell(const replay_log *self) {
    size_t held = 0;
    size_t located = 0;
    for (size_t i = 0; i < self->cells.count; i++) {
        held += self->cells.cells[i].cell.load == BP_NONE ? 0 : self->cells.cells[i].cell.load;
    }
    for (size_t box = 0; box < self->box_count; box++) {
        located += self->cell_of[box] != BP_NONE;
    }
    return held == self->box_count && located == self->box_count;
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
        recorder recording = {.self = self, .boxes = boxes};
        status = method->config.method->textbook ? run_textbook(&recording, method, boxes)
                                                 : trace_library(&recording, method);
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
    /* The first box that a search takes up is no build. */
    self->build_steps = self->build_steps == 1 && self->cells.count == 0 ? 0 : self->build_steps;
    rewind_log(self);
    play_to(self, self->build_steps);
    self->locates_boxes =
        (self->is_narrated || method->config.method->is_tree) && is_each_box_in_one_cell(self);
    rewind_log(self);
    return BP_OK;
}

static void play(replay_log *self, const log_entry *next) {
    if (next->kind == EVENT_CELL) {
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
    self->playhead.checks += next->kind == EVENT_CHECK;
    if (next->a != BP_NONE) {
        set_bit(self->mentioned, next->a);
    }
    if (next->a != BP_NONE && self->playhead.steps <= self->build_steps && next > self->entries &&
        next[-1].kind == EVENT_CELL) {
        self->cell_of[next->a] = self->playhead.cell;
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
        play(self, &self->entries[self->playhead.entries++]);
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
    return now->a == now->b ? format("check box %u against itself, which is wasted", now->a)
                            : format("check box %u against box %u: they %s", now->a, now->b,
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
