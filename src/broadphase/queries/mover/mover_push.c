/* Pushing the mover out of solids that it starts in, or that have moved into it. */
#include "mover_search.h"

/* The most solids in a row that a way out may lead through. It bounds the work in a pile. */
enum { MAX_PUSH_STEPS = 16 };

/* The most pushes that follow one another, as when a wall pushes the mover under a roof that is
 * coming down. */
enum { MAX_PUSHES = 4 };

/* The fraction of the frame at which the gap from a side of an obstacle changes its sign. */
static double time_of_crossing(const bp_move_query *self, const bp_obstacle *other, int side) {
    const double first_gap = bp_old_gap(self, other, side);
    return first_gap / (first_gap - bp_mover_gap(self, &other->box, side, self->position));
}

/* Whether a moving obstacle missed the mover: their overlap on one axis had ended before their
 * overlap on the other axis began. */
static bool has_missed(const bp_move_query *self, const bp_obstacle *other) {
    double enter = 0;
    double leave = INFINITY;
    for (int side = 0; side < BP_SIDE_COUNT; side++) {
        const double first_gap = bp_old_gap(self, other, side);
        const double last_gap = bp_mover_gap(self, &other->box, side, self->position);
        if (first_gap > 0 && last_gap < 0) {
            enter = BP_MAX(enter, time_of_crossing(self, other, side));
        } else if (first_gap < 0 && last_gap > 0) {
            leave = BP_MIN(leave, time_of_crossing(self, other, side));
        }
    }
    return leave < enter;
}

/* Adds an obstacle to self->overlap, if the mover would be in it.
 *
 * The mover's centre may not go through a box that it was outside, however thin, so the exit on
 * that box's far side is at infinity. The exception is a mover whose centre is in a wall, which may
 * have to leave through more of the wall's tiles. */
static void add_overlap(bp_move_query *self, const bp_obstacle *other) {
    bp_overlap *all = &self->overlap;
    const bool is_platform_below = other->response == BP_ONE_WAY &&
                                   bp_mover_gap(self, &other->box, self->up, self->position) >= 0;
    if (!is_platform_below && !bp_is_solid(other)) {
        return;
    }
    if (self->may_drop && bp_is_rising_one_way(self, other)) {
        return;
    }
    const bool may_go_through = self->is_buried && !is_platform_below && !bp_has_moved(self, other);
    float exits[BP_SIDE_COUNT];
    unsigned pushes = 0;
    for (int side = 0; side < BP_SIDE_COUNT; side++) {
        const int near_side = bp_opposite_side(side);
        if (!may_go_through && bp_was_outside(self, other, near_side)) {
            pushes |= bp_side_bit(near_side);
            exits[side] = (float)bp_side_sign(side) * INFINITY;
        } else if (!may_go_through && bp_centre_was_outside(self, other, near_side)) {
            exits[side] = (float)bp_side_sign(side) * INFINITY;
        } else {
            exits[side] = bp_resting_place(self, &other->box, side, all->position);
        }
        const double coordinate = (double)all->position.on[bp_side_axis(side)];
        const double past_exit = bp_side_sign(side) * (coordinate - (double)exits[side]);
        if (past_exit >= 0) {
            return;
        }
    }
    if (bp_is_solid(other) && bp_has_moved(self, other) && has_missed(self, other)) {
        /* The obstacle does not push the mover, but may still block its way out, so it is added as
         * a still one. */
        bp_obstacle still = *other;
        still.moved = (bp_vector){{0, 0}};
        add_overlap(self, &still);
        return;
    }
    for (int side = 0; side < BP_SIDE_COUNT; side++) {
        if (all->is_free || bp_is_beyond(side, all->first_exit[side], exits[side])) {
            all->first_exit[side] = exits[side];
        }
        if (all->is_free || bp_is_beyond(side, exits[side], all->last_exit[side])) {
            all->last_exit[side] = exits[side];
        }
        if (!(pushes & bp_side_bit(side))) {
            continue;
        }
        const bool is_first_push = !(all->pushes & bp_side_bit(side));
        if (is_first_push || bp_is_beyond(side, exits[side], all->pushed_to[side])) {
            all->pushed_to[side] = exits[side];
        }
    }
    if (pushes == 0) {
        all->was_inside = true;
    }
    all->pushes |= pushes;
    all->is_free = false;
}

static bp_overlap overlap_at(bp_move_query *self, bp_vector position) {
    self->overlap = (bp_overlap){.position = position, .is_free = true};
    const bp_box reach = bp_region_around(self, self->position, (double)self->request.max_push);
    bp_search_obstacles(self, bp_union(reach, bp_region_around(self, position, 0)), add_overlap);
    return self->overlap;
}

/* The squared distance to a place, or infinity if the mover may not be pushed so far. */
static double push_squared(const bp_move_query *self, bp_vector to) {
    double sum = 0;
    for (int axis = BP_X; axis <= BP_Y; axis++) {
        const double push = (double)to.on[axis] - (double)self->position.on[axis];
        if (push > self->max_way_out[bp_max_side(axis)] ||
            -push > self->max_way_out[bp_min_side(axis)]) {
            return INFINITY;
        }
        sum += push * push;
    }
    return sum;
}

/* Goes in one direction until the mover would be in no solid, and keeps that place if it is the
 * nearest so far. */
static void try_way_out(bp_move_query *self, bp_overlap from, int side) {
    const int axis = bp_side_axis(side);
    for (int step = 0; !from.is_free; step++) {
        bp_vector position = from.position;
        /* If the overlap is only a matter of rounding, shrinking ends it without a push. */
        const bool has_shrunk =
            bp_shrink_mover(self, &position, axis, from.last_exit[bp_max_side(axis)]);
        if (!has_shrunk) {
            position.on[axis] = from.last_exit[side];
        }
        if (step == MAX_PUSH_STEPS || push_squared(self, position) >= self->way_out_squared) {
            return;
        }
        from = overlap_at(self, position);
    }
    self->way_out = from.position;
    self->way_out_squared = push_squared(self, from.position);
}

/* Looks for a way out that uses both axes, as is needed in the corner between a wall and a floor.
 * It moves towards `side` out of one solid at a time, and after each tries both directions of the
 * other axis. */
static void try_turning(bp_move_query *self, bp_overlap from, int side) {
    for (int step = 0; step < MAX_PUSH_STEPS && !from.is_free; step++) {
        bp_vector position = from.position;
        position.on[bp_side_axis(side)] = from.first_exit[side];
        if (push_squared(self, position) >= self->way_out_squared) {
            return;
        }
        from = overlap_at(self, position);
        const int other_axis = bp_perpendicular(bp_side_axis(side));
        try_way_out(self, from, bp_min_side(other_axis));
        try_way_out(self, from, bp_max_side(other_axis));
    }
}

static bool has_way_out(const bp_move_query *self) {
    return self->way_out_squared < (double)INFINITY;
}

/* The directions in the order in which they win among ways of equal length. */
static int side_by_rank(const bp_move_query *self, int rank) {
    const int across_axis = bp_perpendicular(bp_side_axis(self->up));
    const int order[BP_SIDE_COUNT] = {self->up, bp_min_side(across_axis), bp_max_side(across_axis),
                                      bp_opposite_side(self->up)};
    return order[rank];
}

/* Goes only where solids push the mover, and keeps the nearest free place. `sides` has a bit for
 * each direction that is still open: a solid that pushes the mover back has squeezed it. */
static void follow_pushes(bp_move_query *self, const bp_overlap *from, unsigned sides, int count) {
    if (from->is_free) {
        self->way_out = from->position;
        self->way_out_squared = push_squared(self, from->position);
        return;
    }
    for (int rank = 0; rank < BP_SIDE_COUNT && count < MAX_PUSHES; rank++) {
        const int side = side_by_rank(self, rank);
        const unsigned open_pushes = from->pushes & sides;
        if (!(open_pushes & bp_side_bit(side))) {
            continue;
        }
        bp_vector position = from->position;
        position.on[bp_side_axis(side)] = from->pushed_to[side];
        if (push_squared(self, position) < self->way_out_squared) {
            const bp_overlap next = overlap_at(self, position);
            const unsigned still_open = sides & ~bp_side_bit(bp_opposite_side(side));
            follow_pushes(self, &next, still_open, count + 1);
        }
    }
}

/* How far the mover may go in a direction, when following the pushes has not freed it. */
static double max_way_out(const bp_move_query *self, const bp_overlap *start, int side) {
    const int axis = bp_side_axis(side);
    double limit = (double)self->request.max_nudge;
    if (start->pushes & bp_side_bit(side)) {
        const double push = (double)start->pushed_to[side] - (double)self->position.on[axis];
        limit = BP_MAX(limit, bp_magnitude(push));
    }
    if (start->was_inside) {
        limit = BP_MAX(limit, (double)self->extent.on[axis] / 2);
    }
    if (self->is_buried) {
        limit = BP_MAX(limit, (double)self->request.max_push);
    }
    return limit + limit * BP_SEARCH_ERROR + bp_level_error(self, axis);
}

static void try_every_way_out(bp_move_query *self, const bp_overlap *start) {
    for (int side = 0; side < BP_SIDE_COUNT; side++) {
        self->max_way_out[side] = max_way_out(self, start, side);
    }
    for (int rank = 0; rank < BP_SIDE_COUNT; rank++) {
        try_way_out(self, *start, side_by_rank(self, rank));
    }
    for (int rank = 0; rank < BP_SIDE_COUNT; rank++) {
        try_turning(self, *start, side_by_rank(self, rank));
    }
}

/* If following the pushes leads to a free place, that is taken, even if another way is shorter. */
static bool take_way_out(bp_move_query *self) {
    const bp_overlap start = overlap_at(self, self->position);
    if (start.is_free) {
        return true;
    }
    self->way_out = self->position;
    self->way_out_squared = INFINITY;
    for (int side = 0; side < BP_SIDE_COUNT; side++) {
        self->max_way_out[side] = INFINITY;
    }
    const unsigned all_sides = ~0U;
    follow_pushes(self, &start, all_sides, /*count=*/0);
    if (!has_way_out(self)) {
        try_every_way_out(self, &start);
    }
    self->position = self->way_out;
    return has_way_out(self);
}

/* A one-way platform that rises never crushes: as a last resort, the mover drops through it. */
bool bp_push_mover_out(bp_move_query *self) {
    if (take_way_out(self)) {
        return true;
    }
    self->may_drop = true;
    const bool is_out = take_way_out(self);
    self->may_drop = false;
    return is_out;
}
