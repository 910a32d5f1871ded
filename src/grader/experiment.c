#include "experiment.h"

#include "box_geometry.h"

#include <assert.h>
#include <string.h>

void reset_experiment(experiment *self) {
    const world *failing = &self->result->boxes;
    memcpy(self->boxes.boxes, failing->boxes, failing->count * sizeof(bp_box));
    self->boxes.count = failing->count;
    self->boxes.bounds = failing->bounds;
    self->options = self->seen->run.options;
    self->pair = self->result->pair;
}

bool try_changes(experiment *self) {
    assert(self->boxes.count <= self->result->boxes.count + MAX_ADDED_BOXES);
    test_run run = self->seen->run;
    run.boxes = &self->boxes;
    run.options = self->options;
    observation now;
    observe(&now, run, self->pair);
    cell_tree_free(&now.cells);
    reset_experiment(self);
    if (now.run.call.error != RUN_OK) {
        return false;
    }
    if (is_wrong_pair(self->result->kind)) {
        return now.reports == 1;
    }
    return true;
}

/* A negative factor swaps a box's two sides. */
static bp_box scaled(bp_box box, float scale_x, float scale_y) {
    const float x1 = box.min_x * scale_x;
    const float y1 = box.min_y * scale_y;
    const float x2 = box.max_x * scale_x;
    const float y2 = box.max_y * scale_y;
    return (bp_box){fminf(x1, x2), fminf(y1, y2), fmaxf(x1, x2), fmaxf(y1, y2)};
}

void transform_world(world *all, float scale_x, float scale_y, float x, float y) {
    all->bounds = box_moved(scaled(all->bounds, scale_x, scale_y), x, y);
    for (size_t i = 0; i < all->count; i++) {
        all->boxes[i] = box_moved(scaled(all->boxes[i], scale_x, scale_y), x, y);
    }
}

bool try_mirrored_x(experiment *self) {
    const bp_box walls = self->boxes.bounds;
    transform_world(&self->boxes, -1, 1, walls.min_x + walls.max_x, 0);
    return try_changes(self);
}

bool try_mirrored_y(experiment *self) {
    const bp_box walls = self->boxes.bounds;
    transform_world(&self->boxes, 1, -1, 0, walls.min_y + walls.max_y);
    return try_changes(self);
}

void describe_mirroring(experiment *self) {
    const bool in_x = try_mirrored_x(self);
    const bool in_y = try_mirrored_y(self);
    const bp_box walls = self->boxes.bounds;
    const bp_box overlap = box_clipped(self->original[self->pair.a], self->original[self->pair.b]);
    const bool is_left = overlap.min_x + overlap.max_x < walls.min_x + walls.max_x;
    const bool is_top = overlap.min_y + overlap.max_y < walls.min_y + walls.max_y;
    if (in_x && in_y) {
        add_sentence(self->result,
                     "They meet at the %s %s of the world. Mirrored either way, %s. Is that "
                     "quarter or cell left out of a loop, or given the wrong number?",
                     is_top ? "top" : "bottom", is_left ? "left" : "right", self->outcome);
    } else if (in_x || in_y) {
        const char *direction = in_x ? "left to right" : "top to bottom";
        const char axis = in_x ? 'x' : 'y';
        add_sentence(self->result,
                     "Mirrored from %s, %s. Compare how the code treats min_%c and max_%c.",
                     direction, self->outcome, axis, axis);
    }
}

void describe_held_boxes(experiment *self) {
    if (self->seen->cells.count == 0) {
        return;
    }
    const uint64_t held = boxes_in_cells(&self->seen->cells);
    if (held < self->boxes.count) {
        add_sentence(self->result,
                     "Your cells hold only %u of the %zu boxes, so look at how boxes are inserted.",
                     (unsigned)held, self->boxes.count);
    } else {
        add_sentence(self->result, "Your cells hold all the boxes, so look at the search.");
    }
}
