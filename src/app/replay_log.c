#include "replay_log.h"

#include "bits.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool is_step(step_kind kind) {
    return kind != STEP_CELL && kind != STEP_SWEEP;
}

typedef struct writing {
    replay_log *self;
    const world *boxes;
    bool has_built; /* something new was drawn or placed since the last step */
    bool has_checked, has_moved_line;
} writing;

static bool add_moment(writing *job, moment made) {
    replay_log *self = job->self;
    if (self->moment_count == MAX_MOMENTS) {
        return false;
    }
    self->moments[self->moment_count++] = made;
    if (is_step(made.kind)) {
        job->has_checked |= made.kind != STEP_NARRATION;
        self->steps++;
        self->build_steps = job->has_built && !job->has_checked ? self->steps : self->build_steps;
        job->has_built = false;
    }
    return true;
}

static bool add_narration(writing *job, unsigned line, uint32_t box, const char *text) {
    replay_log *self = job->self;
    const size_t start = self->said_bytes;
    if (start + strlen(text) >= MAX_SAID) {
        return false;
    }
    self->said_bytes += strlen(text) + 1;
    memcpy(self->said + start, text, self->said_bytes - start);
    if (box != BP_NONE) {
        job->has_built |= !has_bit(self->mentioned, box);
        set_bit(self->mentioned, box);
        if (job->has_moved_line && self->swept_count < self->box_count) {
            self->swept[self->swept_count++] = box;
        }
    }
    job->has_moved_line = false;
    return add_moment(job, (moment){STEP_NARRATION, .line = line & 0xFFFFF, .a = box,
                                    .sentence = (uint32_t)start});
}

static bool add_cell(writing *job, const bp_cell *cell) {
    cell_tree *cells = &job->self->cells;
    const size_t changes = cells->changes;
    uint32_t index = note_cell_drawn(cells, cell);
    job->has_built |= cells->changes > changes;
    job->self->is_tree |= cell->depth > 0;
    return index == BP_NONE || add_moment(job, (moment){STEP_CELL, .a = index, .load = cell->load});
}

static bool write_step(void *user, const step *made) {
    writing *job = user;
    replay_log *self = job->self;
    if (made->file && !self->file.text[0]) {
        self->file = format("%s", made->file);
    }
    /* A line of some other file would light the wrong one here. */
    unsigned line =
        made->file && strcmp(made->file, self->file.text) == 0 ? (unsigned)made->line : 0;
    switch (made->kind) {
    case STEP_CELL:
        return add_cell(job, &made->cell);
    case STEP_SWEEP:
        self->is_swept = job->has_moved_line = true;
        self->along_y = made->along_y;
        return add_moment(job, (moment){STEP_SWEEP, .at = made->at});
    case STEP_NARRATION:
        return add_narration(job, line, made->a, made->text);
    default:
        return add_moment(
            job, (moment){made->kind, made->is_hit, line & 0xFFFFF, made->a, .b = made->b});
    }
}

/* NULL if it cannot be read. */
static char *read_source(const char *path) {
    FILE *stream = fopen(path, "rb");
    char *text = stream ? calloc(LONGEST_SOURCE + 1, 1) : NULL;
    if (text && fread(text, 1, LONGEST_SOURCE, stream) == 0) {
        free(text);
        text = NULL;
    }
    if (stream) {
        (void)fclose(stream);
    }
    return text;
}

static bp_status run_textbook(writing *job, const method_instance *method, const world *boxes) {
    replay_log *self = job->self;
    const textbook *book = method->config.method->textbook;
    const bp_options options = instance_options(method);
    arena memory = {0};
    run exercise = {book->find_pairs, boxes,      &options, &(bp_search){.size = sizeof(bp_search)},
                    &memory,          write_step, job,      .narrated = true};
    bp_status status = run_exercise(&exercise);
    arena_free(&memory);
    self->is_narrated = true;
    self->ending = exercise.fault_text;
    self->source = book->source ? strdup((const char *)book->source) : read_source(self->file.text);
    const char *slash = strrchr(self->file.text, '/');
    self->file = printable(book->file ? book->file : slash ? slash + 1 : self->file.text);
    return status;
}

static bool keep_cell(void *user, const bp_cell *cell) {
    replay_log *self = user;
    self->is_tree |= cell->depth > 0;
    return note_cell_drawn(&self->cells, cell) != BP_NONE;
}

static bool write_levels(writing *job) {
    const cell_tree *all = &job->self->cells;
    for (uint32_t depth = 0;; depth++) {
        size_t cells = 0;
        size_t held = 0;
        for (uint32_t i = 0; i < all->count; i++) {
            const bp_cell *cell = &all->cells[i].cell;
            if (cell->depth == depth &&
                !add_moment(job, (moment){STEP_CELL, .a = i, .load = cell->load})) {
                return false;
            }
            cells += cell->depth == depth;
            held += cell->depth == depth ? cell->load : 0;
        }
        job->has_built = true;
        short_string count = job->self->is_tree ? format_count(cells, "node", "nodes")
                                                : format_count(cells, "cell", "cells");
        short_string text =
            held ? format("level %u has %s, with %s in all", depth, count.text,
                          format_count(held, "box", "boxes").text)
                 : format("level %u has %s, and every box is further down", depth, count.text);
        if (cells == 0 || !add_narration(job, 0, BP_NONE, text.text)) {
            return cells == 0;
        }
    }
}

static bool write_check(void *user, uint32_t a, uint32_t b, bp_outcome outcome) {
    const writing *job = user;
    if (outcome == BP_OUTCOME_HIT && !filters_allow(job->boxes, a, b)) {
        return add_moment(user, (moment){STEP_CHECK, true, .a = a, .b = b}) &&
               add_narration(user, 0, a, KEPT_APART);
    }
    return add_moment(user, (moment){STEP_CHECK, outcome != BP_OUTCOME_MISS, .a = a, .b = b}) &&
           (outcome != BP_OUTCOME_HIT ||
            add_moment(user, (moment){STEP_REPORT, true, .a = a, .b = b})) &&
           (outcome != BP_OUTCOME_REPEAT ||
            add_narration(user, 0, a, "both are also in another cell, which reports them"));
}

static bp_status trace_engine(writing *job, const method_instance *method) {
    bp_counts counts;
    instance_list_cells(method, keep_cell, job->self);
    return write_levels(job)
               ? instance_search(
                     method,
                     &(bp_search){.size = sizeof(bp_search), .on_check = write_check, .user = job},
                     &counts)
               : BP_STOPPED;
}

static void rewind_playhead(replay_log *self) {
    memset(&self->now, 0, sizeof self->now);
    self->now.cell = BP_NONE;
    memset(self->colliding, 0, words_for_bits(self->box_count) * sizeof(uint64_t));
    memset(self->mentioned, 0, words_for_bits(self->box_count) * sizeof(uint64_t));
    for (size_t i = 0; i < self->cells.count; i++) {
        self->cells.cells[i].cell.load = BP_NONE;
    }
}

bp_status record_replay(replay_log *self, const method_instance *method, const world *boxes) {
    replay_log_free(self);
    *self = (replay_log){.moments = malloc(MAX_MOMENTS * sizeof(moment)),
                         .said = malloc(MAX_SAID),
                         .swept = calloc(boxes->count + 1, sizeof(uint32_t)),
                         .box_count = boxes->count,
                         .colliding = calloc(words_for_bits(boxes->count), sizeof(uint64_t)),
                         .mentioned = calloc(words_for_bits(boxes->count), sizeof(uint64_t))};
    bp_status status = BP_ERROR_MEMORY;
    if (self->moments && self->said && self->swept && self->colliding && self->mentioned) {
        writing job = {.self = self, .boxes = boxes};
        status = method->config.method->textbook ? run_textbook(&job, method, boxes)
                                                 : trace_engine(&job, method);
    }
    if (status < 0) {
        replay_log_free(self);
        return status;
    }
    if (status != BP_OK && !self->ending.text[0]) {
        self->ending =
            format("only the first %s steps fit in a replay; with fewer boxes you can see it all",
                   format_number(self->steps).text);
    }
    /* The first box that a search takes up is no build. */
    self->build_steps = self->build_steps == 1 && self->cells.count == 0 ? 0 : self->build_steps;
    rewind_playhead(self);
    return BP_OK;
}

static void play(replay_log *self, const moment *next) {
    if (next->kind == STEP_CELL) {
        self->cells.cells[next->a].cell.load = next->load;
        self->now.cell = self->is_narrated ? next->a : BP_NONE;
        return;
    }
    if (next->kind == STEP_SWEEP) {
        self->now.line_at = next->at;
        self->now.sweeps++;
        return;
    }
    self->now.steps++;
    self->now.step = next;
    self->now.checks += next->kind == STEP_CHECK;
    if (next->a != BP_NONE) {
        set_bit(self->mentioned, next->a);
    }
    if (next->kind == STEP_REPORT) {
        self->now.pairs++;
        set_bit(self->colliding, next->a);
        set_bit(self->colliding, next->b);
    }
}

void play_to(replay_log *self, size_t steps) {
    if (steps < self->now.steps) {
        rewind_playhead(self);
    }
    while (self->now.steps < steps && self->now.moments < self->moment_count) {
        play(self, &self->moments[self->now.moments++]);
    }
}

short_string describe_step(const replay_log *self) {
    const moment *now = self->now.step;
    if (!now) {
        return format("there is nothing to do");
    }
    if (now->kind == STEP_NARRATION) {
        return format("%s", self->said + now->sentence);
    }
    if (now->kind == STEP_REPORT) {
        return format("boxes %u and %u are a pair, and turn red", now->a, now->b);
    }
    return now->a == now->b ? format("check box %u against itself, which is wasted", now->a)
                            : format("check box %u against box %u: they %s", now->a, now->b,
                                     now->is_hit ? "collide" : "are apart");
}

void replay_log_free(replay_log *self) {
    free(self->moments);
    free(self->said);
    free(self->swept);
    free(self->source);
    free(self->colliding);
    free(self->mentioned);
    cell_tree_free(&self->cells);
    *self = (replay_log){0};
}
