/* Pushing the mover out of solids that it starts in, or that have moved into it. */
#include "mover_search.h"

/* The most solids in a row that a way out may lead through. It bounds the work in a pile. */
enum { MAX_PUSH_STEPS = 16 };

/* Whether the mover was outside a side of an obstacle before either of them moved. */
static bool was_outside(const bp_move_query *self, const bp_obstacle *other, int side) {
    return bp_old_gap(self, other, side) >= -bp_old_gap_error(self, other, bp_side_axis(side));
}

/* Whether coordinate `a` is farther than `b` in the direction that `side` faces. */
static bool is_beyond(int side, float a, float b) {
    return bp_is_max_side(side) ? a > b : a < b;
}

/* Adds an obstacle to self->overlap, if the mover would be in it.
 *
 * The mover may not go through a box that it was outside, however thin, so the exit on that box's
 * far side is at infinity. The exception is a mover whose centre is in a wall, which may have to
 * leave through more of the wall's tiles. */
static void add_overlap(bp_move_query *self, const bp_obstacle *other) {
    bp_overlap *all = &self->overlap;
    const bool is_platform_below = other->response == BP_ONE_WAY &&
                                   bp_mover_gap(self, &other->box, self->up, self->position) >= 0;
    if (!is_platform_below && !bp_is_solid(other)) {
        return;
    }
    const bool may_go_through = self->is_buried && !is_platform_below && !bp_has_moved(self, other);
    float exits[BP_SIDE_COUNT];
    unsigned pushes = 0;
    for (int side = 0; side < BP_SIDE_COUNT; side++) {
        if (!may_go_through && was_outside(self, other, bp_opposite_side(side))) {
            pushes |= 1U << bp_opposite_side(side);
            exits[side] = (float)bp_side_sign(side) * INFINITY;
        } else {
            exits[side] = bp_resting_place(self, &other->box, side, all->at);
        }
        const double past_exit =
            bp_side_sign(side) * ((double)all->at.on[bp_side_axis(side)] - (double)exits[side]);
        if (past_exit >= 0) {
            return;
        }
    }
    for (int side = 0; side < BP_SIDE_COUNT; side++) {
        if (all->is_free || is_beyond(side, all->first_exit[side], exits[side])) {
            all->first_exit[side] = exits[side];
        }
        if (all->is_free || is_beyond(side, exits[side], all->last_exit[side])) {
            all->last_exit[side] = exits[side];
        }
    }
    all->pushes |= pushes;
    all->is_free = false;
}

static bp_overlap overlap_at(bp_move_query *self, bp_vector at) {
    self->overlap = (bp_overlap){.at = at, .is_free = true};
    const bp_box reach = bp_region_around(self, self->position, (double)self->request.max_push);
    bp_search_obstacles(self, reach, add_overlap);
    return self->overlap;
}

/* The squared distance to a place, or infinity if the mover may not be pushed so far. */
static double push_squared(const bp_move_query *self, bp_vector to) {
    double sum = 0;
    for (int axis = BP_X; axis <= BP_Y; axis++) {
        const double push = bp_magnitude((double)to.on[axis] - (double)self->position.on[axis]);
        if (push > bp_padded_distance(self, axis, (double)self->request.max_push)) {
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
        bp_vector at = from.at;
        /* If the overlap is only a matter of rounding, shrinking ends it without a push. */
        const bool has_shrunk = bp_shrink_mover(self, &at, axis, from.last_exit[bp_max_side(axis)]);
        if (!has_shrunk) {
            at.on[axis] = from.last_exit[side];
        }
        if (step == MAX_PUSH_STEPS || push_squared(self, at) >= self->way_out_squared) {
            return;
        }
        from = overlap_at(self, at);
    }
    self->way_out = from.at;
    self->way_out_squared = push_squared(self, from.at);
}

/* In a corner between a wall and a floor, the way out is along both axes. */
static void try_turning(bp_move_query *self, bp_overlap from, int side) {
    for (int step = 0; step < MAX_PUSH_STEPS && !from.is_free; step++) {
        bp_vector at = from.at;
        at.on[bp_side_axis(side)] = from.first_exit[side];
        if (push_squared(self, at) >= self->way_out_squared) {
            return;
        }
        from = overlap_at(self, at);
        const int other_axis = bp_perpendicular(bp_side_axis(side));
        try_way_out(self, from, bp_min_side(other_axis));
        try_way_out(self, from, bp_max_side(other_axis));
    }
}

static bool has_way_out(const bp_move_query *self) {
    return isfinite(self->way_out_squared);
}

/* The directions in which solids push are tried first. If one of them leads out it is taken, even
 * if another way is shorter. */
bool bp_push_mover_out(bp_move_query *self) {
    const int across = bp_perpendicular(bp_side_axis(self->up));
    /* Among ways of equal length, the first in this order wins. */
    const int order[BP_SIDE_COUNT] = {self->up, bp_min_side(across), bp_max_side(across),
                                      bp_opposite_side(self->up)};
    const bp_overlap start = overlap_at(self, self->position);
    if (start.is_free) {
        return true;
    }
    self->way_out = self->position;
    self->way_out_squared = INFINITY;
    for (int i = 0; i < BP_SIDE_COUNT; i++) {
        if (start.pushes & (1U << order[i])) {
            try_way_out(self, start, order[i]);
        }
    }
    if (!has_way_out(self)) {
        for (int i = 0; i < BP_SIDE_COUNT; i++) {
            try_way_out(self, start, order[i]);
        }
        for (int i = 0; i < BP_SIDE_COUNT; i++) {
            try_turning(self, start, order[i]);
        }
    }
    self->position = self->way_out;
    return has_way_out(self);
}
