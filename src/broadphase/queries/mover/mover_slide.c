/* Sliding the mover along the solids that it meets. A leg is one straight part of the move. */
#include "mover_leg.h"

/* A move has at most two legs unless it enters narrow gaps or climbs stairs. MAX_LEGS bounds the
 * work in those cases. */
enum { MAX_LEGS = 32 };

/* After the mover gets round a corner it goes straight ahead, so that it cannot meet that corner
 * again. The rest of its move on the other axis waits until then. */
typedef struct postponed_move {
    int axis;
    double distance;
} postponed_move;

/* Whether fit_past_stop would find that the mover overlaps the box only by rounding. */
static bool is_only_rounding(const bp_move_query *self, const bp_leg_hit *hit) {
    const int along = bp_perpendicular(bp_side_axis(hit->side)); /* along that side */
    const float end = bp_max_on(&hit->obstacle.box, along);
    if (end + self->extent.on[along] > bp_mover_max_edge(self, along, self->target.on[along])) {
        return false;
    }
    bp_vector position = bp_place_of_hit(self, hit);
    return bp_shrink_mover(self, &position, along, end);
}

/* Orders two hits by fraction, and then breaks ties. A side comes before a corner, because the
 * corner may be only a seam between the tiles of that side. Edges are compared because, from very
 * far away, different edges are met at fractions that round to the same number. Among boxes that
 * are level with each other, the index must not decide where the mover ends. So BP_STOP comes
 * first, and then a box that it overlaps only by rounding. */
static bool is_earlier(const bp_move_query *self, const bp_leg_hit *a, const bp_leg_hit *b) {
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
    if ((a->obstacle.response == BP_STOP) != (b->obstacle.response == BP_STOP)) {
        return a->obstacle.response == BP_STOP;
    }
    const bool a_is_only_rounding = is_only_rounding(self, a);
    if (a_is_only_rounding != is_only_rounding(self, b)) {
        return a_is_only_rounding;
    }
    return a->obstacle.index < b->obstacle.index;
}

static bool stops_mover(const bp_move_query *self, const bp_leg_hit *leg_hit) {
    if (bp_is_solid(&leg_hit->obstacle)) {
        return leg_hit->side != BP_NO_SIDE;
    }
    return leg_hit->obstacle.response == BP_ONE_WAY && leg_hit->side == self->up;
}

static void keep_first_stop(bp_move_query *self, const bp_obstacle *other) {
    /* While the ground carries the mover, a solid that moved is skipped: it may be part of the same
     * platform. If it is not, it pushes the mover afterwards. */
    if (bp_is_solid(other) && bp_has_moved(self, other)) {
        return;
    }
    bp_leg_hit leg_hit;
    if (!bp_find_leg_hit(self, other, &leg_hit)) {
        return;
    }
    if (!stops_mover(self, &leg_hit)) {
        if (other->response != BP_ONE_WAY) {
            self->may_cross = true;
        }
        return;
    }
    if (self->stop.side == BP_NO_SIDE || is_earlier(self, &leg_hit, &self->stop)) {
        self->stop = leg_hit;
        self->walk.limit = leg_hit.fraction;
    }
}

static void find_stop(bp_move_query *self) {
    self->stop = BP_NO_STOP;
    self->may_cross = false;
    bp_search_leg(self, /*limit=*/1, keep_first_stop);
}

bp_leg_hit bp_probe_leg(bp_move_query *self, bp_vector from, bp_vector to) {
    const bp_vector position = self->position;
    const bp_vector target = self->target;
    const bp_leg_hit stop = self->stop;
    self->position = from;
    self->target = to;
    find_stop(self);
    const bp_leg_hit found = self->stop;
    self->position = position;
    self->target = target;
    self->stop = stop;
    return found;
}

/* The mover may have been stopped only by the rounding of its edges, at a gap that is exactly its
 * size. If so, this adjusts `position` and the target so that it fits, and returns true. */
static bool fit_past_stop(bp_move_query *self, bp_vector *position) {
    const int along = bp_perpendicular(bp_side_axis(self->stop.side)); /* along that side */
    /* bp_shrink_mover increases the mover's coordinate. If the leg goes towards lower coordinates,
     * that would move it backwards. */
    if (bp_leg_on(self, along) < 0) {
        return false;
    }
    if (!bp_shrink_mover(self, position, along, bp_max_on(&self->stop.obstacle.box, along))) {
        return false;
    }
    self->target.on[along] = BP_MAX(self->target.on[along], position->on[along]);
    return true;
}

/* Moves the mover up a ledge or round a corner that has stopped it, if it may. */
static bool go_round_stop(bp_move_query *self, postponed_move *postponed) {
    const int axis = bp_side_axis(self->stop.side);
    /* Without a nudge there is no way round a floor or a ceiling. */
    if (axis == bp_side_axis(self->up) && self->request.max_nudge == 0) {
        return false;
    }
    const int along = bp_perpendicular(axis);
    const double remaining = bp_leg_on(self, along) + postponed->distance;
    bp_vector place;
    if (!bp_find_way_round(self, remaining, &place)) {
        return false;
    }
    /* If the step aside is in the direction of the remaining move, its length is taken off that
     * move. */
    const double aside = (double)place.on[along] - (double)self->position.on[along];
    *postponed = (postponed_move){.axis = along, .distance = remaining};
    const bool is_with_move = aside * remaining > 0;
    if (is_with_move) {
        const bool is_any_left = bp_magnitude(aside) < bp_magnitude(remaining);
        postponed->distance = is_any_left ? remaining - aside : 0;
    }
    const float ahead = self->target.on[axis];
    bp_shift_mover(self, place);
    self->target.on[axis] = ahead;
    return true;
}

/* Takes the mover to self->stop, and aims its next leg. Returns the bit for bp_moved.sides, or 0 if
 * the mover gets past. */
static uint32_t meet_stop(bp_move_query *self, postponed_move *postponed) {
    const bp_leg_hit *stop = &self->stop;
    BP_ASSERT(stop->fraction >= 0 && stop->fraction <= 1);
    bp_vector position = bp_place_of_hit(self, stop);
    const bool fits = fit_past_stop(self, &position);
    self->position = position;
    self->fraction_done = bp_fraction_of_move(self, stop->fraction);
    if (fits) {
        return 0;
    }
    if (stop->obstacle.response == BP_STOP) {
        self->target = position;
        postponed->distance = 0;
    } else if (go_round_stop(self, postponed)) {
        return 0;
    } else {
        const int axis = bp_side_axis(stop->side);
        self->target.on[axis] = position.on[axis];
    }
    if (self->found < self->wanted) {
        bp_list_stop(self);
    }
    return bp_side_bit(bp_opposite_side(stop->side));
}

/* Each leg goes as far as the first stop, and the next one goes on along the side that was met. */
uint32_t bp_slide_mover(bp_move_query *self, bp_vector target) {
    uint32_t sides = 0;
    postponed_move postponed = {0};
    self->target = target;
    for (int leg = 0; leg < MAX_LEGS; leg++) {
        find_stop(self);
        if (self->may_cross && self->found < self->wanted) {
            bp_list_crossings(self);
        }
        if (self->stop.side == BP_NO_SIDE) {
            self->position = self->target;
        } else {
            sides |= meet_stop(self, &postponed);
        }
        if (bp_mover_is_at(self, self->target)) {
            if (postponed.distance == 0) {
                break;
            }
            float *end = &self->target.on[postponed.axis];
            *end = bp_to_float((double)*end + postponed.distance);
            postponed.distance = 0;
        }
    }
    return sides;
}
