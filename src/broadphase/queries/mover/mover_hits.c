/* Listing the boxes that the mover meets, crosses or is pushed by, in order and each once. */
#include "mover_leg.h"

static inline bp_point normal_of(int side) {
    if (side == BP_NO_SIDE) {
        return (bp_point){0, 0};
    }
    const float sign = (float)bp_side_sign(side);
    if (bp_side_axis(side) == BP_X) {
        return (bp_point){sign, 0};
    }
    return (bp_point){0, sign};
}

static bool is_listed_before(const bp_cast_hit *a, const bp_cast_hit *b) {
    if (a->fraction != b->fraction) {
        return a->fraction < b->fraction;
    }
    return a->index < b->index;
}

/* Inserts a hit in order among those from `first` on. If the array is full, the last is dropped. */
static void add_hit(bp_move_query *self, const bp_leg_hit *leg_hit, size_t first) {
    BP_ASSERT(first <= self->found && self->found <= self->wanted);
    const bp_cast_hit hit = {.index = leg_hit->obstacle.index,
                             .fraction = (float)bp_fraction_of_move(self, leg_hit->fraction),
                             .normal = normal_of(leg_hit->side),
                             .box = bp_mover_box(self, bp_place_of_hit(self, leg_hit))};
    size_t slot = self->found;
    while (slot > first && !is_listed_before(&self->hits[slot - 1], &hit)) {
        if (slot < self->wanted) {
            self->hits[slot] = self->hits[slot - 1];
        }
        slot--;
    }
    if (slot < self->wanted) {
        self->hits[slot] = hit;
    }
    if (self->found < self->wanted) {
        self->found++;
    }
}

static bool is_listed(const bp_move_query *self, uint32_t index) {
    for (size_t i = 0; i < self->found; i++) {
        if (self->hits[i].index == index) {
            return true;
        }
    }
    return false;
}

void bp_list_stop(bp_move_query *self) {
    BP_ASSERT(self->found < self->wanted);
    if (!is_listed(self, self->stop.obstacle.index)) {
        self->hits[self->found] = (bp_cast_hit){.index = self->stop.obstacle.index,
                                                .fraction = (float)self->fraction_done,
                                                .normal = normal_of(self->stop.side),
                                                .box = bp_mover_box(self, self->position)};
        self->found++;
    }
}

/* Lists an obstacle that the leg starts in, or enters before it is stopped. */
static void add_if_reached(bp_move_query *self, const bp_obstacle *other) {
    bp_leg_hit leg_hit;
    if (!bp_find_leg_hit(self, other, &leg_hit)) {
        return;
    }
    const bool starts_inside = leg_hit.side == BP_NO_SIDE;
    const bool is_leg_stopped = self->stop.side != BP_NO_SIDE;
    const bool is_reached =
        starts_inside || !is_leg_stopped || leg_hit.fraction < self->stop.fraction;
    if (is_reached && !is_listed(self, other->index)) {
        add_hit(self, &leg_hit, self->found_before_leg);
    }
}

/* Lists an obstacle that the leg passes through. That can be a solid only during the mover's own
 * move, when a crushed mover starts inside one. Before the mover's own move, a trigger that has
 * moved is skipped, because bp_list_moving_triggers lists it. */
static void add_crossing(bp_move_query *self, const bp_obstacle *other) {
    if (other->response == BP_ONE_WAY || (bp_is_solid(other) && !self->is_own_move)) {
        return;
    }
    if (!bp_has_moved(self, other)) {
        add_if_reached(self, other);
    }
}

void bp_list_crossings(bp_move_query *self) {
    self->found_before_leg = self->found;
    bp_search_leg(self, self->stop.fraction, add_crossing);
}

static void add_trigger(bp_move_query *self, const bp_obstacle *other) {
    if (other->response == BP_CROSS) {
        add_crossing(self, other);
    }
}

void bp_shift_mover(bp_move_query *self, bp_vector place) {
    self->target = place;
    self->stop = BP_NO_STOP;
    if (self->found < self->wanted) {
        self->found_before_leg = self->found;
        bp_search_leg(self, /*limit=*/1, add_trigger);
        for (size_t i = self->found_before_leg; i < self->found; i++) {
            self->hits[i].fraction = (float)self->fraction_done;
        }
    }
    self->position = place;
}

/* Whether the mover rests against a side of an obstacle, and not just against its corner. */
static bool rests_against(const bp_move_query *self, const bp_box *box, int side) {
    const int along = bp_perpendicular(bp_side_axis(side)); /* along that side */
    return bp_mover_gap(self, box, side, self->position) == 0 &&
           bp_mover_gap(self, box, bp_min_side(along), self->position) < 0 &&
           bp_mover_gap(self, box, bp_max_side(along), self->position) < 0;
}

static void add_pusher(bp_move_query *self, const bp_obstacle *other) {
    if (!bp_is_solid(other) || !bp_has_moved(self, other) || is_listed(self, other->index)) {
        return;
    }
    for (int side = 0; side < BP_SIDE_COUNT; side++) {
        const bool was_in_the_way = bp_mover_gap(self, &other->box, side, self->pushed_from) < 0;
        if (was_in_the_way && bp_was_outside(self, other, side) &&
            rests_against(self, &other->box, side)) {
            const bp_leg_hit push = {.obstacle = *other, .side = side};
            add_hit(self, &push, self->found_before_leg);
            return;
        }
    }
}

void bp_list_pushers(bp_move_query *self, bp_vector from) {
    self->pushed_from = from;
    self->target = self->position;
    self->found_before_leg = self->found;
    bp_search_obstacles(self, bp_region_around(self, self->position, 0), add_pusher);
}

/* Tests the mover's path relative to the trigger: the trigger stays at its new place, and its
 * motion is added to the mover's start. So spikes that ride on the mover's platform never meet the
 * mover. */
static void add_moving_trigger(bp_move_query *self, const bp_obstacle *other) {
    if (other->response != BP_CROSS || !bp_has_moved(self, other)) {
        return;
    }
    for (int axis = BP_X; axis <= BP_Y; axis++) {
        self->position.on[axis] =
            bp_to_float((double)self->start.on[axis] + (double)other->moved.on[axis]);
    }
    add_if_reached(self, other);
}

void bp_list_moving_triggers(bp_move_query *self) {
    const bp_vector end = self->position;
    const double reach = (double)self->request.max_push;
    const bp_box region =
        bp_union(bp_region_around(self, self->start, reach), bp_region_around(self, end, reach));
    self->target = end;
    self->stop = BP_NO_STOP;
    self->found_before_leg = self->found;
    bp_search_obstacles(self, region, add_moving_trigger);
    self->position = end;
}
