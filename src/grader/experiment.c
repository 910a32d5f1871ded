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

bool try_mirrored(experiment *self) {
    const bp_box walls = self->boxes.bounds;
    transform_world(&self->boxes, -1, 1, walls.min_x + walls.max_x, 0);
    if (try_changes(self)) {
        return true;
    }
    transform_world(&self->boxes, 1, -1, 0, walls.min_y + walls.max_y);
    return try_changes(self);
}

void describe_held_boxes(experiment *self) {
    if (self->seen->cells.count == 0) {
        return;
    }
    const uint64_t held = boxes_in_cells(&self->seen->cells);
    if (held < self->boxes.count) {
        add_sentence(self->result, "Your cells hold %u of the %zu boxes.", (unsigned)held,
                     self->boxes.count);
    }
}
