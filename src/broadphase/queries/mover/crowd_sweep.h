/* What the sweeps that push and the sweeps that carry share. See crowd_sweep.c. */
#ifndef BP_CROWD_SWEEP_H
#define BP_CROWD_SWEEP_H

#include "crowd_state.h"

/* Of two coordinates, the one that is farther in the direction that `side` faces. */
static inline float bp_farther(int side, float a, float b) {
    return bp_is_beyond(side, b, a) ? b : a;
}

static inline float bp_nearer(int side, float a, float b) {
    return bp_is_beyond(side, a, b) ? b : a;
}

static inline float bp_coordinate_of(const bp_member *member, int side) {
    return member->query.position.on[bp_side_axis(side)];
}

static inline bool bp_is_short_of(const bp_member *member, int side, float coordinate) {
    return bp_is_beyond(side, coordinate, bp_coordinate_of(member, side));
}

/* Where `member` rests against a side of `other`, when `other` is at `coordinate` on that axis. */
static inline float bp_place_against(const bp_member *member, const bp_member *other,
                                     float coordinate, int side) {
    const bp_vector position = bp_member_at(other, bp_side_axis(side), coordinate);
    const bp_box box = bp_mover_box(&other->query, position);
    const float place = bp_resting_place(&member->query, &box, side, member->query.position);
    return BP_MAX(place, -FLT_MAX); /* subtracting the member's extent may have overflowed */
}

/* Whether the member, at `position`, overlaps a box on one axis. */
static inline bool bp_member_overlaps_on(const bp_member *member, bp_vector position,
                                         const bp_box *box, int axis) {
    return bp_mover_gap(&member->query, box, bp_min_side(axis), position) < 0 &&
           bp_mover_gap(&member->query, box, bp_max_side(axis), position) < 0;
}

static inline const bp_link *bp_link_of(const bp_member *member, size_t i) {
    const bp_link *links = member->crowd->link_buffer.data;
    return &links[member->first_link + i];
}

/* Whether the member cannot be moved towards `side`: it is crushed, or a solid is pushing it the
 * other way. */
bool bp_is_held(const bp_member *member, int side);

/* Sets the member's limit to as much of its goal as the level allows, and links it to the movers
 * that are in the way. */
void bp_look_ahead(bp_member *member, int side);

/* Shortens each limit to what the movers ahead leave free. */
void bp_pass_limits_back(bp_crowd *crowd, int side);

/* Slides the member towards its goal. In BP_STEP_OWN, it also notes what stopped the member's own
 * move. */
void bp_slide_to_goal(bp_member *member, int side);

#endif
