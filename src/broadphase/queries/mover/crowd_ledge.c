/* A member's rider would stop the member from going up a ledge, as a ceiling does. So both are
 * raised before the sideways sweep, and lowered after it. A member that has not reached the ledge
 * ends at its old height. */
#include "crowd_sweep.h"

static bool will_go_up_ledge(const bp_member *member, int side) {
    const int up = member->crowd->up;
    const float end = bp_nearer(side, member->goal, member->limit);
    return bp_is_short_of(member, side, end) && bp_is_short_of(member, up, member->planned_height);
}

bool bp_raise_for_ledges(bp_crowd *crowd, int side) {
    if (bp_side_axis(side) == bp_side_axis(crowd->up)) {
        return false;
    }
    bool is_any_raised = false;
    for (size_t i = 0; i < crowd->count; i++) {
        bp_member *support = crowd->members[i].support;
        if (support && will_go_up_ledge(support, side)) {
            support->is_raised = true;
            is_any_raised = true;
        }
    }
    if (!is_any_raised) {
        return false;
    }
    bp_start_sweep(crowd, crowd->up);
    for (size_t i = 0; i < crowd->count; i++) {
        bp_member *member = &crowd->members[i];
        if (member->is_raised) {
            member->old_height = bp_coordinate_of(member, crowd->up);
            member->own_goal = member->planned_height;
        }
    }
    crowd->is_stepping = true;
    bp_sweep_pushing(crowd, crowd->up);
    crowd->is_stepping = false;
    return true;
}

void bp_lower_after_ledges(bp_crowd *crowd) {
    const int down = bp_opposite_side(crowd->up);
    bp_start_sweep(crowd, down);
    for (size_t i = 0; i < crowd->count; i++) {
        bp_member *member = &crowd->members[i];
        if (member->is_raised) {
            member->own_goal = bp_farther(down, member->own_goal, member->old_height);
            member->is_raised = false;
        }
    }
    crowd->is_stepping = true;
    bp_sweep_pushing(crowd, down);
    bp_sweep_carrying(crowd, down);
    crowd->is_stepping = false;
}
