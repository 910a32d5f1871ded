/* Finding a way past a side that has stopped the mover: up a ledge, round a corner or into a hole.
 * All three are the same search along that side for an opening, with different limits. */
#include "mover_search.h"

/* The most boxes in a row that a search for an opening passes. It bounds the work. */
enum { MAX_BOXES_PASSED = 256 };

typedef struct way_round {
    bp_vector place;
    double distance; /* infinite if there is no way */
    bool is_nudge;
} way_round;

static bool is_found(const way_round *way) {
    return way->distance < (double)INFINITY;
}

static bp_vector moved_towards(bp_vector position, int side, double distance) {
    float *coordinate = &position.on[bp_side_axis(side)];
    *coordinate = bp_to_float((double)*coordinate + bp_side_sign(side) * distance);
    return position;
}

static bool is_path_free(bp_move_query *self, bp_vector from, bp_vector to) {
    return bp_probe_leg(self, from, to).side == BP_NO_SIDE;
}

/* Whether the mover, at `place`, is still blocked in the direction in which it was stopped. If so,
 * *box is what blocks it. */
static bool is_blocked_at(bp_move_query *self, bp_vector place, bp_box *box) {
    const int axis = bp_side_axis(self->stop.side);
    bp_vector ahead = place;
    ahead.on[axis] = self->target.on[axis];
    const bp_leg_hit stop = bp_probe_leg(self, place, ahead);
    *box = stop.obstacle.box;
    return stop.side != BP_NO_SIDE && stop.fraction == 0;
}

/* The nearest place in a direction, within `limit`, from which the mover can go on. */
static way_round find_opening(bp_move_query *self, int towards, double limit) {
    const int along = bp_side_axis(towards);
    bp_box box = self->stop.obstacle.box;
    bp_vector place = self->position;
    for (int passed = 0; passed < MAX_BOXES_PASSED; passed++) {
        /* If the box overlaps the mover only by a rounding error, shrinking gets past it. */
        const bool has_shrunk = bp_shrink_mover(self, &place, along, bp_max_on(&box, along));
        if (!has_shrunk) {
            place.on[along] = bp_resting_place(self, &box, towards, place);
        }
        const double distance =
            bp_magnitude((double)place.on[along] - (double)self->position.on[along]);
        if (distance > limit) {
            break;
        }
        if (!is_blocked_at(self, place, &box)) {
            if (!is_path_free(self, self->position, place)) {
                break;
            }
            return (way_round){.place = place, .distance = distance};
        }
    }
    return (way_round){.distance = INFINITY};
}

static double max_nudge_on(const bp_move_query *self, int axis) {
    return (double)self->request.max_nudge + bp_level_error(self, axis);
}

/* Whether the opening that begins at `place` is at most max_nudge wider than the mover. */
static bool is_hole(bp_move_query *self, bp_vector place, int towards) {
    const bp_vector far = moved_towards(place, towards, max_nudge_on(self, bp_side_axis(towards)));
    bp_box far_side;
    return !is_path_free(self, place, far) || is_blocked_at(self, far, &far_side);
}

/* Whether the mover is already in a hole, as is_hole defines one: the opposite wall is at most
 * max_nudge behind the mover. */
static bool is_in_hole(bp_move_query *self) {
    const int back = self->stop.side;
    const double room = max_nudge_on(self, bp_side_axis(back));
    return !is_path_free(self, self->position, moved_towards(self->position, back, room));
}

/* A nudge must not undo what the player meant: to land on a ledge, to stay on one, to slide along a
 * wall or to drop into a hole. */
static bool may_nudge(bp_move_query *self, const way_round *way, int towards) {
    const double move_towards =
        bp_side_sign(towards) * (double)self->move.on[bp_side_axis(towards)];
    const bool is_against_move = move_towards < 0;
    const bool is_landing = self->stop.side == self->up && !self->request.top_down;
    if (is_landing) {
        if (is_against_move) {
            return way->distance == 0 && is_hole(self, way->place, towards);
        }
        return !self->was_standing || is_hole(self, way->place, towards);
    }
    if (!is_against_move) {
        return true;
    }
    if (way->distance == 0 && is_hole(self, way->place, towards)) {
        return true;
    }
    const double ahead = bp_magnitude((double)self->move.on[bp_side_axis(self->stop.side)]);
    const bool moves_mostly_ahead = ahead >= -move_towards;
    return moves_mostly_ahead && !is_in_hole(self);
}

/* The highest ledge that the mover may go up. Only a mover on the ground may use max_step. */
static double max_ledge(bp_move_query *self) {
    const double error = bp_level_error(self, bp_side_axis(self->up));
    if (!self->is_own_move || self->request.max_step == 0) {
        return error;
    }
    bp_find_ground(self);
    if (self->ground.index == BP_NONE) {
        return error;
    }
    return (double)self->request.max_step + error;
}

/* Finds the way round in one direction. A way that is no longer than `limit` does not count as a
 * nudge, because it goes up a ledge, or because the mover would slide that far anyway. */
static way_round find_way_towards(bp_move_query *self, int towards, double remaining) {
    double limit = bp_side_sign(towards) * remaining;
    if (limit <= 0) {
        limit = -1; /* so that even a way of no length is a nudge */
    }
    if (towards == self->up) {
        const double ledge = max_ledge(self);
        limit = BP_MAX(limit, ledge);
    }
    const double nudge = self->has_been_nudged ? 0 : max_nudge_on(self, bp_side_axis(towards));
    way_round way = find_opening(self, towards, BP_MAX(limit, nudge));
    way.is_nudge = way.distance > limit;
    if (is_found(&way) && way.is_nudge && !may_nudge(self, &way, towards)) {
        way.distance = INFINITY;
    }
    return way;
}

/* The shorter of the two ways. A tie goes up, or else left. */
static way_round find_shorter_way(bp_move_query *self, double remaining) {
    const int along = bp_perpendicular(bp_side_axis(self->stop.side)); /* along that side */
    const int preferred = along == bp_side_axis(self->up) ? self->up : bp_min_side(along);
    const way_round first = find_way_towards(self, preferred, remaining);
    const way_round second = find_way_towards(self, bp_opposite_side(preferred), remaining);
    return second.distance < first.distance ? second : first;
}

bool bp_find_way_round(bp_move_query *self, double remaining, bp_vector *place) {
    way_round way = {.distance = INFINITY};
    if (self->is_own_move && self->request.max_nudge > 0) {
        way = find_shorter_way(self, remaining);
    } else if (bp_side_axis(self->stop.side) != bp_side_axis(self->up)) {
        way = find_opening(self, self->up, max_ledge(self));
    }
    if (!is_found(&way)) {
        return false;
    }
    if (way.is_nudge) {
        self->has_been_nudged = true;
    }
    *place = way.place;
    return true;
}
