/* An exercise builds and searches in one call, so an update only notes the boxes. Its cells come
 * from a run of their own, so that drawing them is never part of its time. */
#include "cell_tree.h"
#include "engines.h"
#include "exercise_runner.h"

#include <stdlib.h>

/* What a search or a listing changes. */
typedef struct workings {
    arena memory;
    cell_tree cells;
    bool has_cells;
    short_string fault;
} workings;

typedef struct exercising {
    exercise_fn *find_pairs;
    bp_options options;
    world boxes;    /* borrowed */
    workings *work; /* points to the next, so that a const call can write to it */
    workings own_work;
} exercising;

static bp_status create(const method_info *method, const bp_options *options, void **state) {
    exercising *self = *state = calloc(1, sizeof *self);
    if (!self) {
        return BP_ERROR_MEMORY;
    }
    self->find_pairs = method->textbook->find_pairs;
    self->options = *options;
    self->work = &self->own_work;
    return BP_OK;
}

static bp_status update(void *state, const world *boxes) {
    exercising *self = state;
    self->boxes = *boxes;
    self->work->has_cells = false;
    return BP_OK;
}

static run run_of(const exercising *self, const bp_search *asked) {
    return (run){.find_pairs = self->find_pairs,
                 .boxes = &self->boxes,
                 .options = &self->options,
                 .search = asked,
                 .memory = &self->work->memory};
}

static bp_status search(const void *state, const bp_search *asked, bp_counts *counts) {
    const exercising *self = state;
    /* Its checks are calls, and fetch each box from afar, so it gets half of the budget. */
    bp_search halved = *asked;
    halved.budget -= halved.budget / 2;
    run job = run_of(self, &halved);
    bp_status status = run_exercise(&job);
    *counts = job.counts;
    self->work->fault = job.fault_text;
    return status;
}

static bool keep_cell(void *cells, const step *made) {
    note_cell_drawn(cells, &made->cell);
    return true;
}

static void list_cells(const void *state, bp_cell_fn *on_cell, void *user) {
    const exercising *self = state;
    workings *work = self->work;
    if (!work->has_cells) {
        const bp_search briefly = {.size = sizeof briefly, .budget = SHARED_BUDGET / 4};
        run job = run_of(self, &briefly);
        job.on_step = keep_cell;
        job.user = &work->cells;
        cell_tree_clear(&work->cells);
        run_exercise(&job);
        work->has_cells = true;
    }
    list_cell_tree(&work->cells, on_cell, user);
}

static size_t bytes(const void *state) {
    return ((const exercising *)state)->work->memory.bytes;
}

static const char *fault(const void *state) {
    return ((const exercising *)state)->work->fault.text;
}

static void destroy(void *state) {
    exercising *self = state;
    arena_free(&self->work->memory);
    cell_tree_free(&self->work->cells);
    free(self);
}

const engine exercise_engine = {create, update, search, list_cells, bytes, destroy, fault};
