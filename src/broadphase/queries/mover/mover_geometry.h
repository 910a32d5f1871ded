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

/* The mover's max edge when its min edge is `at`. It is the sum that a caller would compute, but
 * always above `at`, because a box of no width would fit into the seam between two tiles. */
static inline float bp_mover_max_edge(const bp_move_query *self, int axis, float at) {
    const float sum = at + self->extent.on[axis];
    const float edge = sum > at ? sum : bp_next_float(at);
    return BP_MIN(edge, FLT_MAX);
}

static inline bp_box bp_mover_box(const bp_move_query *self, bp_vector at) {
    return (bp_box){at.on[BP_X], at.on[BP_Y], bp_mover_max_edge(self, BP_X, at.on[BP_X]),
                    bp_mover_max_edge(self, BP_Y, at.on[BP_Y])};
}

/* Where the mover is when it rests against a side of a box. Several positions may round to the
 * same max edge; if `at` is one of them, the mover is there already. */
static inline float bp_resting_place(const bp_move_query *self, const bp_box *box, int side,
                                     bp_vector at) {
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
    const float current = at.on[axis];
    if (current > place && bp_mover_max_edge(self, axis, current) <= edge) {
        return current;
    }
    return place;
}

/* Raises the mover's min edge to `min_edge` if its max edge then rounds to the same float, and
 * returns whether it did. That only makes its box smaller, so it is always safe, and it lets the
 * mover into a gap that is exactly its size. */
static inline bool bp_shrink_mover(const bp_move_query *self, bp_vector *at, int axis,
                                   float min_edge) {
    const float current = at->on[axis];
    if (min_edge > current &&
        bp_mover_max_edge(self, axis, min_edge) == bp_mover_max_edge(self, axis, current)) {
        at->on[axis] = min_edge;
        return true;
    }
    return false;
}

/* How far the mover is outside a side of a box; negative if it is not. */
static inline double bp_mover_gap(const bp_move_query *self, const bp_box *box, int side,
                                  bp_vector at) {
    const double place = (double)bp_resting_place(self, box, side, at);
    return bp_side_sign(side) * ((double)at.on[bp_side_axis(side)] - place);
}

static inline double bp_moved_on(const bp_move_query *self, const bp_obstacle *other, int axis) {
    return self->is_own_move ? 0 : (double)other->moved.on[axis];
}

static inline bool bp_has_moved(const bp_move_query *self, const bp_obstacle *other) {
    return bp_moved_on(self, other, BP_X) != 0 || bp_moved_on(self, other, BP_Y) != 0;
}

static inline bool bp_is_solid(const bp_obstacle *other) {
    return other->response == BP_SLIDE || other->response == BP_STOP;
}

/* The gap before the obstacle moved. */
static inline double bp_old_gap(const bp_move_query *self, const bp_obstacle *other, int side) {
    const bp_vector at = bp_has_moved(self, other) ? self->start : self->position;
    const double moved_outwards = bp_side_sign(side) * bp_moved_on(self, other, bp_side_axis(side));
    return bp_mover_gap(self, &other->box, side, at) + moved_outwards;
}

/* The caller rounded when it moved the obstacle, so an old gap may be wrong by this much. */
static inline double bp_old_gap_error(const bp_move_query *self, const bp_obstacle *other,
                                      int axis) {
    const double moved = bp_magnitude(bp_moved_on(self, other, axis));
    if (moved == 0) {
        return 0;
    }
    const double farthest_edge =
        BP_MAX(-(double)bp_min_on(&other->box, axis), (double)bp_max_on(&other->box, axis));
    return (farthest_edge + moved + (double)self->extent.on[axis]) * (2 * (double)FLT_EPSILON);
}

static inline bool bp_mover_is_at(const bp_move_query *self, bp_vector place) {
    return self->position.on[BP_X] == place.on[BP_X] && self->position.on[BP_Y] == place.on[BP_Y];
}

#endif
