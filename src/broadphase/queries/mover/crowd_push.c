/* The sweep in which movers push those ahead of them, and the crushing of those with no room. */
#include "crowd_sweep.h"

/* Extends the goal of each mover that the member would push by going to `end`. */
static void pass_push_on(const bp_member *member, int side, float end) {
    for (size_t k = 0; k < member->link_count; k++) {
        const bp_link *link = bp_link_of(member, k);
        if (link->is_pushable) {
            const float place = bp_place_against(link->ahead, member, end, side);
            link->ahead->goal = bp_farther(side, link->ahead->goal, place);
        }
    }
}

/* The first pass finds how far every push would reach. A pusher that is then blocked by one mover
 * must not push another so far, so the pushes are worked out again within the limits. */
static void plan_pushes(bp_crowd *crowd, int side) {
    for (size_t i = 0; i < crowd->count; i++) {
        crowd->members[i].goal = crowd->members[i].own_goal;
    }
    for (size_t i = 0; i < crowd->count; i++) {
        bp_member *member = crowd->rear_first[i];
        bp_look_ahead(member, side);
        pass_push_on(member, side, member->limit);
    }
    bp_pass_limits_back(crowd, side);
    for (size_t i = 0; i < crowd->count; i++) {
        bp_member *member = &crowd->members[i];
        member->is_blocked = bp_is_beyond(side, member->goal, member->limit);
        member->goal = member->own_goal;
    }
    for (size_t i = 0; i < crowd->count; i++) {
        bp_member *member = crowd->rear_first[i];
        member->is_pushed = member->goal != member->own_goal;
        pass_push_on(member, side, bp_nearer(side, member->goal, member->limit));
    }
}

static void go_to_goal(bp_member *member, int side) {
    const int axis = bp_side_axis(side);
    const bp_crowd_step step = member->crowd->step;
    const bool has_own_goal = bp_is_short_of(member, side, member->own_goal);
    if (step == BP_STEP_PUSH && has_own_goal) {
        bp_take_way_out(member, bp_member_at(member, axis, member->own_goal));
        if (bp_is_short_of(member, side, member->own_goal)) {
            return;
        }
    }
    if (bp_is_short_of(member, side, member->goal)) {
        bp_slide_to_goal(member, side);
    }
}

void bp_plan_pushing(bp_crowd *crowd, int side) {
    bp_clear_links(crowd);
    bp_sort_members(crowd, side, crowd->rear_first);
    plan_pushes(crowd, side);
}

void bp_finish_pushing(bp_crowd *crowd, int side) {
    for (size_t i = crowd->count; i-- > 0;) {
        if (!bp_is_held(crowd->rear_first[i], side)) {
            go_to_goal(crowd->rear_first[i], side);
        }
    }
    for (size_t i = 0; i < crowd->count; i++) {
        crowd->members[i].is_pushed = false;
    }
}

void bp_sweep_pushing(bp_crowd *crowd, int side) {
    bp_plan_pushing(crowd, side);
    bp_finish_pushing(crowd, side);
}

/* ---- Crushing ---- */

static void crush_movers_ahead(const bp_member *member, int side) {
    for (size_t k = 0; k < member->link_count; k++) {
        bp_member *ahead = bp_link_of(member, k)->ahead;
        const bp_box box = bp_member_box(ahead);
        const double gap =
            bp_mover_gap(&member->query, &box, bp_opposite_side(side), member->query.position);
        /* Rounding may leave a gap between two movers that are pressed together. */
        const bool is_pressed = gap <= bp_level_error(&member->query, bp_side_axis(side));
        if (ahead->is_blocked && is_pressed) {
            ahead->is_crushed = true;
        }
    }
}

void bp_crush_squeezed(bp_crowd *crowd, int side) {
    for (size_t i = 0; i < crowd->count; i++) {
        bp_member *member = crowd->rear_first[i];
        /* A member that is short of its goal may still be freed by a nudge, or by another way out
         * of a solid that it started in. */
        const bool is_stuck = !member->is_crushed && bp_is_short_of(member, side, member->own_goal);
        if (is_stuck) {
            member->is_crushed = !bp_push_member_out(member);
        }
        if (member->is_crushed) {
            crush_movers_ahead(member, side);
        }
    }
}
