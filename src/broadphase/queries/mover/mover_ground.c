/* Finding the box that the mover stands on. The call's first search is here too, because finding
 * the ground is most of its work. */
#include "mover_search.h"

/* Whether a one-way platform has risen past the mover's feet, anywhere along its move. */
static bool has_risen_past_feet(const bp_move_query *self, const bp_obstacle *other) {
    if (other->response != BP_ONE_WAY || !bp_has_moved(self, other)) {
        return false;
    }
    if (bp_mover_gap(self, &other->box, self->up, self->start) >= 0) {
        return false;
    }
    const int across = bp_perpendicular(bp_side_axis(self->up));
    const double move = (double)self->move.on[across];
    const double to_min = bp_mover_gap(self, &other->box, bp_min_side(across), self->start);
    const double to_max = bp_mover_gap(self, &other->box, bp_max_side(across), self->start);
    return to_min < BP_MAX(move, 0) && to_max < BP_MAX(-move, 0);
}

static bool is_better_ground(const bp_ground *a, const bp_ground *b) {
    if (a->height != b->height) {
        return a->height > b->height;
    }
    if (a->width != b->width) {
        return a->width > b->width;
    }
    return a->index < b->index;
}

/* Of the boxes that were under the mover's feet, keeps the one that is now highest, and then the
 * one that was most under them. */
static void keep_best_ground(bp_move_query *self, const bp_obstacle *other) {
    const int upright = bp_side_axis(self->up);
    const int across = bp_perpendicular(upright);
    const double drop = bp_old_gap(self, other, self->up);
    const double error = bp_old_gap_error(self, other, upright);
    if (other->response == BP_CROSS || drop < -error) {
        return;
    }
    const double to_min = bp_old_gap(self, other, bp_min_side(across));
    const double to_max = bp_old_gap(self, other, bp_max_side(across));
    const double width = -BP_MAX(to_min, to_max);
    const bool stands = drop <= error && width > bp_old_gap_error(self, other, across);
    if (!stands && !has_risen_past_feet(self, other)) {
        return;
    }
    const float top = bp_resting_place(self, &other->box, self->up, self->position);
    bp_ground next = {.index = other->index,
                      .height = bp_side_sign(self->up) * (double)top,
                      .width = width,
                      .carried_to = self->position};
    next.carried_to.on[upright] = top;
    if (stands) {
        next.carried_to.on[across] =
            bp_to_float((double)self->position.on[across] + bp_moved_on(self, other, across));
    }
    if (is_better_ground(&next, &self->ground)) {
        self->ground = next;
    }
}

static void clear_ground(bp_move_query *self) {
    self->ground = (bp_ground){.index = BP_NONE, .height = -INFINITY, .carried_to = self->position};
}

void bp_find_ground(bp_move_query *self) {
    clear_ground(self);
    bp_search_obstacles(self, bp_region_around(self, self->position, 0), keep_best_ground);
}

static bool held_centre(const bp_move_query *self, const bp_obstacle *other) {
    for (int side = 0; side < BP_SIDE_COUNT; side++) {
        const double depth = -bp_old_gap(self, other, side);
        if (depth < (double)self->extent.on[bp_side_axis(side)] / 2) {
            return false;
        }
    }
    return true;
}

static void note_obstacle(bp_move_query *self, const bp_obstacle *other) {
    if (self->nearby_count < BP_MAX_NEARBY) {
        self->nearby[self->nearby_count] = *other;
    }
    self->nearby_count++;
    keep_best_ground(self, other);
    if (!bp_is_solid(other)) {
        return;
    }
    const bp_box mover = bp_mover_box(self, self->position);
    if (bp_has_moved(self, other) || bp_overlap_strictly(&mover, &other->box)) {
        self->may_be_pushed = true;
        if (held_centre(self, other)) {
            self->is_buried = true;
        }
    }
}

void bp_search_surroundings(bp_move_query *self, bp_box region) {
    BP_ASSERT(self->nearby_count == 0);
    clear_ground(self);
    bp_search_obstacles(self, region, note_obstacle);
    if (self->nearby_count <= BP_MAX_NEARBY) {
        self->nearby_region = region;
    }
}
