/* The grid's queries. One that would look at too many cells and copies scans the boxes instead. */
#include "grid.h"

static size_t cost_of(const grid *self, const cell_range *range) {
    const uint32_t *ends = self->ends.data;
    size_t cost = 0;
    for (size_t row = range->top; row <= range->bottom && cost <= query_budget(self); row++) {
        size_t first = row * self->columns + range->left;
        size_t last = row * self->columns + range->right;
        cost += last - first + 1 + ends[last] - (first > 0 ? ends[first - 1] : 0);
    }
    return cost;
}

/* The region is flagged as a box would be, so it too meets each box in one cell only. */
bool bp_grid_region(const void *state, bp_probe *probe) {
    const grid *self = state;
    cell_range range = cells_under(self, &probe->region);
    if (self->is_wasteful && cost_of(self, &range) > query_budget(self)) {
        return bp_probe_run(probe, 0, self->plain.data, self->box_count);
    }
    for (size_t row = range.top; row <= range.bottom; row++) {
        for (size_t column = range.left; column <= range.right; column++) {
            size_t count;
            const bp_entry *entries = contents(self, row * self->columns + column, &count);
            if ((probe->trace && !bp_trace_cell(probe, cell_box(self, column, row), count, 0)) ||
                !bp_probe_run(probe, bp_repeat_flags(&range, column, row), entries, count)) {
                return false;
            }
        }
    }
    return true;
}

/* Whether, of all the cells that a box is in, this one is nearest to the walk's start. */
static bool is_nearest_copy(const grid *self, const bp_branch *cell, const cell_range *start,
                            const bp_box *box) {
    cell_range range = cells_under(self, box);
    return cell->left == BP_MAX(range.left, BP_MIN(start->left, range.right)) &&
           cell->top == BP_MAX(range.top, BP_MIN(start->top, range.bottom));
}

static bool walk_cell(const grid *self, const bp_branch *cell, bp_walk *walk) {
    size_t count;
    const bp_entry *entries = contents(self, cell->top * self->columns + cell->left, &count);
    if (walk->probe.trace &&
        !bp_trace_cell(&walk->probe, cell_box(self, cell->left, cell->top), count, 0)) {
        return false;
    }
    if (walk->moves) {
        return bp_walk_run(walk, entries, count);
    }
    cell_range start = cells_under(self, &walk->probe.region);
    for (size_t i = 0; i < count; i++) {
        if (!is_nearest_copy(self, cell, &start, &entries[i].box)) {
            walk->probe.checks++;
        } else if (!bp_walk_run(walk, &entries[i], 1)) {
            return false;
        }
    }
    return true;
}

static bool is_over_budget(const grid *self, const bp_walk *walk) {
    return self->is_wasteful && walk->probe.checks + walk->probe.node_tests > query_budget(self);
}

/* A walk halves a block of cells until it is one cell. */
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
    *before = *after = *block;
    if (block->right - block->left > block->bottom - block->top) {
        after->left = (block->left + block->right + 1) / 2;
        before->right = after->left - 1;
        after->bounds.min_x = bp_slot_least(&self->across, after->left);
        before->bounds.max_x = bp_before_slot_greatest(&self->across, after->left);
    } else {
        after->top = (block->top + block->bottom + 1) / 2;
        before->bottom = after->top - 1;
        after->bounds.min_y = bp_slot_least(&self->down, after->top);
        before->bounds.max_y = bp_before_slot_greatest(&self->down, after->top);
    }
    children->count = 2;
    return true;
}

bool bp_grid_walk(const void *state, const bp_box *extent, bp_walk *walk) {
    const grid *self = state;
    cell_range all = cells_under(self, extent);
    bp_branch whole = {.bounds = *extent,
                       .left = (uint32_t)all.left,
                       .top = (uint32_t)all.top,
                       .right = (uint32_t)all.right,
                       .bottom = (uint32_t)all.bottom};
    if (bp_walk_from(&whole, open_block, self, walk)) {
        return true;
    }
    if (walk->probe.status != BP_OK) {
        return false;
    }
    walk->held = 0;
    return bp_walk_run(walk, self->plain.data, self->box_count);
}
