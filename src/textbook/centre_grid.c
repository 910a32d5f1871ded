/* The grid of many tutorials: a box enters only the cell of its centre, and is checked against
 * every entry of that cell, itself included.
 *
 * Cost: about twice the real grid's, as each pair is checked from both sides.
 * Defeated by: any two boxes that collide across a cell's border. It never sees them. */
#include "centre_grid.h"

#include "words.h"

#include <math.h>
#include <stdlib.h>

void centre_grid_free(centre_grid *self) {
    free(self->ends);

    *self = (centre_grid){0};
}

static size_t slot(float min, float max, float low, float high, size_t slots) {
    double place = (((double)min + max) / 2 - low) / ((double)high - low) * (double)slots;
    return place > 0 ? (size_t)fmin(place, (double)slots - 1) : 0;
}

size_t cell_of_centre(const world *boxes, size_t index, size_t columns, size_t rows) {
    const bp_box *box = &boxes->boxes[index];
    const bp_box *all = &boxes->bounds;
    return slot(box->min_y, box->max_y, all->min_y, all->max_y, rows) * columns +
           slot(box->min_x, box->max_x, all->min_x, all->max_x, columns);
}

bp_status centre_grid_update(centre_grid *self, const world *boxes, const bp_options *options) {
    centre_grid_free(self);
    size_t automatic = (size_t)sqrt((double)boxes->count / 2) + 1;
    size_t columns = options->grid_columns ? options->grid_columns : automatic;
    size_t rows = options->grid_rows ? options->grid_rows : automatic;
    uint32_t *ends = calloc(columns * rows + 1 + boxes->count, sizeof *ends);
    if (!ends) {
        return BP_ERROR_MEMORY;
    }
    *self = (centre_grid){boxes, columns, rows, options->strict, ends, ends + columns * rows + 1};
    for (size_t i = 0; i < boxes->count; i++) {
        ends[cell_of_centre(boxes, i, columns, rows) + 1]++;
    }
    for (size_t cell = 1; cell < columns * rows; cell++) {
        ends[cell] += ends[cell - 1];
    }
    for (size_t i = 0; i < boxes->count; i++) {
        self->members[ends[cell_of_centre(boxes, i, columns, rows)]++] = (uint32_t)i;
    }
    return BP_OK;
}

static uint32_t cell_start(const centre_grid *self, size_t cell) {
    return cell > 0 ? self->ends[cell - 1] : 0;
}

static bool collide(const bp_box *a, const bp_box *b, bool strict) {
    if (strict) {
        return (a->min_x < b->max_x) & (b->min_x < a->max_x) & (a->min_y < b->max_y) &
               (b->min_y < a->max_y);
    }
    return (a->min_x <= b->max_x) & (b->min_x <= a->max_x) & (a->min_y <= b->max_y) &
           (b->min_y <= a->max_y);
}

typedef struct walk {
    const bp_search *search;
    bp_counts *counts;
    size_t held;
    bp_pair batch[256];
} walk;

static bool deliver(walk *state) {
    size_t count = state->held;
    state->held = 0;
    state->counts->pairs += count;
    return !state->search->on_pairs ||
           state->search->on_pairs(state->search->user, state->batch, count, 0);
}

static bool check_box(const centre_grid *self, uint32_t a, size_t cell, walk *state) {
    const bp_box *boxes = self->boxes->boxes;
    const bp_search *search = state->search;
    for (size_t i = cell_start(self, cell); i < self->ends[cell]; i++) {
        uint32_t b = self->members[i];
        bp_outcome outcome = BP_OUTCOME_MISS;
        state->counts->checks++;
        if (collide(&boxes[a], &boxes[b], self->strict)) {
            outcome = a < b ? BP_OUTCOME_HIT : BP_OUTCOME_REPEAT;
        }
        if (search->on_check && !search->on_check(search->user, a, b, outcome)) {
            return false;
        }
        if (outcome == BP_OUTCOME_HIT) {
            state->batch[state->held++] = (bp_pair){a, b};
            if (state->held == COUNT_OF(state->batch) && !deliver(state)) {
                return false;
            }
        }
    }
    return true;
}

bp_status centre_grid_find_pairs(const centre_grid *self, const bp_search *search,
                                 bp_counts *counts) {
    *counts = (bp_counts){0};
    walk state = {.search = search, .counts = counts};
    for (size_t cell = 0; cell < self->columns * self->rows; cell++) {
        for (size_t i = cell_start(self, cell); i < self->ends[cell]; i++) {
            /* Its checks fetch each box from afar and cost double, so it gets half of the budget.
             */
            if (search->budget && counts->checks >= search->budget / 2) {
                return deliver(&state) ? BP_OVER_BUDGET : BP_STOPPED;
            }
            if (!check_box(self, self->members[i], cell, &state)) {
                return BP_STOPPED;
            }
        }
    }
    return deliver(&state) ? BP_OK : BP_STOPPED;
}

static float edge(float low, float high, size_t slot, size_t slots) {
    return (float)(low + ((double)high - low) * (double)slot / (double)slots);
}

void centre_grid_list_cells(const centre_grid *self, bp_cell_fn *on_cell, void *user) {
    bool going = true;
    for (size_t cell = 0; going && cell < self->columns * self->rows; cell++) {
        const bp_box *all = &self->boxes->bounds;
        size_t column = cell % self->columns;
        size_t row = cell / self->columns;
        bp_box box = {edge(all->min_x, all->max_x, column, self->columns),
                      edge(all->min_y, all->max_y, row, self->rows),
                      edge(all->min_x, all->max_x, column + 1, self->columns),
                      edge(all->min_y, all->max_y, row + 1, self->rows)};
        going = on_cell(user, &(bp_cell){box, self->ends[cell] - cell_start(self, cell), 0});
    }
}
