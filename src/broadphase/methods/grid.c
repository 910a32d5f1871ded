/* Uniform grid: copy each box into every cell that it touches, then check within each cell. Two
 * boxes may share several cells; only the one that holds their overlap's min corner reports them.
 *
 * Cost: brute force divided by the number of cells, so linear when cells are a few boxes wide.
 * Defeated by: a crowd in one cell, or boxes of very different sizes, which no cell size fits. */
#include "grid.h"

#include "numbers.h"
#include "sort.h"

/* The rule that avoids duplicates. The cells that two boxes share form a block, and only its top
 * left cell may report them. In any other cell, either both boxes began in an earlier column or
 * both began in an earlier row. So each copy is flagged with where its box began, and two copies
 * that have a flag in common are a repeat (bp_is_repeat), which is checked but not reported. */
uint32_t bp_repeat_flags(const cell_range *range, size_t column, size_t row) {
    bool began_in_earlier_column = column > range->left;
    bool began_in_earlier_row = row > range->top;
    const uint32_t x_flag = began_in_earlier_column ? BP_BEGAN_EARLIER(BP_X) : 0;
    const uint32_t y_flag = began_in_earlier_row ? BP_BEGAN_EARLIER(BP_Y) : 0;
    return x_flag | y_flag;
}

static size_t choose_cells(grid *self, const bp_frame *frame);

/* A counting sort: count each cell's copies, lay the cells end to end, and fill them. */
static size_t build(void *state, const bp_frame *frame) {
    grid *self = state;
    size_t copies = choose_cells(self, frame);
    if (copies == 0) {
        return 0;
    }
    bp_entry *entries = bp_reserve(frame->memory, &self->entries, copies, sizeof *entries);
    if (!entries) {
        return 0;
    }
    self->box_count = frame->count;
    self->is_too_fine = self->columns * self->rows + copies > query_budget(self);
    if (self->is_too_fine) {
        if (!bp_copy_entries(frame, &self->originals)) {
            return 0;
        }
    }
    uint32_t *next = self->ends.data; /* filling a cell moves this from its start to its end */
    bp_counts_to_starts(next, self->columns * self->rows);
    for (size_t i = 0; i < frame->count; i++) {
        const uint32_t index = bp_frame_entry(frame, i).id;
        cell_range range = cells_under(self, &frame->boxes[i]);
        for (size_t row = range.top; row <= range.bottom; row++) {
            for (size_t column = range.left; column <= range.right; column++) {
                const size_t cell = row * self->columns + column;
                const uint32_t id = index | bp_repeat_flags(&range, column, row);
                const uint32_t place = next[cell]++;
                entries[place] = (bp_entry){.box = frame->boxes[i], .id = id};
            }
        }
    }
    BP_ASSERT(next[self->columns * self->rows - 1] == copies);
    return self->columns * self->rows;
}

/* Checks every two copies in a cell, and reports those that touch and are not a repeat. */
static bool search(const void *state, size_t cell, bp_worker *worker) {
    size_t count;
    const bp_entry *entries = cell_entries(state, cell, &count);
    return bp_check_among(worker, entries, count);
}

static bool cells(const void *state, bp_query *query) {
    const grid *self = state;
    for (size_t row = 0; row < self->rows; row++) {
        for (size_t column = 0; column < self->columns; column++) {
            size_t count;
            cell_entries(self, row * self->columns + column, &count); /* only to get `count` */
            if (!bp_trace_cell(query, cell_box(self, column, row), count, /*depth=*/0)) {
                return false;
            }
        }
    }
    return true;
}

/* The number of columns or rows to use when the caller gave none. A cell is at least three times
 * the mean box size, so that few boxes are copied. It is also large enough to hold about two boxes,
 * so that few cells are empty. */
static size_t automatic_side(const bp_frame *frame, int axis) {
    double length = bp_length_on(&frame->bounds, axis);
    double area = length * bp_length_on(&frame->bounds, bp_other_axis(axis));
    double count = (double)frame->count;
    double by_size = 3 * frame->summary.total_size[axis] / count;
    double by_density = bp_sqrt(2 * area / count);
    double cell_size = BP_MAX(by_size, by_density);
    double max_side = BP_MIN(count, BP_MAX_GRID_SIDE);
    if (length > cell_size * max_side) {
        return (size_t)max_side;
    }
    if (length > cell_size) {
        return (size_t)(length / cell_size);
    }
    return 1;
}

/* Counts each cell's copies and returns their total, giving up once it passes `limit`. */
static size_t count_copies(const grid *self, const bp_frame *frame, uint32_t *counts,
                           size_t limit) {
    memset(counts, 0, self->columns * self->rows * sizeof *counts);
    size_t total = 0;
    for (size_t i = 0; i < frame->count && total <= limit; i++) {
        cell_range range = cells_under(self, &frame->boxes[i]);
        for (size_t row = range.top; row <= range.bottom; row++) {
            for (size_t column = range.left; column <= range.right; column++) {
                counts[row * self->columns + column]++;
                total++;
            }
        }
    }
    return total;
}

/* The grid is made coarser if it would hold more than MAX_COPIES_PER_BOX copies for each box, plus
 * SPARE_COPIES. That keeps memory proportional to the number of boxes. */
enum { MAX_COPIES_PER_BOX = 16, SPARE_COPIES = 1 << 18 };

/* Sizes the grid, and leaves each cell's number of copies in `ends`. Returns their total, or
 * 0 when memory runs out. */
static size_t choose_cells(grid *self, const bp_frame *frame) {
    const bp_options *options = frame->options;
    self->columns = options->grid_columns ? options->grid_columns : automatic_side(frame, BP_X);
    self->rows = options->grid_rows ? options->grid_rows : automatic_side(frame, BP_Y);
    uint32_t *counts =
        bp_reserve(frame->memory, &self->ends, self->columns * self->rows, sizeof *counts);
    if (!counts) {
        return 0;
    }
    size_t limit = frame->count * MAX_COPIES_PER_BOX + SPARE_COPIES;
    for (;;) {
        self->x_bins = bp_make_binning(&frame->bounds, BP_X, self->columns);
        self->y_bins = bp_make_binning(&frame->bounds, BP_Y, self->rows);
        size_t copies = count_copies(self, frame, counts, limit);
        if (copies <= limit) {
            return copies;
        }
        self->columns = (self->columns + 1) / 2;
        self->rows = (self->rows + 1) / 2;
    }
}

const bp_method_table bp_grid = {
    .name = "grid",
    .state_size = sizeof(grid),
    .build = build,
    .search = search,
    .region = bp_grid_region,
    .walk = bp_grid_walk,
    .cells = cells,
};
