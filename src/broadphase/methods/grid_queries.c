/* The grid's queries. If a query would look at too many cells and copies, it checks every box
 * instead. */
#include "grid.h"

/* Counts the cells in a range plus the copies of boxes that they hold. It stops counting once the
 * total exceeds query_budget. */
static size_t cost_of(const grid *self, const cell_range *range) {
    const uint32_t *ends = self->ends.data;
    size_t cost = 0;
    for (size_t row = range->top; row <= range->bottom && cost <= query_budget(self); row++) {
        size_t first = row * self->columns + range->left;
        size_t last = row * self->columns + range->right;
        size_t copies_before = first > 0 ? ends[first - 1] : 0;
        size_t cells = last - first + 1;
        size_t copies = ends[last] - copies_before;
        cost += cells + copies;
    }
    return cost;
}

/* Traces a cell if the query is traced. Returns false once the query must end. */
static inline bool enter_cell(const grid *self, size_t column, size_t row, size_t load,
                              bp_query *query) {
    if (!query->trace) {
        return true;
    }
    return bp_trace_cell(query, cell_box(self, column, row), load, /*depth=*/0);
}

/* Searches each cell that the region touches. The region is given the copy flags that a box in its
 * place would have in that cell. A box that shares several cells with the region is therefore
 * reported only once. */
bool bp_grid_region(const void *state, bp_query *query) {
    const grid *self = state;
    cell_range range = cells_under(self, &query->region);
    if (self->is_too_fine && cost_of(self, &range) > query_budget(self)) {
        return bp_query_entries(query, /*flags=*/0, self->originals.data, self->box_count);
    }
    for (size_t row = range.top; row <= range.bottom; row++) {
        for (size_t column = range.left; column <= range.right; column++) {
            size_t count;
            const bp_entry *entries = cell_entries(self, row * self->columns + column, &count);
            if (!enter_cell(self, column, row, count, query)) {
                return false;
            }
            if (!bp_query_entries(query, bp_repeat_flags(&range, column, row), entries, count)) {
                return false;
            }
        }
    }
    return true;
}

/* Whether the move has passed the far edge of a bin before `fraction`. */
static bool has_passed(const bp_binning *binning, size_t bin, int axis, const bp_walk *walk,
                       double fraction) {
    /* The bin, and everything before it in the direction of the move. */
    bp_box up_to_bin;
    if (walk->move[axis] < 0) {
        up_to_bin = bp_slice(walk->query.region, axis, bp_bin_min(binning, bin), FLT_MAX);
    } else {
        up_to_bin =
            bp_slice(walk->query.region, axis, -FLT_MAX, bp_max_before_bin(binning, bin + 1));
    }
    return bp_touch_interval(walk, &up_to_bin, axis).leave < fraction;
}

/* Whether `bin` is the one in which the walk visits a box that spans several bins on an axis. For a
 * nearest-box query, that is the box's bin nearest to the point. For a move, it is the first of the
 * box's bins that the move has not yet passed when it reaches the box. Either way the bin's key is
 * no more than the box's, so the walk cannot skip it. */
static bool is_visited_in(const bp_binning *binning, size_t bin, int axis, const bp_walk *walk,
                          const bp_box *box) {
    const size_t low = bp_bin_of(binning, bp_min_on(box, axis));
    const size_t high = bp_bin_of(binning, bp_max_on(box, axis));
    if (low == high) {
        return true;
    }
    if (!walk->moves) {
        size_t start = bp_bin_of(binning, bp_min_on(&walk->query.region, axis));
        return bin == BP_MAX(low, BP_MIN(start, high));
    }
    const bool backwards = walk->move[axis] < 0;
    const double fraction = bp_entry_fraction(walk, box);
    const size_t first_bin = backwards ? high : low;
    const size_t last_bin = backwards ? low : high;
    if (bin != first_bin) {
        const size_t previous_bin = backwards ? bin + 1 : bin - 1;
        if (!has_passed(binning, previous_bin, axis, walk, fraction)) {
            return false;
        }
    }
    return bin == last_bin || !has_passed(binning, bin, axis, walk, fraction);
}

static bool walk_cell(const grid *self, const bp_branch *cell, bp_walk *walk) {
    size_t count;
    const bp_entry *entries = cell_entries(self, cell->top * self->columns + cell->left, &count);
    if (!enter_cell(self, cell->left, cell->top, count, &walk->query)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        if (!is_visited_in(&self->x_bins, cell->left, BP_X, walk, &entries[i].box) ||
            !is_visited_in(&self->y_bins, cell->top, BP_Y, walk, &entries[i].box)) {
            walk->query.checks++;
        } else if (!bp_walk_entries(walk, &entries[i], 1)) {
            return false;
        }
    }
    return true;
}

static bool is_over_budget(const grid *self, const bp_walk *walk) {
    return self->is_too_fine && walk->query.checks + walk->query.node_tests > query_budget(self);
}

/* One step of a walk. If the block is a single cell, this checks its boxes. Otherwise it splits the
 * block in half, and gives the halves as children. */
static bool open_block(const void *state, const bp_branch *block, bp_walk *walk,
                       bp_children *children) {
    const grid *self = state;
    if (is_over_budget(self, walk)) {
        return false;
    }
    if (block->left == block->right && block->top == block->bottom) {
        return walk_cell(self, block, walk);
    }
    bp_branch *before = &children->each[0];
    bp_branch *after = &children->each[1];
    *before = *block;
    *after = *block;
    if (block->right - block->left > block->bottom - block->top) {
        after->left = (block->left + block->right + 1) / 2;
        before->right = after->left - 1;
        after->bounds.min_x = bp_bin_min(&self->x_bins, after->left);
        before->bounds.max_x = bp_max_before_bin(&self->x_bins, after->left);
    } else {
        after->top = (block->top + block->bottom + 1) / 2;
        before->bottom = after->top - 1;
        after->bounds.min_y = bp_bin_min(&self->y_bins, after->top);
        before->bounds.max_y = bp_max_before_bin(&self->y_bins, after->top);
    }
    children->count = 2;
    return true;
}

bool bp_grid_walk(const void *state, const bp_box *extent, bp_walk *walk) {
    const grid *self = state;
    if (walk->must_scan && self->is_too_fine) {
        return bp_walk_entries(walk, self->originals.data, self->box_count);
    }
    cell_range all = cells_under(self, extent);
    bp_branch root = {.bounds = *extent,
                      .left = (uint32_t)all.left,
                      .top = (uint32_t)all.top,
                      .right = (uint32_t)all.right,
                      .bottom = (uint32_t)all.bottom};
    return bp_walk_from(&root, open_block, self, walk);
}
