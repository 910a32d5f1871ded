/* The experiments that suit any mistake, and the order in which all are tried. */
#include "experiments.h"

#include "box_geometry.h"
#include "language.h"
#include "pair_experiments.h"

#include <stdlib.h>

/* If a failure needs more boxes than this, their number is the likely cause. */
enum { MANY_BOXES = 32 };

enum { SMALL_DEPTH = 4 }; /* a max_depth at which no tree can use much memory */

static bool move_origin(experiment *self) {
    const bp_box walls = self->boxes.bounds;
    if (walls.min_x == 0 && walls.min_y == 0) {
        return false;
    }
    move_world(&self->boxes, -walls.min_x, -walls.min_y);
    if (!try_changes(self)) {
        return false;
    }
    add_sentence(self->result,
                 "This world begins at %g, %g, and %s when all is moved to begin at 0, 0.",
                 walls.min_x, walls.min_y, self->outcome);
    return true;
}

/* The first box that touches a wall or lies beyond one; BP_NONE if there is none. */
static uint32_t find_box_at_wall(const world *all) {
    for (uint32_t i = 0; i < all->count; i++) {
        if (!box_strictly_contains(all->bounds, all->boxes[i])) {
            return i;
        }
    }
    return BP_NONE;
}

/* `extent` is the box around a group of boxes that must move together, and `box` is one of them.
 * This moves `box` by the offset that brings `extent` into `area`, and clips any part that is still
 * outside. */
static bp_box moved_into(bp_box box, bp_box extent, bp_box area) {
    const float rightwards = fmaxf(area.min_x - extent.min_x, 0);
    const float leftwards = fmaxf(extent.max_x - area.max_x, 0);
    const float downwards = fmaxf(area.min_y - extent.min_y, 0);
    const float upwards = fmaxf(extent.max_y - area.max_y, 0);
    return box_clipped(box_moved(box, rightwards - leftwards, downwards - upwards), area);
}

static bool move_inside(experiment *self) {
    /* For a crash, this is tried only on a grid, where a box at a wall may index a cell that does
     * not exist. In other methods, moving a box is more likely to cure a crash by chance, by
     * changing what is in memory. */
    const bool has_wrong_pair = is_wrong_pair(self->result->kind);
    if (!has_wrong_pair && !reads_grid_setting(self)) {
        return false;
    }
    const uint32_t at_wall = find_box_at_wall(&self->boxes);
    if (at_wall == BP_NONE) {
        return false;
    }
    const bp_box walls = self->boxes.bounds;
    const bp_box inside = box_grown(walls, -1);
    const bp_pair pair = self->pair;
    for (uint32_t i = 0; i < self->boxes.count; i++) {
        bp_box extent = self->original[i];
        /* The wrong pair moves as one, so that it still collides. */
        const bool is_in_pair = i == pair.a || i == pair.b;
        if (has_wrong_pair && is_in_pair) {
            extent = box_around(self->original[pair.a], self->original[pair.b]);
        }
        self->boxes.boxes[i] = moved_into(self->original[i], extent, inside);
    }
    if (!try_changes(self)) {
        return false;
    }
    if (box_contains(walls, self->original[at_wall])) {
        add_sentence(self->result,
                     "Box %u touches the world's edge, and %s when it is moved inside. Which cell "
                     "does a coordinate get when it is exactly on the edge?",
                     at_wall, self->outcome);
    } else {
        add_sentence(
            self->result,
            "Box %u lies outside the world, wholly or in part, and %s when it is moved inside.",
            at_wall, self->outcome);
    }
    return true;
}

/* For a run that never ends: tries it with a small max_depth, and adds a sentence on the result. */
static void try_small_depth(experiment *self) {
    const cell_tree *drawn = &self->seen->cells;
    uint32_t deepest = 0;
    for (size_t i = 0; i < drawn->count; i++) {
        if (drawn->cells[i].cell.depth > deepest) {
            deepest = drawn->cells[i].cell.depth;
        }
    }
    /* Each split draws four cells. The boxes are all in one place, so each split should be a level
     * deeper than the one before. */
    const bool splits_without_deepening = drawn->count > 4 * SMALL_DEPTH && deepest < SMALL_DEPTH;
    self->options.max_depth = SMALL_DEPTH;
    if (try_changes(self)) {
        add_sentence(self->result, "Is a box copied into every child that it touches, so that the "
                                   "copies multiply at each level?");
    } else if (splits_without_deepening) {
        add_sentence(self->result, "Is each child one level deeper than its parent?");
    } else {
        add_sentence(self->result, "Does the splitting stop at %s?", student_language.max_depth);
    }
}

/* Whether there are several boxes, and all begin at the same point. */
static bool is_pile(const world *all) {
    for (size_t i = 1; i < all->count; i++) {
        if (all->boxes[i].min_x != all->boxes[0].min_x ||
            all->boxes[i].min_y != all->boxes[0].min_y) {
            return false;
        }
    }
    return all->count > 1;
}

/* Spreads a pile of boxes along the world's diagonal. */
static bool spread_out(experiment *self) {
    const mistake kind = self->result->kind;
    if (kind != MISTAKE_CRASH && !is_endless(kind)) {
        return false;
    }
    if (!is_pile(&self->boxes)) {
        return false;
    }
    const size_t count = self->boxes.count;
    const bp_box walls = self->boxes.bounds;
    for (size_t i = 0; i < count; i++) {
        const bp_box box = self->original[i];
        /* The offset is 0.4 because 0.5 would put the middle box on the world's midlines. */
        const float fraction = ((float)i + 0.4F) / (float)count;
        const float x = walls.min_x + fraction * (walls.max_x - walls.min_x);
        const float y = walls.min_y + fraction * (walls.max_y - walls.min_y);
        self->boxes.boxes[i] = box_moved(box, x - box.min_x, y - box.min_y);
    }
    if (!try_changes(self)) {
        return false;
    }
    add_sentence(self->result,
                 "These %zu boxes are all in one place, and %s when they are spread out.", count,
                 self->outcome);
    if (kind == MISTAKE_CRASH) {
        add_sentence(self->result, "Is there room for so many in one cell?");
    } else {
        try_small_depth(self);
    }
    return true;
}

static void drop_last_box(experiment *self) {
    test_run run = self->seen->run;
    run.boxes = &self->boxes;
    run.on_event = NULL;
    self->boxes.count--;
    if (run_test(&run) == MISTAKE_NONE) {
        add_sentence(self->result,
                     "It passes with the first %s of these boxes, and fails with one more. Is "
                     "there an array of a fixed size?",
                     format_number(self->boxes.count).text);
    }
}

static void run_until_explained(experiment *self) {
    if (self->boxes.count > MANY_BOXES) {
        drop_last_box(self);
        return;
    }
    if (move_origin(self)) {
        return;
    }
    if (spread_out(self)) {
        return;
    }
    if (move_inside(self)) {
        return;
    }
    if (is_wrong_pair(self->result->kind)) {
        run_pair_experiments(self);
    }
}

static const char *describe_success(mistake kind) {
    switch (kind) {
    case MISTAKE_MISSED:
        return "the pair is found";
    case MISTAKE_TWICE:
        return "the pair is reported once";
    default:
        return "it runs to the end";
    }
}

void run_experiments(diagnosis *result, const observation *seen) {
    experiment self = {.result = result,
                       .seen = seen,
                       .original = result->boxes.boxes,
                       .outcome = describe_success(result->kind),
                       .boxes.boxes =
                           calloc(result->boxes.count + MAX_ADDED_BOXES, sizeof(bp_box))};
    if (!self.boxes.boxes) {
        return;
    }
    reset_experiment(&self);
    run_until_explained(&self);
    free(self.boxes.boxes);
}
