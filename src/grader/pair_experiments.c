#include "pair_experiments.h"

#include "border_experiments.h"
#include "box_geometry.h"
#include "language.h"

#include <assert.h>

/* Tests whether fractions are being lost, by making everything 1,024 times as large. Multiplying
 * floats by a power of two is exact, so the same boxes still collide. */
static bool scale_up(experiment *self) {
    scale_world(&self->boxes, 1024, 1024);
    if (!try_changes(self)) {
        return false;
    }
    add_sentence(self->result,
                 "With the world and its boxes 1,024 times as large, %s. Is a float cut down to an "
                 "int somewhere, as in the comparison of a sort?",
                 self->outcome);
    return true;
}

static bool is_flat(bp_box box) {
    return box.min_x == box.max_x || box.min_y == box.max_y;
}

static bool try_thicker_pair(experiment *self) {
    const bp_pair pair = self->pair;
    self->boxes.boxes[pair.a] = box_grown(self->original[pair.a], NUDGE);
    self->boxes.boxes[pair.b] = box_grown(self->original[pair.b], NUDGE);
    return try_changes(self);
}

/* Makes two boxes that only touch overlap a little. They touch where the coordinate on `axis` is
 * `at`. */
static bool overlap_edges(experiment *self, char axis, float at) {
    if (!try_thicker_pair(self)) {
        return false;
    }
    add_sentence(self->result, "They only touch, at %c = %g, and %s when they overlap a little.",
                 axis, at, self->outcome);
    for (size_t i = 0; i < self->boxes.count; i++) {
        self->boxes.boxes[i] = box_moved(self->original[i], NUDGE, NUDGE);
    }
    if (try_changes(self)) {
        add_sentence(self->result, "Which side gets an edge that lies exactly on a border?");
    }
    return true;
}

/* For two boxes whose overlap has no area, because they only touch or because one is flat. */
static bool thicken_overlap(experiment *self) {
    const bp_box a = self->original[self->pair.a];
    const bp_box b = self->original[self->pair.b];
    if (a.max_x == b.min_x || b.max_x == a.min_x) {
        return overlap_edges(self, 'x', fmaxf(a.min_x, b.min_x));
    }
    if (a.max_y == b.min_y || b.max_y == a.min_y) {
        return overlap_edges(self, 'y', fmaxf(a.min_y, b.min_y));
    }
    if (!is_flat(a) && !is_flat(b)) {
        return false;
    }
    if (!try_thicker_pair(self)) {
        return false;
    }
    const uint32_t flat = is_flat(a) ? self->pair.a : self->pair.b;
    add_sentence(self->result,
                 "Box %u has no width or no height, and %s when it is a little thicker.", flat,
                 self->outcome);
    return true;
}

/* The index that a box has after boxes a and b change places. */
static uint32_t swapped(uint32_t box, uint32_t a, uint32_t b) {
    if (box == a) {
        return b;
    }
    if (box == b) {
        return a;
    }
    return box;
}

static void swap_boxes(experiment *self, uint32_t a, uint32_t b) {
    const bp_box kept = self->boxes.boxes[a];
    self->boxes.boxes[a] = self->boxes.boxes[b];
    self->boxes.boxes[b] = kept;
    self->pair = (bp_pair){swapped(self->pair.a, a, b), swapped(self->pair.b, a, b)};
}

/* Gives the plug-in the boxes already sorted by min_x. */
static bool sort_first(experiment *self) {
    bp_box *boxes = self->boxes.boxes;
    for (uint32_t place = 0; place < self->boxes.count; place++) {
        uint32_t least = place;
        for (uint32_t i = place; i < self->boxes.count; i++) {
            if (boxes[i].min_x < boxes[least].min_x) {
                least = i;
            }
        }
        swap_boxes(self, least, place);
    }
    if (!try_changes(self)) {
        return false;
    }
    add_sentence(
        self->result,
        "Given already in the order of their %s, %s. Does the sort compare the right things?",
        student_language.min_x, self->outcome);
    return true;
}

/* Moves the pair to the end of the boxes. Copies of another box take its old places, so that a tree
 * has already split when the pair is added. */
static bool give_pair_last(experiment *self) {
    const uint32_t count = (uint32_t)self->boxes.count;
    const bp_pair pair = self->pair;
    uint32_t other = 0;
    while (other == pair.a || other == pair.b) {
        other++;
    }
    assert(other < count);
    bp_box *boxes = self->boxes.boxes;
    boxes[pair.a] = self->original[other];
    boxes[pair.b] = self->original[other];
    boxes[count] = self->original[pair.a];
    boxes[count + 1] = self->original[pair.b];
    self->boxes.count += 2;
    self->pair = (bp_pair){count, count + 1};
    if (!try_changes(self)) {
        return false;
    }
    add_sentence(self->result,
                 "Given after %u other boxes, %s. What happens to the boxes that a node "
                 "already holds when it splits?",
                 count, self->outcome);
    return true;
}

/* The experiments that suit a grid or a tree. */
static bool run_cell_experiments(experiment *self) {
    if (run_border_experiments(self)) {
        return true;
    }
    const bool has_other_boxes = self->boxes.count > 2;
    if (!has_other_boxes || reads_grid_setting(self)) {
        return false;
    }
    return give_pair_last(self);
}

void run_pair_experiments(experiment *self) {
    assert(self->pair.a < self->pair.b && self->pair.b < self->boxes.count);
    const observation *seen = self->seen;
    const setting_info *setting = seen->run.call.setting_read;
    const bool is_missed = self->result->kind == MISTAKE_MISSED;
    const bool is_sweep = seen->has_swept || setting == &axis_setting;
    const bool is_unknown_method = seen->cells.count == 0 && !setting;
    const bool may_be_bad_sort = is_missed && (is_sweep || is_unknown_method);
    if (is_missed && thicken_overlap(self)) {
        return;
    }
    if (scale_up(self)) {
        return;
    }
    if (may_be_bad_sort && sort_first(self)) {
        return;
    }
    if (!is_sweep && run_cell_experiments(self)) {
        return;
    }
    if (!is_missed) {
        return;
    }
    if (seen->run.call.counts.checks == 0) {
        add_sentence(self->result, "With these boxes, the run never reached a call of check.");
    }
    if (seen->checks == 0) {
        describe_held_boxes(self);
    }
}
