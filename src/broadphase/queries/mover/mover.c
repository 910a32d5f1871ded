/* Moving a box through a level. The ground carries it, solids push it out of themselves, it makes
 * its own move, and then its new ground is found.
 *
 * The mover is handled as a point, its min corner, among boxes that are grown by its extent. Their
 * edges are floats, so the point can stop exactly on one, and no gap or seam needs a tolerance.
 * Each search keeps a minimum under a total order, so the order of the boxes never matters. */
#include "mover_search.h"
#include "versioned_struct.h"

/* A move is long if it is more than this many times the size of the mover. */
enum { LONG_MOVE = 8 };

static bool is_finite(bp_point point) {
    return isfinite(point.x) && isfinite(point.y);
}

/* Asks the user how to treat a box that the detector found, and passes it to the current search. */
static bool visit(bp_query *query, const bp_entry *entry) {
    bp_move_query *self = (bp_move_query *)query;
    bp_response response = BP_SLIDE;
    bp_point moved = {0, 0};
    if (self->request.respond) {
        bp_before_callback(&query->callback);
        response = self->request.respond(self->request.user, entry->id, &moved);
        if (!bp_after_query_callback(query, true)) {
            return false;
        }
        if ((unsigned)response > BP_IGNORE || !is_finite(moved)) {
            query->status = BP_ERROR_ARGUMENT;
            return false;
        }
    }
    if (response != BP_IGNORE) {
        const bp_obstacle other = {.box = entry->box,
                                   .index = entry->id,
                                   .response = response,
                                   .moved = {{moved.x, moved.y}}};
        self->on_obstacle(self, &other);
    }
    return true;
}

static bp_vector end_of_move(const bp_move_query *self) {
    bp_vector end = self->position;
    for (int axis = BP_X; axis <= BP_Y; axis++) {
        end.on[axis] = bp_to_float((double)end.on[axis] + (double)self->move.on[axis]);
    }
    return end;
}

/* The first search covers the whole move, unless that is so long that casts are cheaper. */
static bp_box first_region(const bp_move_query *self) {
    const double reach = (double)self->request.max_push;
    const double length =
        bp_magnitude((double)self->move.on[BP_X]) + bp_magnitude((double)self->move.on[BP_Y]);
    const bp_box start = bp_region_around(self, self->position, reach);
    const double size = (double)BP_MAX(self->extent.on[BP_X], self->extent.on[BP_Y]);
    if (length > LONG_MOVE * size) {
        return start;
    }
    return bp_union(start, bp_region_around(self, end_of_move(self), reach));
}

static void follow_ground(bp_move_query *self) {
    if (!bp_mover_is_at(self, self->ground.carried_to)) {
        bp_slide_mover(self, self->ground.carried_to);
        self->may_be_pushed = true;
    }
    /* A platform may have raised the mover before the mover has stepped onto it. The mover must not
     * fall in this frame, or it would pass below the platform's corner. */
    const int upright = bp_side_axis(self->up);
    const bool is_beside_ground = self->ground.index != BP_NONE && self->ground.width <= 0;
    const bool is_falling = bp_side_sign(self->up) * (double)self->move.on[upright] < 0;
    if (is_beside_ground && is_falling) {
        self->move.on[upright] = 0;
    }
}

static bp_moved run_move(bp_move_query *self, size_t wanted) {
    bp_moved moved = {0};
    bp_search_surroundings(self, first_region(self));
    follow_ground(self);
    if (self->may_be_pushed) {
        moved.crushed = !bp_push_mover_out(self);
    }

    /* Only the mover's own move reports hits. */
    self->is_own_move = true;
    self->wanted = wanted;
    self->done = 0;
    const bp_vector target = moved.crushed ? self->position : end_of_move(self);
    moved.sides = bp_slide_mover(self, target);

    bp_find_ground(self);
    moved.ground = self->ground.index;
    moved.position = (bp_point){self->position.on[BP_X], self->position.on[BP_Y]};
    return moved;
}

static bool is_valid(const bp_mover *request) {
    if (!is_finite(request->position) || !is_finite(request->move)) {
        return false;
    }
    if (!is_finite(request->extent) || request->extent.x < 0 || request->extent.y < 0) {
        return false;
    }
    if (!isfinite(request->max_push) || request->max_push < 0) {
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

/* Sets *result only if it succeeds. */
static bp_status run_request(bp_move_query *self, size_t wanted, bp_moved *result) {
    bp_query *query = &self->walk.query;
    const uint32_t mask = self->request.mask ? self->request.mask : BP_ALL_LAYERS;
    bp_start_walk(&self->walk, self->detector, mask, visit);
    if (!is_valid(&self->request)) {
        query->status = BP_ERROR_ARGUMENT;
        return bp_finish_query(query);
    }
    read_request(self);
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
