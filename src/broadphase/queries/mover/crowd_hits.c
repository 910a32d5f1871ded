/* Correcting the hits of a member that was carried too far. The carrying step ignores solids that
 * have moved, so it may take a member into one, and the pushing step then moves the member back.
 * The hits from the part of the path that was taken back are removed here. */
#include "crowd_state.h"

/* Where the carrying really ended: the position, clamped to the path of the carrying. */
static bp_vector end_of_carrying(const bp_member *member) {
    bp_vector end;
    for (int axis = BP_X; axis <= BP_Y; axis++) {
        const float start = member->query.start.on[axis];
        const float carried = member->after_carrying.on[axis];
        const float low = BP_MIN(start, carried);
        const float high = BP_MAX(start, carried);
        end.on[axis] = BP_MAX(low, BP_MIN(high, member->query.position.on[axis]));
    }
    return end;
}

static bool is_hit_beyond(const bp_member *member, const bp_cast_hit *hit, bp_vector end) {
    const bp_vector normal = {{hit->normal.x, hit->normal.y}};
    for (int axis = BP_X; axis <= BP_Y; axis++) {
        const float carried = member->after_carrying.on[axis];
        if (carried == end.on[axis]) {
            continue;
        }
        const int side = carried > end.on[axis] ? bp_max_side(axis) : bp_min_side(axis);
        const float place = bp_min_on(&hit->box, axis);
        const bool only_touches = place == end.on[axis] && normal.on[axis] != 0;
        if (only_touches || bp_is_beyond(side, place, end.on[axis])) {
            return true;
        }
    }
    return false;
}

/* Whether a hit is on another mover that blocks the member. Such a hit is always kept, because the
 * member met that mover before it was pushed back. */
static bool is_solid_mover(bp_member *member, uint32_t index) {
    bp_crowd *crowd = member->crowd;
    /* An index below first_index wraps round to a slot that is too large. */
    const uint32_t slot = index - crowd->first_index;
    if (slot >= crowd->count) {
        return false;
    }
    return bp_response_between(member, &crowd->members[slot]) != BP_CROSS;
}

static void remove_hits_beyond(bp_member *member, bp_vector end) {
    bp_move_query *query = &member->query;
    size_t kept = member->found_alone;
    for (size_t i = kept; i < query->found; i++) {
        const bp_cast_hit hit = query->hits[i];
        const bool is_from_carrying = i < member->found_after_carrying;
        const bool is_beyond = is_from_carrying && is_hit_beyond(member, &hit, end);
        if (!is_beyond || is_solid_mover(member, hit.index)) {
            query->hits[kept] = hit;
            kept++;
        }
    }
    query->found = kept;
}

/* Follows the shorter path in the order of the sweeps: up, sideways and then down. */
static void list_triggers_on_path(bp_member *member, bp_vector end) {
    bp_move_query *query = &member->query;
    const bp_vector pushed = query->position;
    const int up_axis = bp_side_axis(query->up);
    const int across_axis = bp_perpendicular(up_axis);
    bp_vector corner = end;
    if (bp_is_beyond(query->up, end.on[up_axis], query->start.on[up_axis])) {
        corner.on[across_axis] = query->start.on[across_axis];
    } else {
        corner.on[up_axis] = query->start.on[up_axis];
    }
    const bp_box region =
        bp_union(bp_region_around(query, query->start, 0), bp_region_around(query, pushed, 0));
    bp_gather_obstacles(member, region, BP_WITH_TRIGGERS);
    query->position = query->start;
    bp_shift_mover(query, corner);
    bp_shift_mover(query, end);
    query->position = pushed;
}

void bp_correct_carried_hits(bp_member *member) {
    if (member->found_after_carrying == member->found_alone) {
        return;
    }
    const bp_vector end = end_of_carrying(member);
    const size_t found = member->query.found;
    remove_hits_beyond(member, end);
    if (member->query.found == found) {
        return;
    }
    if (found == member->query.wanted) {
        member->crowd->needs_more_hits = true;
    }
    list_triggers_on_path(member, end);
}
