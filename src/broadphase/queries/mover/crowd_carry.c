/* The sweep in which the level carries movers, and movers carry those that stand on them. */
#include "crowd_sweep.h"

/* Whether the member stood on its support when the sweep started. */
static bool is_riding(const bp_member *member) {
    if (!member->support) {
        return false;
    }
    const int up = member->crowd->up;
    const int across_axis = bp_perpendicular(bp_side_axis(up));
    const bp_box box = bp_mover_box(&member->support->query, member->support->from);
    const bool is_level_with_top = bp_mover_gap(&member->query, &box, up, member->from) == 0;
    return is_level_with_top && bp_member_overlaps_on(member, member->from, &box, across_axis);
}

/* A rider follows a pushed support by the support's travel in this sweep, or by its travel in the
 * whole frame, whichever ends nearer. So a solid that pushes them both moves the rider only once,
 * and a support that is carried and then pushed back does not take its rider back too far. */
static float goal_on_pushed_support(const bp_member *member, int side) {
    const int axis = bp_side_axis(side);
    const bp_member *support = member->support;
    const double in_sweep = (double)support->limit - (double)support->from.on[axis];
    const double in_frame = (double)support->limit - (double)support->query.start.on[axis];
    const float goal_by_sweep = bp_to_float((double)member->from.on[axis] + in_sweep);
    const float goal_by_frame = bp_to_float((double)member->query.start.on[axis] + in_frame);
    return bp_nearer(side, goal_by_sweep, goal_by_frame);
}

/* Where the member is carried if its support goes to its limit. */
static float carried_goal(const bp_member *member, int side) {
    const float here = bp_coordinate_of(member, side);
    if (!is_riding(member)) {
        return member->crowd->step == BP_STEP_CARRY ? member->own_goal : here;
    }
    const bp_member *support = member->support;
    const int up = member->crowd->up;
    if (side == bp_opposite_side(up)) {
        return bp_farther(side, here, bp_place_against(member, support, support->limit, up));
    }
    if (member->crowd->step == BP_STEP_PUSH) {
        return bp_farther(side, here, goal_on_pushed_support(member, side));
    }
    /* A rider that has been pushed beyond its own goal has gone part of the way already. */
    const float unpushed = bp_nearer(side, here, member->own_goal);
    const double travel = (double)support->limit - (double)support->from.on[bp_side_axis(side)];
    return bp_farther(side, here, bp_to_float((double)unpushed + travel));
}

/* Shortens each rider's goal to match its support's limit. Returns whether any limit changed. */
static bool pass_limits_up(bp_crowd *crowd, int side) {
    bool has_changed = false;
    for (size_t i = 0; i < crowd->count; i++) {
        bp_member *member = crowd->lowest_first[i];
        member->goal = carried_goal(member, side);
        if (bp_is_beyond(side, member->limit, member->goal)) {
            member->limit = member->goal;
            has_changed = true;
        }
    }
    return has_changed;
}

void bp_plan_carrying(bp_crowd *crowd, int side) {
    bp_clear_links(crowd);
    bp_sort_members(crowd, side, crowd->rear_first);
    for (size_t i = 0; i < crowd->count; i++) {
        bp_member *member = crowd->lowest_first[i];
        member->goal = carried_goal(member, side);
        bp_look_ahead(member, side);
    }
    /* A rider goes only as far as its support, which may be blocked by the rider of another
     * support, and so on. Each round settles at least one more member of such a chain. */
    for (size_t round = 0; round < crowd->count; round++) {
        bp_pass_limits_back(crowd, side);
        if (!pass_limits_up(crowd, side)) {
            break;
        }
    }
}

void bp_finish_carrying(bp_crowd *crowd, int side) {
    for (size_t i = crowd->count; i-- > 0;) {
        bp_member *member = crowd->rear_first[i];
        if (bp_is_short_of(member, side, member->goal) && !bp_is_held(member, side)) {
            bp_slide_to_goal(member, side);
        }
    }
}

void bp_sweep_carrying(bp_crowd *crowd, int side) {
    bp_plan_carrying(crowd, side);
    bp_finish_carrying(crowd, side);
}
