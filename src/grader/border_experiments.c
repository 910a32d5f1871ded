#include "border_experiments.h"

#include "box_geometry.h"

enum { MAX_QUARTER_DEPTH = 16 };

/* The quarter of the area that holds the box's top left corner. */
static bp_box quarter_at(bp_box area, bp_box box) {
    const float mid_x = area.min_x / 2 + area.max_x / 2;
    const float mid_y = area.min_y / 2 + area.max_y / 2;
    bp_box quarter = area;
    if (box.min_x < mid_x) {
        quarter.max_x = mid_x;
    } else {
        quarter.min_x = mid_x;
    }
    if (box.min_y < mid_y) {
        quarter.max_y = mid_y;
    } else {
        quarter.min_y = mid_y;
    }
    return quarter;
}

/* How many times the area can be quartered before the box lies across a midline. */
static uint32_t depth_of(bp_box area, bp_box box) {
    for (uint32_t depth = 0; depth < MAX_QUARTER_DEPTH; depth++) {
        area = quarter_at(area, box);
        if (!box_contains(area, box)) {
            return depth;
        }
    }
    return MAX_QUARTER_DEPTH;
}

/* The area of the deepest cell that the student's code drew around the point, or the whole world if
 * it drew none there. */
static bp_box deepest_drawn_cell(const experiment *self, bp_box point) {
    const cell_tree *drawn = &self->seen->cells;
    bp_cell deepest = {.box = self->boxes.bounds, .depth = 0};
    for (size_t i = 0; i < drawn->count; i++) {
        const bp_cell *cell = &drawn->cells[i].cell;
        if (box_contains(cell->box, point) && cell->depth >= deepest.depth) {
            deepest = *cell;
        }
    }
    return deepest.box;
}

static bp_box grid_cell(const experiment *self, bp_box point) {
    const bp_box walls = self->boxes.bounds;
    const float width = (walls.max_x - walls.min_x) / (float)self->options.grid_columns;
    const float height = (walls.max_y - walls.min_y) / (float)self->options.grid_rows;
    const float column = floorf((point.min_x - walls.min_x) / width);
    const float row = floorf((point.min_y - walls.min_y) / height);
    const float left = walls.min_x + column * width;
    const float top = walls.min_y + row * height;
    return (bp_box){left, top, left + width, top + height};
}

/* The cell where the two boxes meet: the deepest that was drawn there or, if none was, the one that
 * a plain grid or quadtree would have. */
static bp_box meeting_cell(const experiment *self) {
    const bp_box a = self->original[self->pair.a];
    const bp_box b = self->original[self->pair.b];
    const bp_box point = box_centre(box_clipped(a, b));
    if (self->seen->cells.count > 0) {
        return deepest_drawn_cell(self, point);
    }
    if (reads_grid_setting(self) && self->options.grid_columns > 0) {
        return grid_cell(self, point);
    }
    /* In a quadtree the cell is one level below the deepest node that holds both boxes. */
    const uint32_t splits = depth_of(self->boxes.bounds, box_around(a, b)) + 1;
    bp_box cell = self->boxes.bounds;
    for (uint32_t i = 0; i < splits; i++) {
        cell = quarter_at(cell, point);
    }
    return cell;
}

/* Tests whether a box is put only in the cells of its corners. Box `across` lies across a border of
 * the cell, and box `other` lies in the cell. This cuts `across` down so that its top left corner
 * is in `other`, and then so that its bottom right corner is. True if both changes make the mistake
 * go away. */
static bool move_corners(experiment *self, uint32_t across, uint32_t other) {
    const bp_box overlap = box_clipped(self->original[across], self->original[other]);
    const bp_box large = self->original[across];
    self->boxes.boxes[across] = (bp_box){overlap.min_x, overlap.min_y, large.max_x, large.max_y};
    if (!try_changes(self)) {
        return false;
    }
    self->boxes.boxes[across] = (bp_box){large.min_x, large.min_y, overlap.max_x, overlap.max_y};
    if (!try_changes(self)) {
        return false;
    }
    add_sentence(self->result,
                 "Box %u passes through the cell of box %u, but has no corner in it. Does a box go "
                 "only where its corners are?",
                 across, other);
    return true;
}

/* Stretches `other` across the border too, so that a tree keeps both boxes in one node. */
static bool stretch_to_parent(experiment *self, bp_box cell, uint32_t across, uint32_t other) {
    const bp_box just_over_border = box_clipped(self->original[across], box_grown(cell, NUDGE));
    self->boxes.boxes[other] = box_around(self->original[other], just_over_border);
    if (!try_changes(self)) {
        return false;
    }
    /* If mirroring the world also makes the mistake go away, the cause is on one side of the
     * border, and not in how a parent's boxes are checked. */
    if (try_mirrored(self)) {
        return false;
    }
    add_sentence(self->result,
                 "Box %u lies across a border, so a tree keeps it in a node above that of box %u.",
                 across, other);
    /* Limit the tree to one level below the node of `across`, so that it has no grandchildren. */
    self->options.max_depth = depth_of(self->boxes.bounds, self->original[across]) + 1;
    if (try_changes(self)) {
        add_sentence(
            self->result,
            "Does a parent's box meet only its children's boxes, and not those further down?");
    } else {
        add_sentence(self->result,
                     "Are a parent's boxes ever checked against those in its children?");
    }
    return true;
}

/* A border of the cell that the box lies across, as "x = 640". */
static short_string crossed_border(bp_box cell, bp_box box) {
    if (box.min_x < cell.min_x) {
        return format("x = %g", cell.min_x);
    }
    if (box.max_x > cell.max_x) {
        return format("x = %g", cell.max_x);
    }
    if (box.min_y < cell.min_y) {
        return format("y = %g", cell.min_y);
    }
    return format("y = %g", cell.max_y);
}

static void describe_crossing(experiment *self, bp_box cell, uint32_t across) {
    add_sentence(self->result,
                 "Box %u lies across a border, at %s, and %s when both fit in one cell.", across,
                 crossed_border(cell, self->original[across]).text, self->outcome);
}

/* For a pair that was never checked, and is found when both its boxes fit in the cell. */
static void explain_unchecked(experiment *self, bp_box cell, uint32_t across, uint32_t other) {
    const observation *seen = self->seen;
    const bool is_tree = !reads_grid_setting(self);
    const bool has_lost_boxes =
        seen->cells.count > 0 && boxes_in_cells(&seen->cells) < self->boxes.count;
    if (!has_lost_boxes && box_contains(cell, self->original[other])) {
        if (move_corners(self, across, other)) {
            return;
        }
        if (is_tree && stretch_to_parent(self, cell, across, other)) {
            return;
        }
    }
    describe_crossing(self, cell, across);
    describe_held_boxes(self);
}

bool run_border_experiments(experiment *self) {
    const bp_box cell = meeting_cell(self);
    const bp_pair pair = self->pair;
    const bool is_a_inside = box_contains(cell, self->original[pair.a]);
    const uint32_t across = is_a_inside ? pair.b : pair.a;
    const uint32_t other = is_a_inside ? pair.a : pair.b;
    if (box_contains(cell, self->original[across])) {
        return false;
    }
    const bp_box inside = box_grown(cell, -NUDGE);
    self->boxes.boxes[pair.a] = box_clipped(self->original[pair.a], inside);
    self->boxes.boxes[pair.b] = box_clipped(self->original[pair.b], inside);
    if (!try_changes(self)) {
        return false;
    }
    if (self->result->kind == MISTAKE_MISSED && self->seen->checks == 0) {
        explain_unchecked(self, cell, across, other);
    } else {
        describe_crossing(self, cell, across);
        add_sentence(self->result,
                     "When two boxes share several cells, does exactly one of those report them?");
    }
    return true;
}
