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

bool try_mirrored(experiment *self) {
    const bp_box walls = self->boxes.bounds;
    scale_world(&self->boxes, -1, 1);
    move_world(&self->boxes, walls.min_x + walls.max_x, 0);
    if (try_changes(self)) {
        return true;
    }
    scale_world(&self->boxes, 1, -1);
    move_world(&self->boxes, 0, walls.min_y + walls.max_y);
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
