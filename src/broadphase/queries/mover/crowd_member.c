/* Moving one member of a crowd while the others keep still, with the parts of bp_move_box. */
#include "crowd_state.h"

/* What a member may touch on its way to `target`, with one step and one nudge. The last term
 * leaves room for the rounding that searches allow for. */
static bp_box region_of_slide(const bp_move_query *query, bp_vector target) {
    const double size = (double)BP_MAX(query->extent.on[BP_X], query->extent.on[BP_Y]);
    const double aside =
        (double)query->request.max_step + 2 * (double)query->request.max_nudge + size / 16;
    return bp_union(bp_region_around(query, query->position, aside),
                    bp_region_around(query, target, aside));
}

/* What may push a member, or block its way out. */
static bp_box region_of_push(const bp_move_query *query) {
    const double size = (double)BP_MAX(query->extent.on[BP_X], query->extent.on[BP_Y]);
    const double reach = (double)query->request.max_push + (double)query->request.max_nudge + size;
    return bp_union(bp_region_around(query, query->start, reach),
                    bp_region_around(query, query->position, reach));
}

/* Stairs or a long push can take a move out of the region whose obstacles were gathered. This then
 * enlarges the region, undoes the move and returns true, so that the caller makes it again. */
static bool undo_if_outside(bp_move_query *query, const bp_move_query *before, bp_box *region) {
    if (bp_contains(region, &query->searched_region)) {
        return false;
    }
    *region = query->searched_region;
    *query = *before;
    return true;
}

/* ---- A member that is far from the others ---- */

/* The highest that a mover which ends at `end` may have been, since its fall waits for stairs. */
static bp_vector highest_place(const bp_move_query *query, bp_vector end) {
    const int axis = bp_side_axis(query->up);
    const float before_fall = bp_to_float((double)end.on[axis] - (double)query->move.on[axis]);
    if (query->request.max_step > 0 && bp_is_beyond(query->up, before_fall, end.on[axis])) {
        end.on[axis] = before_fall;
    }
    return end;
}

static bool is_near_another(const bp_member *member, bp_vector end) {
    const bp_move_query *query = &member->query;
    const bp_mover *request = &query->request;
    const double reach =
        (double)request->max_push + (double)request->max_step + (double)request->max_nudge;
    const bp_box start = bp_region_around(query, query->position, reach);
    const bp_box top = bp_region_around(query, highest_place(query, end), reach);
    const bp_box path = bp_union(start, bp_region_around(query, end, reach));
    bp_find_neighbours(member, bp_union(path, top));
    return member->crowd->neighbour_count > 0;
}

void bp_move_member_if_alone(bp_member *member) {
    bp_crowd *crowd = member->crowd;
    bp_move_query *query = &member->query;
    if (is_near_another(member, bp_end_of_move(query))) {
        return;
    }
    if (crowd->status != BP_OK) {
        return;
    }
    bp_moved moved;
    size_t found;
    const bp_status status =
        bp_move_box(query->detector, &query->request, &moved, query->hits, query->wanted, &found);
    bp_note_crowd_status(crowd, status);
    const bp_vector end = {{moved.position.x, moved.position.y}};
    if (is_near_another(member, end)) {
        return;
    }
    /* The member has finished moving for this frame, unless another mover comes from afar and
     * pushes it. */
    query->start = end;
    query->position = end;
    query->move = (bp_vector){{0, 0}};
    query->found = found;
    query->is_own_move = true;
    member->is_alone = true;
    member->found_alone = found;
    member->ground = moved.ground;
    member->sides = moved.sides;
    member->is_crushed = moved.crushed != 0;
    bp_record_place(member);
}

/* ---- Grounds ---- */

/* Whether ground `a` is higher than `b`, or is as high and wider. */
static bool is_better_carrier(const bp_ground *a, const bp_ground *b) {
    if (a->height != b->height) {
        return a->height > b->height;
    }
    return a->width > b->width;
}

/* Sets the query's ground to the best of the movers under the member. They are tried one at a time,
 * so that a tie goes to the one on the left, whatever their indices. */
static void find_mover_below(bp_member *member) {
    bp_move_query *query = &member->query;
    bp_gather_obstacles(member, bp_region_around(query, query->position, 0), BP_WITH_MOVERS);
    const int across_axis = bp_perpendicular(bp_side_axis(query->up));
    bp_obstacle *movers = query->nearby;
    const size_t count = query->nearby_count;
    bp_ground best = {.index = BP_NONE, .height = -INFINITY};
    float best_left = INFINITY;
    for (size_t i = 0; i < count; i++) {
        query->nearby = &movers[i];
        query->nearby_count = 1;
        bp_find_ground(query);
        const float left = bp_min_on(&movers[i].box, across_axis);
        const bool is_better = is_better_carrier(&query->ground, &best);
        const bool is_worse = is_better_carrier(&best, &query->ground);
        const bool is_tie = !is_better && !is_worse;
        if (is_better || (is_tie && left < best_left)) {
            best = query->ground;
            best_left = left;
        }
    }
    query->ground = best;
}

void bp_find_carrier(bp_member *member) {
    bp_crowd *crowd = member->crowd;
    bp_move_query *query = &member->query;
    if (crowd->status != BP_OK) {
        return;
    }
    bp_obstacle nearby[BP_MAX_NEARBY];
    query->nearby = nearby;
    query->nearby_region = BP_EMPTY_BOX;
    bp_search_surroundings(query, bp_first_region(query));
    bp_note_crowd_status(crowd, query->walk.query.status);
    member->is_in_solid = query->may_be_pushed;
    const bp_ground in_level = query->ground;

    find_mover_below(member);
    if (is_better_carrier(&query->ground, &in_level)) {
        query->was_standing = true;
        member->support = &crowd->members[query->ground.index - crowd->first_index];
        return;
    }
    query->ground = in_level;
    member->is_carried = in_level.index != BP_NONE;
    member->carried_to = in_level.carried_to;
    bp_hold_beside_ground(query);
}

void bp_find_member_ground(bp_member *member) {
    bp_move_query *query = &member->query;
    if (!member->is_alone) {
        bp_gather_obstacles(member, bp_region_around(query, query->position, 0), BP_WITH_ALL);
        bp_find_ground(query);
        member->ground = query->ground.index;
    }
}

/* ---- Sliding ---- */

/* Slides the member among the given kinds of obstacle. It climbs ledges only in BP_STEP_OWN, and is
 * nudged round corners only if `kinds` has the solids. After BP_STEP_CARRY, every box is treated as
 * still, which is what `is_own_move` asks for. */
static uint32_t slide(bp_member *member, bp_vector target, unsigned kinds) {
    bp_move_query *query = &member->query;
    const bp_crowd_step step = member->crowd->step;
    const bp_mover request = query->request;
    const bool was_own_move = query->is_own_move;
    if (step != BP_STEP_OWN) {
        query->request.max_step = 0;
    }
    if (!(kinds & BP_WITH_SOLIDS)) {
        query->request.max_nudge = 0;
    }
    if (step != BP_STEP_CARRY) {
        query->is_own_move = true;
    }
    query->fraction_done = 0;
    const bp_move_query before = *query;
    bp_box region = region_of_slide(query, target);
    uint32_t sides;
    do {
        bp_gather_obstacles(member, region, kinds);
        sides = bp_slide_mover(query, target);
    } while (undo_if_outside(query, &before, &region));
    query->request = request;
    query->is_own_move = was_own_move;
    return sides;
}

uint32_t bp_slide_member(bp_member *member, bp_vector target, unsigned kinds) {
    const uint32_t sides = slide(member, target, kinds);
    /* Several positions may round to the same max edge. A mover that pushes another must reach the
     * position that was planned, or a rounding error would leave the two overlapping. */
    for (int axis = BP_X; axis <= BP_Y; axis++) {
        bp_shrink_mover(&member->query, &member->query.position, axis, target.on[axis]);
    }
    if (member->crowd->step == BP_STEP_CARRY) {
        member->is_in_solid = true; /* assumed, until its way out has been looked for */
    }
    member->is_alone = false;
    bp_record_place(member);
    return sides;
}

/* A copy of a member, on which a move can be tried. */
static bp_member trial_of(const bp_member *member) {
    bp_member trial = *member;
    trial.query.wanted = 0;
    trial.query.found = 0;
    return trial;
}

bp_vector bp_try_slide(const bp_member *member, bp_vector from, bp_vector target) {
    bp_member trial = trial_of(member);
    trial.query.position = from;
    slide(&trial, target, BP_WITH_SOLIDS);
    return trial.query.position;
}

void bp_start_own_move(bp_member *member) {
    bp_move_query *query = &member->query;
    if (member->is_alone) {
        return;
    }
    if (query->has_moving_trigger && query->found < query->wanted) {
        bp_gather_obstacles(member, region_of_push(query), BP_WITH_TRIGGERS);
        bp_list_moving_triggers(query);
    }
    for (size_t i = 0; i < query->found; i++) {
        query->hits[i].fraction = 0;
    }
    query->is_own_move = true;
    query->has_been_nudged = false;
    /* A member that will not move must still list the boxes that it overlaps. */
    if (member->is_crushed || bp_mover_is_at(query, bp_end_of_move(query))) {
        bp_slide_member(member, query->position, BP_WITH_ALL);
    }
}

/* ---- Leaving solids ---- */

static void list_pushers(bp_member *member, bp_vector from) {
    bp_move_query *query = &member->query;
    if (query->found < query->wanted) {
        bp_gather_obstacles(member, bp_region_around(query, query->position, 0), BP_WITH_SOLIDS);
        bp_list_pushers(query, from);
    }
}

void bp_take_way_out(bp_member *member, bp_vector target) {
    const bp_vector from = member->query.position;
    bp_slide_member(member, target, BP_WITH_TRIGGERS | BP_WITH_MOVERS);
    list_pushers(member, from);
}

/* bp_push_mover_out, among the given kinds of obstacle. */
static bool push_out(bp_member *member, unsigned kinds) {
    bp_move_query *query = &member->query;
    const bp_move_query before = *query;
    bp_box region = region_of_push(query);
    bool is_out;
    do {
        bp_gather_obstacles(member, region, kinds);
        is_out = bp_push_mover_out(query);
    } while (undo_if_outside(query, &before, &region));
    return is_out;
}

void bp_find_way_out(bp_member *member) {
    bp_member trial = trial_of(member);
    member->is_crushed = !push_out(&trial, BP_WITH_SOLIDS);
    member->way_out = trial.query.position;
    member->is_in_solid = !bp_mover_is_at(&member->query, member->way_out);
}

bool bp_push_member_out(bp_member *member) {
    bp_move_query *query = &member->query;
    const bp_vector from = query->position;
    const bool is_out = push_out(member, BP_WITH_ALL);
    if (is_out) {
        const bp_vector way_out = query->position;
        query->position = from;
        bp_shift_mover(query, way_out);
        list_pushers(member, from);
    }
    member->is_in_solid = !is_out;
    bp_record_place(member);
    return is_out;
}
