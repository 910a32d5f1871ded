#include "method_instance.h"

#include "error_description.h"

#include <assert.h>

bp_status instance_prepare(method_instance *self, const method_config *config, const world *boxes) {
    method_config wanted = *config;
    wanted.options.size = sizeof wanted.options;
    wanted.options.method = config->method->library;
    wanted.options.bounds = boxes->bounds;
    if (self->config.method == wanted.method &&
        same_options(&self->config.options, &wanted.options)) {
        return BP_OK;
    }
    instance_free(self);
    if (wanted.method->library) {
        const bp_status status = bp_create(&wanted.options, &self->detector);
        if (status != BP_OK) {
            return status;
        }
    }
    self->config = wanted;
    return BP_OK;
}

/* An exercise builds and searches in one call, so its update only notes the boxes. */
bp_status instance_update(method_instance *self, const world *boxes) {
    self->boxes = *boxes;
    if (!self->detector) {
        return BP_OK;
    }
    return bp_update_layers(self->detector, boxes->boxes, boxes->filters, boxes->count);
}

static exercise_run run_of(method_instance *self, const bp_search *search) {
    assert(self->config.method && self->config.method->textbook);
    return (exercise_run){.find_pairs = self->config.method->textbook->find_pairs,
                          .plugin = self->config.method->textbook->plugin,
                          .boxes = &self->boxes,
                          .options = &self->config.options,
                          .search = search,
                          .memory = &self->memory};
}

bp_status instance_search(method_instance *self, const bp_search *search, bp_counts *counts) {
    if (self->detector) {
        return bp_find_pairs(self->detector, search, counts);
    }
    if (self->has_crashed) {
        *counts = (bp_counts){0};
        return BP_STOPPED;
    }
    /* An exercise's checks are function calls and cost about double, so it gets half the budget. */
    bp_search halved = *search;
    halved.budget -= halved.budget / 2; /* rounds up, as 0 would mean no limit */
    exercise_run run = run_of(self, &halved);
    const bp_status status = run_exercise(&run);
    *counts = run.counts;
    self->error = describe_error(&run).text;
    self->plugin_ms = run.ms;
    self->has_crashed = is_fatal(run.error);
    if (self->has_crashed) {
        cell_tree_clear(&self->cells);
    }
    return status;
}

/* A built-in exercise's run has no time limit, and drawing is not counted in its budget. So its
 * cells are limited to what a frame has time for. That is fewer among many boxes, as each box draws
 * its cell again. */
static bool has_too_many_cells(const method_instance *self) {
    enum { MAX_CELLS = 512 * 512, MANY_BOXES = 200000, MAX_CELLS_OF_MANY_BOXES = 256 * 256 };
    const size_t limit = self->boxes.count > MANY_BOXES ? MAX_CELLS_OF_MANY_BOXES : MAX_CELLS;
    return !self->config.method->is_plugin && self->cells.count > limit;
}

static bool keep_cell(void *user, const exercise_event *event) {
    method_instance *self = user;
    cell_tree_add(&self->cells, &event->cell);
    return !has_too_many_cells(self);
}

bool instance_collect_cells(method_instance *self) {
    if (self->detector || self->has_crashed) {
        return true;
    }
    /* This run is in addition to the frame's search, so it gets only a quarter of a budget. */
    const uint64_t budget = budget_for(self->config.method, self->boxes.count, SHARED_BUDGET) / 4;
    const bp_search brief_search = {.size = sizeof brief_search, .budget = budget};
    exercise_run run = run_of(self, &brief_search);
    run.on_event = keep_cell;
    run.user = self;
    run.hides_output = true;
    if (run.plugin) {
        /* A tenth of a second, and a microsecond for each box. */
        run.max_seconds = 0.1 + (double)self->boxes.count * 1e-6;
    }
    cell_tree_clear(&self->cells);
    run_exercise(&run);
    if (has_too_many_cells(self)) {
        cell_tree_clear(&self->cells);
        return false;
    }
    return true;
}

void instance_list_cells(const method_instance *self, bp_cell_fn *on_cell, void *user) {
    if (self->detector) {
        bp_list_cells(self->detector, on_cell, user);
    } else {
        cell_tree_list(&self->cells, on_cell, user);
    }
}

size_t instance_bytes(const method_instance *self) {
    return self->detector ? bp_memory_used(self->detector) : self->memory.bytes;
}

static bool keep_first_cell(void *user, const bp_cell *cell) {
    *(bp_box *)user = cell->box;
    return false;
}

bp_options instance_options(const method_instance *self) {
    bp_options options = self->config.options;
    if (!self->detector) {
        return options;
    }
    const setting_info *setting = self->config.method->setting;
    if (setting && setting->read_effective) {
        const bp_box *all = &options.bounds;
        /* If the method lists no cell, `first` stays a cell of no size. */
        bp_box first = {all->min_x, all->min_y, all->min_x, all->min_y};
        instance_list_cells(self, keep_first_cell, &first);
        setting->read_effective(&options, &first);
    }
    return options;
}

short_string describe_caveat(const method_instance *self) {
    const bp_options *asked = &self->config.options;
    const bp_options effective = instance_options(self);
    const double asked_cells = (double)asked->grid_columns * asked->grid_rows;
    const double effective_cells = (double)effective.grid_columns * effective.grid_rows;
    /* The library coarsens a grid by halving its columns or rows. A smaller difference is only
     * rounding, as the size is worked out from the edge of the first cell. */
    const bool is_about_halved = effective_cells <= 0.6 * asked_cells;
    if (asked->grid_columns > 0 && is_about_halved) {
        return format(
            "Coarsened to %ux%u, as its copies of large boxes would take too much memory.",
            effective.grid_columns, effective.grid_rows);
    }
    return self->error;
}

void instance_free(method_instance *self) {
    bp_destroy(self->detector);
    arena_free(&self->memory);
    cell_tree_free(&self->cells);
    *self = (method_instance){0};
}
