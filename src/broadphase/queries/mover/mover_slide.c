/* Sliding the mover along the solids that it meets, and listing its hits. A leg is one straight
 * part of the move. */
#include "mover_search.h"

/* A move has at most two legs unless it enters narrow gaps. This bounds the work if it does. */
enum { MAX_LEGS = 8 };

/* Finds where the leg enters an obstacle. False if it misses, or only touches. */
static bool find_leg_hit(const bp_move_query *self, const bp_obstacle *other, bp_leg_hit *found) {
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
    /* A corner counts as the top or the bottom. */
    const int upright = bp_side_axis(self->up);
    const int across = bp_perpendicular(upright);
    const int axis = inside[upright].enter >= inside[across].enter ? upright : across;
    const double enter = inside[axis].enter;
    const bp_interval on_other_axis = inside[bp_perpendicular(axis)];
    *found = (bp_leg_hit){
        .with = *other, .fraction = BP_MAX(enter, 0), .is_corner = enter == on_other_axis.enter};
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

/* Orders two hits by fraction, and then breaks ties. A side comes before a corner, because the
 * corner may be only a seam between the tiles of that side. Edges are compared because, from very
 * far away, different edges are met at fractions that round to the same number. */
static bool is_earlier(const bp_leg_hit *a, const bp_leg_hit *b) {
    if (a->fraction != b->fraction) {
        return a->fraction < b->fraction;
    }
    if (a->is_corner != b->is_corner) {
        return b->is_corner;
    }
    if (a->side != b->side) {
        return a->side < b->side;
    }
    if (a->edge != b->edge) {
        return a->edge > b->edge;
    }
    return a->with.index < b->with.index;
}

static bool stops_mover(const bp_move_query *self, const bp_leg_hit *met) {
    if (bp_is_solid(&met->with)) {
        return met->side != BP_NO_SIDE;
    }
    return met->with.response == BP_ONE_WAY && met->side == self->up;
}

static void keep_first_stop(bp_move_query *self, const bp_obstacle *other) {
    /* A solid that moved may be part of what carries the mover. If not, it pushes afterwards. */
    if (bp_is_solid(other) && bp_has_moved(self, other)) {
        return;
    }
    bp_leg_hit met;
    if (!find_leg_hit(self, other, &met)) {
        return;
    }
    if (!stops_mover(self, &met)) {
        if (other->response != BP_ONE_WAY) {
            self->may_cross = true;
        }
        return;
    }
    if (self->stop.side == BP_NO_SIDE || is_earlier(&met, &self->stop)) {
        self->stop = met;
        self->walk.limit = met.fraction;
    }
}

/* Where the mover is at a hit. Along the side that it meets, it goes slightly less far than the
 * fraction says, so that no rounding error takes it into another box. */
static bp_vector place_of(const bp_move_query *self, const bp_leg_hit *met) {
    const double slightly_less = 1 - 4 * DBL_EPSILON;
    bp_vector at = self->position;
    for (int axis = BP_X; axis <= BP_Y; axis++) {
        if (met->side != BP_NO_SIDE && axis == bp_side_axis(met->side)) {
            at.on[axis] = bp_resting_place(self, &met->with.box, met->side, self->position);
        } else {
            const double moved = bp_leg_on(self, axis) * met->fraction * slightly_less;
            at.on[axis] = (float)((double)at.on[axis] + moved);
        }
    }
    return at;
}

static bp_point normal_of(int side) {
    if (side == BP_NO_SIDE) {
        return (bp_point){0, 0};
    }
    const float sign = (float)bp_side_sign(side);
    if (bp_side_axis(side) == BP_X) {
        return (bp_point){sign, 0};
    }
    return (bp_point){0, sign};
}

static bool is_listed_before(const bp_cast_hit *a, const bp_cast_hit *b) {
    if (a->fraction != b->fraction) {
        return a->fraction < b->fraction;
    }
    return a->index < b->index;
}

/* Converts a fraction of the current leg to a fraction of the whole move. */
static double fraction_of_move(const bp_move_query *self, double of_leg) {
    return self->done + (1 - self->done) * of_leg;
}

/* Inserts a hit in order among those from `first` on. If the array is full, the last is dropped. */
static void add_hit(bp_move_query *self, const bp_leg_hit *met, size_t first) {
    BP_ASSERT(first <= self->found && self->found <= self->wanted);
    const bp_cast_hit hit = {.index = met->with.index,
                             .fraction = (float)fraction_of_move(self, met->fraction),
                             .normal = normal_of(met->side),
                             .box = bp_mover_box(self, place_of(self, met))};
    size_t at = self->found;
    while (at > first && !is_listed_before(&self->hits[at - 1], &hit)) {
        if (at < self->wanted) {
            self->hits[at] = self->hits[at - 1];
        }
        at--;
    }
    if (at < self->wanted) {
        self->hits[at] = hit;
    }
    if (self->found < self->wanted) {
        self->found++;
    }
}

static bool is_listed(const bp_move_query *self, uint32_t index) {
    for (size_t i = 0; i < self->found; i++) {
        if (self->hits[i].index == index) {
            return true;
        }
    }
    return false;
}

/* Lists an obstacle that the leg starts in, or enters before it is stopped. */
static void add_crossing(bp_move_query *self, const bp_obstacle *other) {
    if (other->response == BP_ONE_WAY) {
        return;
    }
    bp_leg_hit met;
    if (!find_leg_hit(self, other, &met)) {
        return;
    }
    const bool is_reached = met.side == BP_NO_SIDE || self->stop.side == BP_NO_SIDE ||
                            met.fraction < self->stop.fraction;
    if (is_reached && !is_listed(self, other->index)) {
        add_hit(self, &met, self->found_before_leg);
    }
}

/* Sets self->stop for the leg to the target, and lists what the leg crosses before that. */
static void examine_leg(bp_move_query *self) {
    self->stop = (bp_leg_hit){.fraction = 1, .side = BP_NO_SIDE};
    self->may_cross = false;
    bp_search_leg(self, 1, keep_first_stop);
    if (self->may_cross && self->found < self->wanted) {
        self->found_before_leg = self->found;
        bp_search_leg(self, self->stop.fraction, add_crossing);
    }
}

/* The mover may have been stopped only by the rounding of its edges, at a gap that is exactly its
 * size. If so, this adjusts `at` and the target so that it fits, and returns true. */
static bool fit_past_stop(bp_move_query *self, bp_vector *at) {
    const int along = bp_perpendicular(bp_side_axis(self->stop.side));
    /* Shrinking raises the mover's position, which would take it backwards on such a leg. */
    if (bp_leg_on(self, along) < 0) {
        return false;
    }
    if (!bp_shrink_mover(self, at, along, bp_max_on(&self->stop.with.box, along))) {
        return false;
    }
    self->target.on[along] = BP_MAX(self->target.on[along], at->on[along]);
    return true;
}

/* Each leg goes as far as the first stop, and the next one goes on along the side that was met. */
uint32_t bp_slide_mover(bp_move_query *self, bp_vector target) {
    const bp_leg_hit *stop = &self->stop;
    uint32_t sides = 0;
    self->target = target;
    for (int leg = 0; leg < MAX_LEGS; leg++) {
        examine_leg(self);
        if (stop->side == BP_NO_SIDE) {
            self->position = self->target;
            break;
        }
        BP_ASSERT(stop->fraction >= 0 && stop->fraction <= 1);
        bp_vector at = place_of(self, stop);
        if (!fit_past_stop(self, &at)) {
            add_hit(self, stop, self->found);
            sides |= 1U << bp_opposite_side(stop->side);
            if (stop->with.response == BP_STOP) {
                self->target = at;
            } else {
                const int axis = bp_side_axis(stop->side);
                self->target.on[axis] = at.on[axis];
            }
        }
        self->position = at;
        self->done = fraction_of_move(self, stop->fraction);
        if (bp_mover_is_at(self, self->target)) {
            break;
        }
    }
    return sides;
}
