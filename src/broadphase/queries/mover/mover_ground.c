/* Finding the box that the mover stands on. The call's first search is here too, because finding
 * the ground is most of its work. */
#include "mover_search.h"

/* Whether the mover is on the inner side of a side of a platform at some time after `fraction` of
 * the frame, while both move. */
static bool is_inside_after(const bp_move_query *self, const bp_obstacle *other, int side,
                            double fraction) {
    const double own_move = bp_side_sign(side) * (double)self->move.on[bp_side_axis(side)];
    const double first_gap = bp_old_gap(self, other, side);
    const double last_gap = bp_mover_gap(self, &other->box, side, self->start) + own_move;
    return last_gap < 0 || first_gap + (last_gap - first_gap) * fraction < 0;
}

/* Whether a one-way platform has risen past the mover's feet, and is under the mover then or later
 * in the frame. `drop` is how far the platform was below the feet before it moved. */
static bool has_risen_past_feet(const bp_move_query *self, const bp_obstacle *other, double drop) {
    if (other->response != BP_ONE_WAY || !bp_has_moved(self, other)) {
        return false;
    }
    const double last_drop = bp_mover_gap(self, &other->box, self->up, self->start);
    if (last_drop >= 0) {
        return false;
    }
    const double fraction = drop > 0 ? drop / (drop - last_drop) : 0;
    const int across_axis = bp_perpendicular(bp_side_axis(self->up));
    return is_inside_after(self, other, bp_min_side(across_axis), fraction) &&
           is_inside_after(self, other, bp_max_side(across_axis), fraction);
}

static bool is_better_ground(const bp_ground *a, const bp_ground *b, int across_axis) {
    if (a->height != b->height) {
        return a->height > b->height;
    }
    if (a->width != b->width) {
        return a->width > b->width;
    }
    if (a->carried_to.on[across_axis] != b->carried_to.on[across_axis]) {
        return a->carried_to.on[across_axis] < b->carried_to.on[across_axis];
    }
    return a->index < b->index;
}

/* Considers one obstacle as the ground, and stores it in self->ground if it is the best so far. Of
 * the boxes that were under the mover's feet, the best is the one that is now highest. Ties go to
 * the one that had the most width under the mover. */
static void keep_best_ground(bp_move_query *self, const bp_obstacle *other) {
    const int up_axis = bp_side_axis(self->up);
    const int across_axis = bp_perpendicular(up_axis);
    const double drop = bp_old_gap(self, other, self->up);
    const double error = bp_old_gap_error(self, other, up_axis);
    if (other->response == BP_CROSS || drop < -error || self->request.top_down) {
        return;
    }
    const double to_min = bp_old_gap(self, other, bp_min_side(across_axis));
    const double to_max = bp_old_gap(self, other, bp_max_side(across_axis));
    const double width = -BP_MAX(to_min, to_max);
    const bool stands = drop <= error && width > bp_old_gap_error(self, other, across_axis);
    if (!stands && !has_risen_past_feet(self, other, drop)) {
        return;
    }
    const float top = bp_resting_place(self, &other->box, self->up, self->position);
    bp_ground next = {.index = other->index,
                      .height = bp_side_sign(self->up) * (double)top,
                      .width = width,
                      .carried_to = self->position};
    next.carried_to.on[up_axis] = top;
    if (stands && !self->is_own_move) {
        const double carried = (double)other->moved.on[across_axis] + (double)other->conveyed;
        next.carried_to.on[across_axis] =
            bp_to_float((double)self->position.on[across_axis] + carried);
    }
    if (is_better_ground(&next, &self->ground, across_axis)) {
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

/* Whether the mover's centre was inside the obstacle before either of them moved. */
static bool contained_mover_centre(const bp_move_query *self, const bp_obstacle *other) {
    for (int side = 0; side < BP_SIDE_COUNT; side++) {
        if (bp_centre_was_outside(self, other, side)) {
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
        if (other->response == BP_CROSS && bp_has_moved(self, other)) {
            self->has_moving_trigger = true;
        }
        return;
    }
    const bp_box mover = bp_mover_box(self, self->position);
    if (bp_has_moved(self, other) || bp_overlap_strictly(&mover, &other->box)) {
        self->may_be_pushed = true;
        if (contained_mover_centre(self, other)) {
            self->is_buried = true;
        }
    }
}

void bp_search_surroundings(bp_move_query *self, bp_box region) {
    BP_ASSERT(self->nearby_count == 0);
    clear_ground(self);
    bp_search_obstacles(self, region, note_obstacle);
    self->was_standing = self->ground.index != BP_NONE;
    if (self->nearby_count <= BP_MAX_NEARBY) {
        self->nearby_region = region;
    }
}
