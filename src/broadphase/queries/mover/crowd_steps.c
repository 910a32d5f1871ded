/* Moving a crowd: movers that stand on, block and push each other.
 *
 * A mover that is far from the others is left to bp_move_box. The rest take that function's three
 * steps together: all are carried, then all are pushed, and then all make their own moves. Each
 * step is a sweep in each of the four directions; see crowd_sweep.c. Movers are only ever taken in
 * order of position, so the order of the caller's array does not matter.
 *
 * A sweep costs a sort, and a few searches for each mover that goes its way. */
#include "crowd_state.h"

static int across_axis_of(const bp_crowd *crowd) {
    return bp_perpendicular(bp_side_axis(crowd->up));
}

/* Makes `goal` the member's own goal, if it lies in the sweep's direction and the member is not
 * crushed. Returns whether the goal was set. */
static bool set_own_goal(bp_member *member, int side, float goal) {
    if (member->is_crushed || !bp_is_beyond(side, goal, member->own_goal)) {
        return false;
    }
    member->own_goal = goal;
    return true;
}

static bool has_riders(const bp_crowd *crowd) {
    for (size_t i = 0; i < crowd->count; i++) {
        if (crowd->members[i].support) {
            return true;
        }
    }
    return false;
}

static void carry_riders(bp_crowd *crowd, int side) {
    if (side != crowd->up && has_riders(crowd)) {
        bp_sweep_carrying(crowd, side);
    }
}

/* Returns whether the level carries any member that way. */
static bool start_carrying_sweep(bp_crowd *crowd, int side) {
    bool is_any_carried = false;
    bp_start_sweep(crowd, side);
    for (size_t i = 0; i < crowd->count; i++) {
        bp_member *member = &crowd->members[i];
        if (member->is_carried) {
            const float goal = member->carried_to.on[bp_side_axis(side)];
            is_any_carried |= set_own_goal(member, side, goal);
        }
    }
    return is_any_carried;
}

static void carry_towards(bp_crowd *crowd, int side) {
    if (!start_carrying_sweep(crowd, side)) {
        return;
    }
    if (side == crowd->up) {
        bp_sweep_pushing(crowd, side);
        return;
    }
    bp_plan_carrying(crowd, side);
    const bool is_any_raised = bp_raise_for_ledges(crowd, side);
    if (is_any_raised) {
        start_carrying_sweep(crowd, side);
        bp_plan_carrying(crowd, side);
    }
    bp_finish_carrying(crowd, side);
    if (is_any_raised) {
        bp_lower_after_ledges(crowd);
    }
}

static bool must_leave_solid(const bp_member *member) {
    return member->is_in_solid && !member->is_crushed;
}

static void find_ways_out(bp_crowd *crowd) {
    for (size_t i = 0; i < crowd->count; i++) {
        if (must_leave_solid(&crowd->members[i])) {
            bp_find_way_out(&crowd->members[i]);
        }
    }
}

/* After a sweep, finds a new way out for each member that has not ended level with its old
 * `way_out` on the sweep's axis. The other members keep their ways out, because a new search from
 * halfway could move them farther than is allowed. */
static void renew_ways_out(bp_crowd *crowd, int axis) {
    for (size_t i = 0; i < crowd->count; i++) {
        bp_member *member = &crowd->members[i];
        if (!must_leave_solid(member)) {
            continue;
        }
        if (member->query.position.on[axis] == member->way_out.on[axis]) {
            member->is_in_solid = !bp_mover_is_at(&member->query, member->way_out);
        } else {
            bp_find_way_out(member);
        }
    }
}

static void push_towards(bp_crowd *crowd, int side) {
    bool is_any_pushed = false;
    bp_start_sweep(crowd, side);
    for (size_t i = 0; i < crowd->count; i++) {
        bp_member *member = &crowd->members[i];
        if (must_leave_solid(member)) {
            const float goal = member->way_out.on[bp_side_axis(side)];
            is_any_pushed |= set_own_goal(member, side, goal);
        }
    }
    if (!is_any_pushed) {
        return;
    }
    bp_sweep_pushing(crowd, side);
    bp_crush_squeezed(crowd, side);
    carry_riders(crowd, side);
    renew_ways_out(crowd, bp_side_axis(side));
}

/* A mover that the sweeps have moved on both axes may have a new way out, in a direction that has
 * had its sweep. */
static void push_out_the_rest(bp_crowd *crowd) {
    for (size_t i = 0; i < crowd->count; i++) {
        bp_member *member = crowd->lowest_first[i];
        if (must_leave_solid(member)) {
            member->is_crushed = !bp_push_member_out(member);
        }
    }
}

/* Returns whether any member's own move goes that way. */
static bool start_own_sweep(bp_crowd *crowd, int side) {
    const int axis = bp_side_axis(side);
    bool is_any_moving = false;
    bp_start_sweep(crowd, side);
    for (size_t i = 0; i < crowd->count; i++) {
        bp_member *member = &crowd->members[i];
        const bp_move_query *query = &member->query;
        const double goal = (double)query->position.on[axis] + (double)query->move.on[axis];
        is_any_moving |= set_own_goal(member, side, bp_to_float(goal));
    }
    return is_any_moving;
}

static void move_towards(bp_crowd *crowd, int side) {
    if (!start_own_sweep(crowd, side)) {
        return;
    }
    bp_plan_pushing(crowd, side);
    const bool is_any_raised = bp_raise_for_ledges(crowd, side);
    if (is_any_raised) {
        start_own_sweep(crowd, side);
        bp_plan_pushing(crowd, side);
    }
    bp_finish_pushing(crowd, side);
    carry_riders(crowd, side);
    if (is_any_raised) {
        bp_lower_after_ledges(crowd);
    }
}

void bp_run_crowd_steps(bp_crowd *crowd) {
    const int up = crowd->up;
    const int down = bp_opposite_side(up);
    const int left = bp_min_side(across_axis_of(crowd));
    const int right = bp_max_side(across_axis_of(crowd));

    bp_sort_members(crowd, up, crowd->lowest_first);
    for (size_t i = 0; i < crowd->count; i++) {
        bp_move_member_if_alone(crowd->lowest_first[i]);
    }
    for (size_t i = 0; i < crowd->count; i++) {
        if (!crowd->members[i].is_alone) {
            bp_find_carrier(&crowd->members[i]);
        }
    }

    /* Rising first and sinking last keeps a rider clear of the ground beside its platform. */
    const int platform_order[BP_SIDE_COUNT] = {up, left, right, down};
    for (int i = 0; i < BP_SIDE_COUNT; i++) {
        carry_towards(crowd, platform_order[i]);
    }

    for (size_t i = 0; i < crowd->count; i++) {
        bp_member *member = &crowd->members[i];
        member->after_carrying = member->query.position;
        member->found_after_carrying = member->query.found;
    }

    crowd->step = BP_STEP_PUSH;
    find_ways_out(crowd);
    for (int i = 0; i < BP_SIDE_COUNT; i++) {
        push_towards(crowd, platform_order[i]);
    }
    push_out_the_rest(crowd);
    for (size_t i = 0; i < crowd->count; i++) {
        bp_correct_carried_hits(&crowd->members[i]);
    }

    crowd->step = BP_STEP_OWN;
    bp_clear_links(crowd);
    for (size_t i = 0; i < crowd->count; i++) {
        bp_start_own_move(&crowd->members[i]);
    }
    const int own_order[BP_SIDE_COUNT] = {left, right, up, down};
    for (int i = 0; i < BP_SIDE_COUNT; i++) {
        move_towards(crowd, own_order[i]);
    }

    bp_clear_links(crowd);
    for (size_t i = 0; i < crowd->count; i++) {
        bp_find_member_ground(&crowd->members[i]);
    }
}
