/* A solid that has moved does not stop the carrying of a member, but pushes the member back
 * afterwards. The member never was beyond that solid, so what it met there is not among its hits.
 */
#include "crowd_state.h"

/* Where the carrying really ended: the member's position, limited to the way that it was carried.
 */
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

/* A solid mover that stopped the member was on the near side of the solid too. */
static bool is_solid_mover(bp_member *member, uint32_t index) {
    bp_crowd *crowd = member->crowd;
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
        const bool is_beyond = i < member->found_after_carrying && is_hit_beyond(member, &hit, end);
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
    bp_vector corner = end;
    if (bp_is_beyond(query->up, end.on[up_axis], query->start.on[up_axis])) {
        corner.on[bp_perpendicular(up_axis)] = query->start.on[bp_perpendicular(up_axis)];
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
    if (member->query.found < found) {
        list_triggers_on_path(member, end);
    }
}
