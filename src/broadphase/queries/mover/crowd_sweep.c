/* A sweep moves a crowd in one direction. In one direction, "is in the way of" has no cycles: a
 * mover is only ever blocked by those ahead of it. So pushes are passed on from the rear, limits
 * are passed back from the front, and then the movers go, front first.
 *
 * The passes only plan. Each mover then makes a real slide among the level and the other movers, so
 * no flaw in a plan can leave one inside anything. */
#include "crowd_sweep.h"

void bp_start_sweep(bp_crowd *crowd, int side) {
    for (size_t i = 0; i < crowd->count; i++) {
        bp_member *member = &crowd->members[i];
        member->from = member->query.position;
        member->own_goal = bp_coordinate_of(member, side);
    }
}

static void add_link(bp_member *member, bp_link link) {
    bp_crowd *crowd = member->crowd;
    const size_t count = crowd->link_count;
    bp_link *links = bp_grow(&crowd->memory, &crowd->link_buffer, count, count + 1, sizeof link);
    if (!links) {
        bp_note_crowd_status(crowd, BP_ERROR_MEMORY);
        return;
    }
    links[count] = link;
    crowd->link_count++;
    member->link_count++;
}

void bp_clear_links(bp_crowd *crowd) {
    crowd->link_count = 0;
    for (size_t i = 0; i < crowd->count; i++) {
        crowd->members[i].link_count = 0;
    }
}

/* Whether one of crowd->neighbours keeps the member from rising to a coordinate. */
static bool is_under_a_neighbour(const bp_member *member, float raised) {
    const bp_crowd *crowd = member->crowd;
    const bp_box box = bp_member_box(member);
    const bp_box raised_box =
        bp_mover_box(&member->query, bp_member_at(member, bp_side_axis(crowd->up), raised));
    for (size_t i = 0; i < crowd->neighbour_count; i++) {
        const bp_box other = bp_member_box(crowd->neighbours[i]);
        if (bp_overlap_strictly(&raised_box, &other) && !bp_overlap_strictly(&box, &other)) {
            return true;
        }
    }
    return false;
}

/* Whether the member would meet a box if it went towards `side` through `position`. A box whose top
 * is above the member's feet only by rounding is not met, if the member has room to rise over it.
 */
static bool is_in_line(const bp_member *member, int side, bp_vector position, const bp_box *box) {
    const bp_move_query *query = &member->query;
    const int along = bp_perpendicular(bp_side_axis(side)); /* along that side */
    const bool is_sideways = along == bp_side_axis(query->up);
    const double ledge_height = -bp_mover_gap(query, box, query->up, position);
    if (is_sideways && ledge_height > 0 && ledge_height <= bp_level_error(query, along)) {
        bp_vector raised = position;
        raised.on[along] = bp_resting_place(query, box, query->up, position);
        if (is_under_a_neighbour(member, raised.on[along])) {
            return true;
        }
        const bp_vector reached = bp_try_slide(member, position, raised);
        return reached.on[along] != raised.on[along];
    }
    return bp_member_overlaps_on(member, position, box, along);
}

/* Links the member to the solid movers that it would enter on its way to `end`. A step or a nudge
 * may have put `end` to one side, and then it is the movers on that line that count. */
static void link_movers_ahead(bp_member *member, int side, bp_vector end) {
    bp_crowd *crowd = member->crowd;
    const bp_move_query *query = &member->query;
    const int near_side = bp_opposite_side(side);
    member->first_link = crowd->link_count;
    bp_find_neighbours(member, bp_union(bp_member_box(member), bp_mover_box(query, end)));
    for (size_t i = 0; i < crowd->neighbour_count; i++) {
        bp_member *other = crowd->neighbours[i];
        const bp_box box = bp_member_box(other);
        const bool is_ahead = bp_mover_gap(query, &box, near_side, query->position) >= 0;
        const bool is_reached = bp_mover_gap(query, &box, near_side, end) < 0;
        if (!is_ahead || !is_reached || !is_in_line(member, side, end, &box)) {
            continue;
        }
        const bp_response response = bp_response_between(member, other);
        if (response != BP_CROSS && response != BP_IGNORE) {
            const bool is_lifting = crowd->is_stepping && side == crowd->up;
            const bool is_pushable =
                crowd->step != BP_STEP_OWN || response == BP_PUSH || is_lifting;
            add_link(member, (bp_link){.ahead = other, .is_pushable = is_pushable});
        }
    }
}

bool bp_is_held(const bp_member *member, int side) {
    const float way_out = member->way_out.on[bp_side_axis(side)];
    const bool is_pushed_out = member->crowd->step == BP_STEP_PUSH && member->is_in_solid;
    const bool is_pushed_back =
        is_pushed_out && bp_is_beyond(side, bp_coordinate_of(member, side), way_out);
    return member->is_crushed || is_pushed_back;
}

/* A member that walks on the level makes its fall along with its walk, as in bp_move_box, so that
 * it can drop into a hole on the way. */
static bool falls_as_it_walks(const bp_member *member, int side) {
    const bp_crowd *crowd = member->crowd;
    const int up_axis = bp_side_axis(crowd->up);
    const bool is_falling = bp_side_sign(crowd->up) * (double)member->query.move.on[up_axis] < 0;
    const bool is_walking = crowd->step == BP_STEP_OWN && bp_side_axis(side) != up_axis;
    const bool is_on_level = member->is_carried && !member->is_raised;
    const bool may_be_nudged = member->query.request.max_nudge > 0;
    return is_walking && is_on_level && is_falling && may_be_nudged;
}

static bp_vector target_of(const bp_member *member, int side) {
    bp_vector target = member->query.position;
    if (falls_as_it_walks(member, side)) {
        target = bp_end_of_move(&member->query);
    }
    target.on[bp_side_axis(side)] = member->goal;
    return target;
}

void bp_look_ahead(bp_member *member, int side) {
    const int axis = bp_side_axis(side);
    member->limit = bp_coordinate_of(member, side);
    member->planned_height = bp_coordinate_of(member, member->crowd->up);
    if (!bp_is_short_of(member, side, member->goal) || bp_is_held(member, side)) {
        return;
    }
    bp_vector end = member->query.position;
    if (member->crowd->step == BP_STEP_PUSH) {
        /* The way out of a solid is known to be free. */
        end.on[axis] = bp_farther(side, end.on[axis], member->own_goal);
    }
    if (end.on[axis] != member->goal) {
        end = bp_try_slide(member, end, target_of(member, side));
    }
    member->limit = end.on[axis];
    member->planned_height = end.on[bp_side_axis(member->crowd->up)];
    link_movers_ahead(member, side, end);
}

void bp_pass_limits_back(bp_crowd *crowd, int side) {
    for (size_t i = crowd->count; i-- > 0;) {
        bp_member *member = crowd->rear_first[i];
        for (size_t k = 0; k < member->link_count; k++) {
            const bp_member *ahead = bp_link_of(member, k)->ahead;
            const int axis = bp_side_axis(side);
            const bp_box box = bp_mover_box(&ahead->query, bp_member_at(ahead, axis, ahead->limit));
            const bp_vector at_limit = bp_member_at(member, axis, member->limit);
            const float place =
                bp_resting_place(&member->query, &box, bp_opposite_side(side), at_limit);
            member->limit = bp_nearer(side, member->limit, place);
        }
    }
}

void bp_slide_to_goal(bp_member *member, int side) {
    bp_move_query *query = &member->query;
    const int axis = bp_side_axis(side);
    const bool falls = falls_as_it_walks(member, side);
    if (member->crowd->is_stepping) {
        /* The member only touches what limits it, which is then not among its hits. */
        member->goal = bp_nearer(side, member->goal, member->limit);
    }
    uint32_t sides = bp_slide_member(member, target_of(member, side), BP_WITH_ALL);
    if (member->crowd->step != BP_STEP_OWN || member->crowd->is_stepping) {
        return;
    }
    if (!bp_is_short_of(member, side, member->own_goal)) {
        /* The member has completed its own move, so whatever it met stopped only a push from
         * another mover. */
        sides &= ~bp_side_bit(side);
    }
    member->sides |= sides;
    if (falls) {
        query->move.on[bp_perpendicular(axis)] = 0;
    }
    const bool was_stopped = sides != 0 && query->stop.side != BP_NO_SIDE;
    if (was_stopped && query->stop.obstacle.response == BP_STOP) {
        query->move = (bp_vector){{0, 0}};
    }
}
