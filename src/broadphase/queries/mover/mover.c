/* Moving a box through a level. The ground carries it, solids push it out of themselves, it makes
 * its own move, and then its new ground is found.
 *
 * The mover is handled as a point, its min corner, among boxes that are grown by its extent. Their
 * edges are floats, so the point can stop exactly on one, and no gap or seam needs a tolerance.
 * Each search keeps a minimum under a total order, so the order of the boxes never matters. */
#include "mover_search.h"
#include "versioned_struct.h"

static bool is_finite(bp_point point) {
    return isfinite(point.x) && isfinite(point.y);
}

/* Whether a one-way platform has come down past the mover's feet, and so is not solid to it. */
static bool has_sunk_past_feet(const bp_move_query *self, const bp_obstacle *other) {
    const int up_axis = bp_side_axis(self->up);
    const double rise = bp_side_sign(self->up) * (double)other->moved.on[up_axis];
    if (rise >= 0) {
        return false;
    }
    const double old_gap = bp_mover_gap(self, &other->box, self->up, self->start) + rise;
    return old_gap < -bp_moved_edge_error(self, other, up_axis);
}

/* Asks the user how to treat a box that the detector found, and passes it to the current search. */
static bool visit(bp_query *query, const bp_entry *entry) {
    bp_move_query *self = (bp_move_query *)query;
    bp_response response = BP_SLIDE;
    bp_point moved = {0, 0};
    if (self->request.respond) {
        bp_before_callback(&query->callback);
        response = self->request.respond(self->request.user, entry->id, &moved);
        if (!bp_after_query_callback(query, /*running=*/true)) {
            return false;
        }
        if (!bp_is_known_response(response) || !is_finite(moved)) {
            query->status = BP_ERROR_ARGUMENT;
            return false;
        }
    }
    if (response == BP_IGNORE) {
        return true;
    }
    bp_obstacle other = {
        .box = entry->box, .index = entry->id, .response = response, .moved = {{moved.x, moved.y}}};
    if (response == BP_ONE_WAY && has_sunk_past_feet(self, &other)) {
        return true;
    }
    if (response == BP_CONVEYOR || response == BP_PUSH) {
        other.response = BP_SLIDE;
    }
    if (response == BP_CONVEYOR) {
        other.conveyed = other.moved.on[bp_perpendicular(bp_side_axis(self->up))];
        other.moved = (bp_vector){{0, 0}};
    }
    self->on_obstacle(self, &other);
    return true;
}

static void follow_ground(bp_move_query *self) {
    if (!bp_mover_is_at(self, self->ground.carried_to)) {
        bp_slide_mover(self, self->ground.carried_to);
        self->may_be_pushed = true;
    }
    bp_hold_beside_ground(self);
}

/* The carrying ignores solids that have moved, so it may take the mover into one, which then pushes
 * it back. If that has happened, this lists the hits again for the shorter path. */
static void shorten_carrying(bp_move_query *self, bp_vector carried, bp_vector pushed) {
    bp_vector end = self->ground.carried_to;
    bool is_shorter = false;
    for (int axis = BP_X; axis <= BP_Y; axis++) {
        const float start = self->start.on[axis];
        if (carried.on[axis] > start && pushed.on[axis] < carried.on[axis]) {
            end.on[axis] = BP_MAX(start, pushed.on[axis]);
            is_shorter = true;
        } else if (carried.on[axis] < start && pushed.on[axis] > carried.on[axis]) {
            end.on[axis] = BP_MIN(start, pushed.on[axis]);
            is_shorter = true;
        }
    }
    self->position = carried;
    if (is_shorter) {
        self->found = 0;
        self->position = self->start;
        bp_slide_mover(self, end);
    }
}

/* Pushes the mover out of any solids, and lists the hits on its way. False if it is crushed. */
static bool push_and_list(bp_move_query *self) {
    const bp_vector carried = self->position;
    if (!bp_push_mover_out(self)) {
        return false;
    }
    if (self->wanted > 0 && !bp_mover_is_at(self, carried)) {
        const bp_vector pushed = self->position;
        shorten_carrying(self, carried, pushed);
        bp_shift_mover(self, pushed);
        bp_list_pushers(self, carried);
    }
    return true;
}

static bp_moved run_move(bp_move_query *self, size_t wanted) {
    bp_moved moved = {0};
    self->wanted = wanted;
    bp_search_surroundings(self, bp_first_region(self));
    follow_ground(self);
    if (self->may_be_pushed) {
        moved.crushed = !push_and_list(self);
    }
    if (self->has_moving_trigger && self->found < self->wanted) {
        bp_list_moving_triggers(self);
    }

    /* A hit's fraction measures the mover's own move, so the hits before that move are at 0. */
    for (size_t i = 0; i < self->found; i++) {
        self->hits[i].fraction = 0;
    }
    self->fraction_done = 0;
    self->is_own_move = true;
    const bp_vector target = moved.crushed ? self->position : bp_end_of_move(self);
    moved.sides = bp_slide_mover(self, target);

    bp_find_ground(self);
    moved.ground = self->ground.index;
    moved.position = (bp_point){self->position.on[BP_X], self->position.on[BP_Y]};
    return moved;
}

static bool is_distance(float value) {
    return value >= 0 && value <= FLT_MAX;
}

static bool is_valid(const bp_mover *request) {
    if (!is_finite(request->position) || !is_finite(request->move)) {
        return false;
    }
    if (!is_distance(request->extent.x) || !is_distance(request->extent.y)) {
        return false;
    }
    if (!is_distance(request->max_push) || !is_distance(request->max_step) ||
        !is_distance(request->max_nudge)) {
        return false;
    }
    const bool is_along_an_axis = request->up.x == 0 || request->up.y == 0;
    return is_finite(request->up) && is_along_an_axis;
}

/* A direction of 0,0 gives the default, which is towards lower y. */
static int side_facing(bp_point direction) {
    if (direction.x > 0) {
        return bp_max_side(BP_X);
    }
    if (direction.x < 0) {
        return bp_min_side(BP_X);
    }
    if (direction.y > 0) {
        return bp_max_side(BP_Y);
    }
    return bp_min_side(BP_Y);
}

static void read_request(bp_move_query *self) {
    bp_mover *request = &self->request;
    self->extent = (bp_vector){{request->extent.x, request->extent.y}};
    self->move = (bp_vector){{request->move.x, request->move.y}};
    self->start = (bp_vector){{request->position.x, request->position.y}};
    self->position = self->start;
    self->up = side_facing(request->up);
    if (request->max_push == 0) {
        request->max_push = BP_MAX(request->extent.x, request->extent.y);
    }
}

bool bp_start_move(bp_move_query *self) {
    const uint32_t mask = self->request.mask ? self->request.mask : BP_ALL_LAYERS;
    bp_start_walk(&self->walk, self->detector, mask, visit);
    if (!is_valid(&self->request)) {
        return false;
    }
    read_request(self);
    return true;
}

/* Sets *result only if it succeeds. */
static bp_status run_request(bp_move_query *self, size_t wanted, bp_moved *result) {
    bp_query *query = &self->walk.query;
    if (!bp_start_move(self)) {
        query->status = BP_ERROR_ARGUMENT;
        return bp_finish_query(query);
    }
    const bp_moved outcome = run_move(self, wanted);
    if (query->status == BP_OK) {
        *result = outcome;
    }
    return bp_finish_query(query);
}

bp_status bp_move_box(const bp_detector *detector, const bp_mover *mover, bp_moved *moved,
                      bp_cast_hit *hits, size_t wanted, size_t *found) {
    bp_obstacle nearby[BP_MAX_NEARBY];
    bp_move_query self = {
        .detector = detector, .nearby = nearby, .nearby_region = BP_EMPTY_BOX, .hits = hits};
    bp_status status = bp_copy_versioned(&self.request, sizeof self.request, mover);
    bp_moved result = {.position = self.request.position, .ground = BP_NONE};
    const bool lacks_room_for_hits = wanted > 0 && (!hits || !found);
    if (!detector || !mover || !moved || lacks_room_for_hits) {
        status = BP_ERROR_ARGUMENT;
    }
    if (status == BP_OK && self.request.reserved) {
        status = BP_ERROR_UNSUPPORTED;
    }
    if (status == BP_OK) {
        status = run_request(&self, wanted, &result);
    }
    if (moved) {
        *moved = result;
    }
    if (found) {
        *found = status == BP_OK ? self.found : 0;
    }
    return status;
}
