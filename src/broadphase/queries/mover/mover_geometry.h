/* The mover's edges, and its distances from the sides of obstacles. */
#ifndef BP_MOVER_GEOMETRY_H
#define BP_MOVER_GEOMETRY_H

#include "mover_state.h"

#include <string.h>

static inline int bp_side_axis(int side) {
    BP_ASSERT(side >= 0 && side < BP_SIDE_COUNT);
    return side & ~BP_MAX_SIDE_BIT;
}

static inline int bp_perpendicular(int axis) {
    return axis ^ 1;
}

static inline int bp_min_side(int axis) {
    return axis;
}

static inline int bp_max_side(int axis) {
    return axis | BP_MAX_SIDE_BIT;
}

static inline bool bp_is_max_side(int side) {
    return (side & BP_MAX_SIDE_BIT) != 0;
}

static inline int bp_opposite_side(int side) {
    return side ^ BP_MAX_SIDE_BIT;
}

/* A side's bit in a set of sides, such as bp_moved.sides. */
static inline unsigned bp_side_bit(int side) {
    return 1U << side;
}

static inline double bp_side_sign(int side) {
    return bp_is_max_side(side) ? 1 : -1;
}

static inline double bp_magnitude(double value) {
    return BP_MAX(value, -value);
}

/* The least float above `value`. This is nextafterf, which would need libm. */
static inline float bp_next_float(float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    if (value == 0) {
        bits = 1;
    } else if (value > 0) {
        bits++;
    } else {
        bits--;
    }
    memcpy(&value, &bits, sizeof bits);
    return value;
}

/* The mover's max edge on an axis: min_edge + extent, added as floats just as a caller would. The
 * result is always above `min_edge`, because a box of no width would fit into the seam between two
 * tiles. */
static inline float bp_mover_max_edge(const bp_move_query *self, int axis, float min_edge) {
    const float sum = min_edge + self->extent.on[axis];
    const float edge = sum > min_edge ? sum : bp_next_float(min_edge);
    return BP_MIN(edge, FLT_MAX);
}

static inline bp_box bp_mover_box(const bp_move_query *self, bp_vector position) {
    return (bp_box){position.on[BP_X], position.on[BP_Y],
                    bp_mover_max_edge(self, BP_X, position.on[BP_X]),
                    bp_mover_max_edge(self, BP_Y, position.on[BP_Y])};
}

/* Where the mover is when it rests against a side of a box. Several positions may round to the
 * same max edge; if `position` is one of them, the mover is there already. */
static inline float bp_resting_place(const bp_move_query *self, const bp_box *box, int side,
                                     bp_vector position) {
    const int axis = bp_side_axis(side);
    /* Adding 0 turns -0 into 0, so that two equal places always have the same bits. */
    if (bp_is_max_side(side)) {
        return bp_max_on(box, axis) + 0.0F;
    }
    const float edge = bp_min_on(box, axis);
    float place = edge - self->extent.on[axis] + 0.0F;
    if (isfinite(place) && bp_mover_max_edge(self, axis, place) > edge) {
        /* Rounding left the mover inside the box, so it goes back by one float. */
        place = -bp_next_float(-place);
    }
    const float current = position.on[axis];
    if (current > place && bp_mover_max_edge(self, axis, current) <= edge) {
        return current;
    }
    return place;
}

/* Raises the mover's min edge to `min_edge` if its max edge then rounds to the same float, and
 * returns whether it did. That only makes its box smaller, so it is always safe, and it lets the
 * mover into a gap that is exactly its size. */
static inline bool bp_shrink_mover(const bp_move_query *self, bp_vector *position, int axis,
                                   float min_edge) {
    const float current = position->on[axis];
    if (min_edge > current &&
        bp_mover_max_edge(self, axis, min_edge) == bp_mover_max_edge(self, axis, current)) {
        position->on[axis] = min_edge;
        return true;
    }
    return false;
}

/* How far the mover is outside a side of a box. It is negative on the inner side. */
static inline double bp_mover_gap(const bp_move_query *self, const bp_box *box, int side,
                                  bp_vector position) {
    const double place = (double)bp_resting_place(self, box, side, position);
    return bp_side_sign(side) * ((double)position.on[bp_side_axis(side)] - place);
}

/* How far an obstacle has moved on an axis. In the mover's own move, it counts as still. */
static inline double bp_moved_on(const bp_move_query *self, const bp_obstacle *other, int axis) {
    return self->is_own_move ? 0 : (double)other->moved.on[axis];
}

static inline bool bp_has_moved(const bp_move_query *self, const bp_obstacle *other) {
    return bp_moved_on(self, other, BP_X) != 0 || bp_moved_on(self, other, BP_Y) != 0;
}

static inline bool bp_is_rising_one_way(const bp_move_query *self, const bp_obstacle *other) {
    const double rise = bp_side_sign(self->up) * (double)other->moved.on[bp_side_axis(self->up)];
    return other->response == BP_ONE_WAY && rise > 0;
}

static inline bool bp_is_known_response(bp_response response) {
    return (unsigned)response <= BP_PUSH;
}

static inline bool bp_is_solid(const bp_obstacle *other) {
    return other->response == BP_SLIDE || other->response == BP_STOP;
}

/* How far the mover was outside a side of an obstacle before that obstacle moved in this frame. It
 * is negative on the inner side. */
static inline double bp_old_gap(const bp_move_query *self, const bp_obstacle *other, int side) {
    const bp_vector position = bp_has_moved(self, other) ? self->start : self->position;
    const double moved_outwards = bp_side_sign(side) * bp_moved_on(self, other, bp_side_axis(side));
    return bp_mover_gap(self, &other->box, side, position) + moved_outwards;
}

/* The most by which an edge's old position may be wrong, for an obstacle that has moved on that
 * axis. The old position is worked out from the new one, which the caller rounded to floats. */
static inline double bp_moved_edge_error(const bp_move_query *self, const bp_obstacle *other,
                                         int axis) {
    const double moved = bp_magnitude((double)other->moved.on[axis]);
    const double farthest_edge =
        BP_MAX(-(double)bp_min_on(&other->box, axis), (double)bp_max_on(&other->box, axis));
    return (farthest_edge + moved + (double)self->extent.on[axis]) * (2 * (double)FLT_EPSILON);
}

/* The most by which bp_old_gap may be wrong. */
static inline double bp_old_gap_error(const bp_move_query *self, const bp_obstacle *other,
                                      int axis) {
    return bp_moved_on(self, other, axis) == 0 ? 0 : bp_moved_edge_error(self, other, axis);
}

/* Whether the mover was outside a side of an obstacle before either of them moved. */
static inline bool bp_was_outside(const bp_move_query *self, const bp_obstacle *other, int side) {
    return bp_old_gap(self, other, side) >= -bp_old_gap_error(self, other, bp_side_axis(side));
}

/* Like bp_was_outside, for the mover's centre. A centre that lies exactly on the side does not
 * count as outside. */
static inline bool bp_centre_was_outside(const bp_move_query *self, const bp_obstacle *other,
                                         int side) {
    return -bp_old_gap(self, other, side) < (double)self->extent.on[bp_side_axis(side)] / 2;
}

static inline bool bp_mover_is_at(const bp_move_query *self, bp_vector place) {
    return self->position.on[BP_X] == place.on[BP_X] && self->position.on[BP_Y] == place.on[BP_Y];
}

/* Whether coordinate `a` is farther than `b` in the direction that `side` faces. */
static inline bool bp_is_beyond(int side, float a, float b) {
    return bp_is_max_side(side) ? a > b : a < b;
}

static inline bp_vector bp_end_of_move(const bp_move_query *self) {
    bp_vector end = self->position;
    for (int axis = BP_X; axis <= BP_Y; axis++) {
        end.on[axis] = bp_to_float((double)end.on[axis] + (double)self->move.on[axis]);
    }
    return end;
}

/* A platform may have raised the mover before the mover has stepped onto it. The mover must not
 * fall in this frame, or it would pass below the platform's corner. */
static inline void bp_hold_beside_ground(bp_move_query *self) {
    const int up_axis = bp_side_axis(self->up);
    const bool is_beside_ground = self->ground.index != BP_NONE && self->ground.width <= 0;
    const bool is_falling = bp_side_sign(self->up) * (double)self->move.on[up_axis] < 0;
    if (is_beside_ground && is_falling) {
        self->move.on[up_axis] = 0;
    }
}

#endif
