/* Where a leg meets an obstacle. A leg is one straight part of a move, from the mover's position to
 * its target. */
#ifndef BP_MOVER_LEG_H
#define BP_MOVER_LEG_H

#include "mover_search.h"

#define BP_NO_STOP ((bp_leg_hit){.fraction = 1, .side = BP_NO_SIDE})

/* Finds where the leg enters an obstacle. False if it misses, or only touches. */
static inline bool bp_find_leg_hit(const bp_move_query *self, const bp_obstacle *other,
                                   bp_leg_hit *found) {
    bp_interval inside[2] = {{-INFINITY, INFINITY}, {-INFINITY, INFINITY}};
    for (int axis = BP_X; axis <= BP_Y; axis++) {
        const double from = (double)self->position.on[axis];
        const double to = (double)self->target.on[axis];
        /* On this axis, the mover overlaps the obstacle at the positions between min and max. */
        const double min =
            (double)bp_resting_place(self, &other->box, bp_min_side(axis), self->position);
        const double max = (double)bp_max_on(&other->box, axis);
        if (BP_MAX(from, to) <= min || BP_MIN(from, to) >= max) {
            return false;
        }
        if (from != to) {
            const double at_min = (min - from) / (to - from);
            const double at_max = (max - from) / (to - from);
            inside[axis] = (bp_interval){BP_MIN(at_min, at_max), BP_MAX(at_min, at_max)};
        }
    }
    /* The mover enters on the axis whose overlap begins later. At an exact corner the two are
     * equal, and the hit counts as one on the top or the bottom. */
    const int up_axis = bp_side_axis(self->up);
    const int across_axis = bp_perpendicular(up_axis);
    const int axis = inside[up_axis].enter >= inside[across_axis].enter ? up_axis : across_axis;
    const double enter = inside[axis].enter;
    const bp_interval on_other_axis = inside[bp_perpendicular(axis)];
    *found = (bp_leg_hit){.obstacle = *other,
                          .fraction = BP_MAX(enter, 0),
                          .is_corner = enter == on_other_axis.enter};
    if (bp_leg_on(self, axis) > 0) {
        found->side = bp_min_side(axis);
        found->edge = -(double)bp_min_on(&other->box, axis);
    } else {
        found->side = bp_max_side(axis);
        found->edge = (double)bp_max_on(&other->box, axis);
    }
    if (enter < 0) {
        found->side = BP_NO_SIDE;
    }
    return enter < on_other_axis.leave;
}

/* Where the mover is at a hit. Along the side that it meets, it goes slightly less far than the
 * fraction says, so that no rounding error takes it into another box. */
static inline bp_vector bp_place_of_hit(const bp_move_query *self, const bp_leg_hit *leg_hit) {
    const double slightly_less = 1 - 4 * DBL_EPSILON;
    bp_vector position = self->position;
    for (int axis = BP_X; axis <= BP_Y; axis++) {
        if (leg_hit->side != BP_NO_SIDE && axis == bp_side_axis(leg_hit->side)) {
            position.on[axis] =
                bp_resting_place(self, &leg_hit->obstacle.box, leg_hit->side, self->position);
        } else {
            const double moved = bp_leg_on(self, axis) * leg_hit->fraction * slightly_less;
            position.on[axis] = (float)((double)position.on[axis] + moved);
        }
    }
    return position;
}

/* Converts a fraction of the current leg to a fraction of the whole move. */
static inline double bp_fraction_of_move(const bp_move_query *self, double of_leg) {
    return self->fraction_done + (1 - self->fraction_done) * of_leg;
}

#endif
