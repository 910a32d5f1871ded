/* Moving a box through a level. The ground carries it, solids push it out of themselves, it makes
 * its own move, and then its new ground is found.
 *
 * The mover is handled as a point, its min corner, among boxes that are grown by its extent. Their
 * edges are floats, so the point can stop exactly on one, and no gap or seam needs a tolerance.
 * Each search keeps a minimum under a total order, so the order of the boxes never matters. */
#include "detector.h"
#include "versioned_struct.h"

/* A side of a box, or the direction that it faces, is numbered as the fields of bp_box are. */
enum { MAX_SIDE = 2, SIDES = 4, NO_SIDE = SIDES };

/* These bound the work among piles of boxes. A move has two legs, unless it enters narrow gaps. */
enum { MAX_LEGS = 8, MAX_PUSH_STEPS = 16 };

/* Most moves stay among the few boxes that the first search finds, so it keeps this many. */
enum { MAX_NEARBY = 48 };

typedef struct vector {
    float on[2];
} vector;

typedef struct obstacle {
    bp_box box;
    uint32_t index;
    bp_response response;
    vector moved;
} obstacle;

/* Where a leg of the move enters an obstacle. */
typedef struct contact {
    obstacle with;
    double fraction; /* of the leg */
    int side;        /* the obstacle's; NO_SIDE if the leg starts inside it */
    double edge;     /* of that side, measured in the direction that it faces */
    bool is_corner;
} contact;

typedef struct ground {
    uint32_t index;
    double height, width; /* of its top, and of the part that is under the mover */
    vector carried_to;
} ground;

/* The solids that the mover would be in at one place. */
typedef struct overlap {
    vector at;
    bool is_free;
    float first_exit[SIDES], last_exit[SIDES]; /* where it has left one of them, and all of them */
    unsigned pushes;                           /* a bit for each direction that one pushes in */
} overlap;

typedef struct move_query move_query;
typedef void obstacle_fn(move_query *self, const obstacle *other);
struct move_query {
    bp_walk walk; /* first, so that `visit` can cast it */
    const bp_detector *detector;
    bp_mover request;
    obstacle_fn *on_obstacle;
    bool is_own_move; /* by then, everything else has arrived and counts as still */
    int up;
    vector extent, move, start, position, target;

    obstacle *nearby; /* all that are in nearby_region, which is empty if they did not fit */
    size_t nearby_count;
    bp_box nearby_region;

    ground ground;
    bool may_be_pushed, is_buried;
    overlap overlap;
    vector way_out;
    double way_out_squared; /* its distance; infinite until one is found */

    contact stop;
    bool may_cross;
    double done; /* the fraction of the move before this leg */
    bp_cast_hit *hits;
    size_t wanted, found, found_before_leg;
};

/* ---- Geometry ------------------------------------------------------------------------------- */

static int axis_of(int side) {
    return side & 1;
}

static int opposite(int side) {
    return side ^ MAX_SIDE;
}

static double sign_of(int side) {
    return side & MAX_SIDE ? 1 : -1;
}

static double magnitude(double value) {
    return BP_MAX(value, -value);
}

static bool is_finite(bp_point point) {
    return isfinite(point.x) && isfinite(point.y);
}

static float next_float(float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    bits = value == 0 ? 1 : bits + (value > 0 ? 1 : UINT32_MAX);
    memcpy(&value, &bits, sizeof bits);
    return value;
}

/* The sum that a caller would make, but never a box of no width, which would fit into a seam. */
static float max_edge(const move_query *self, int axis, float at) {
    const float sum = at + self->extent.on[axis];
    const float edge = sum > at ? sum : next_float(at);
    return BP_MIN(edge, FLT_MAX);
}

static bp_box box_at(const move_query *self, vector at) {
    return (bp_box){at.on[BP_X], at.on[BP_Y], max_edge(self, BP_X, at.on[BP_X]),
                    max_edge(self, BP_Y, at.on[BP_Y])};
}

/* Where the mover is when it rests against a side of a box. Several positions may round to the
 * same max edge; if `at` is one of them, the mover is there already. */
static float resting_place(const move_query *self, const bp_box *box, int side, vector at) {
    const int axis = axis_of(side);
    if (side & MAX_SIDE) {
        return bp_max_on(box, axis) + 0.0F; /* never -0, which would tie with 0 */
    }
    const float edge = bp_min_on(box, axis);
    float place = edge - self->extent.on[axis] + 0.0F;
    place = isfinite(place) && max_edge(self, axis, place) > edge ? -next_float(-place) : place;
    return at.on[axis] > place && max_edge(self, axis, at.on[axis]) <= edge ? at.on[axis] : place;
}

/* A gap may have room for only some of the positions that share a max edge. Changing to a later
 * one only makes the mover's box smaller, so it is always safe. */
static bool shrink_to(const move_query *self, vector *at, int axis, float min_edge) {
    const bool can = min_edge > at->on[axis] &&
                     max_edge(self, axis, min_edge) == max_edge(self, axis, at->on[axis]);
    at->on[axis] = can ? min_edge : at->on[axis];
    return can;
}

/* How far the mover is outside a side of a box; negative if it is not. */
static double gap(const move_query *self, const bp_box *box, int side, vector at) {
    return sign_of(side) *
           ((double)at.on[axis_of(side)] - (double)resting_place(self, box, side, at));
}

static double moved_on(const move_query *self, const obstacle *other, int axis) {
    return self->is_own_move ? 0 : (double)other->moved.on[axis];
}

static bool has_moved(const move_query *self, const obstacle *other) {
    return moved_on(self, other, BP_X) != 0 || moved_on(self, other, BP_Y) != 0;
}

static bool is_solid(const obstacle *other) {
    return other->response == BP_SLIDE || other->response == BP_STOP;
}

/* The gap before the obstacle moved. */
static double old_gap(const move_query *self, const obstacle *other, int side) {
    return gap(self, &other->box, side, has_moved(self, other) ? self->start : self->position) +
           sign_of(side) * moved_on(self, other, axis_of(side));
}

/* The caller rounded when it moved the obstacle, so an old gap may be wrong by this much. */
static double old_gap_error(const move_query *self, const obstacle *other, int axis) {
    const double moved = magnitude(moved_on(self, other, axis));
    const double edge =
        BP_MAX(-(double)bp_min_on(&other->box, axis), (double)bp_max_on(&other->box, axis));
    return moved == 0 ? 0 : (edge + moved + (double)self->extent.on[axis]) * 0x1p-22;
}

/* ---- Searching ------------------------------------------------------------------------------ */

static bool visit(bp_query *query, const bp_entry *entry) {
    move_query *self = (move_query *)query;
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
        self->on_obstacle(self, &(obstacle){entry->box, entry->id, response, {{moved.x, moved.y}}});
    }
    return true;
}

/* A distance from the mover, with enough added to cover the rounding of its edges. */
static double padded(const move_query *self, int axis, double distance) {
    const double scale = magnitude((double)self->position.on[axis]) + (double)self->extent.on[axis];
    return distance + (scale + distance) * 0x1p-21 + (double)FLT_MIN;
}

static bp_box region_around(const move_query *self, vector at, double distance) {
    const bp_box box = box_at(self, at);
    const double x = padded(self, BP_X, distance);
    const double y = padded(self, BP_Y, distance);
    return (bp_box){bp_to_float((double)box.min_x - x), bp_to_float((double)box.min_y - y),
                    bp_to_float((double)box.max_x + x), bp_to_float((double)box.max_y + y)};
}

/* Returns true if the detector need not be asked: because the first search found all that there
 * is in this region, or because of an error, after which the detector's boxes may be gone. */
static bool search_nearby(move_query *self, bp_box region, obstacle_fn *on_obstacle) {
    const bp_box *known = &self->nearby_region;
    const bool is_known = known->min_x <= region.min_x && known->min_y <= region.min_y &&
                          region.max_x <= known->max_x && region.max_y <= known->max_y;
    for (size_t i = 0; is_known && i < self->nearby_count; i++) {
        if (bp_touch(&region, &self->nearby[i].box)) {
            on_obstacle(self, &self->nearby[i]);
        }
    }
    self->on_obstacle = on_obstacle;
    return is_known || self->walk.query.status != BP_OK;
}

static void search_region(move_query *self, bp_box region, obstacle_fn *on_obstacle) {
    if (!search_nearby(self, region, on_obstacle)) {
        self->walk.query.region = region;
        bp_run_region_query(self->detector, &self->walk.query);
    }
}

static double leg_on(const move_query *self, int axis) {
    return (double)self->target.on[axis] - (double)self->position.on[axis];
}

static void search_leg(move_query *self, double limit, obstacle_fn *on_obstacle) {
    const double x = leg_on(self, BP_X);
    const double y = leg_on(self, BP_Y);
    const double error = (magnitude(x) + magnitude(y)) * 0x1p-21;
    const bp_box start = region_around(self, self->position, error);
    if (!search_nearby(self, bp_union(start, region_around(self, self->target, error)),
                       on_obstacle)) {
        bp_set_move(&self->walk, start, x, y);
        self->walk.limit = limit;
        bp_run_walk(self->detector, &self->walk);
    }
}

/* ---- Sliding -------------------------------------------------------------------------------- */

static bool find_contact(const move_query *self, const obstacle *other, contact *found) {
    bp_interval inside[2] = {{-INFINITY, INFINITY}, {-INFINITY, INFINITY}};
    for (int axis = BP_X; axis <= BP_Y; axis++) {
        const double from = (double)self->position.on[axis];
        const double to = (double)self->target.on[axis];
        const double min = (double)resting_place(self, &other->box, axis, self->position);
        const double max = (double)bp_max_on(&other->box, axis);
        if (BP_MAX(from, to) <= min || BP_MIN(from, to) >= max) {
            return false;
        }
        if (from != to) {
            const double at_min = (min - from) / (to - from);
            const double at_max = (max - from) / (to - from);
            inside[axis] = (bp_interval){BP_MIN(at_min, at_max), BP_MAX(at_min, at_max)};
        }
    }
    /* A corner counts as the top or the bottom. */
    const int upright = axis_of(self->up);
    const int axis = inside[upright].enter >= inside[!upright].enter ? upright : !upright;
    const double enter = inside[axis].enter;
    const int side = leg_on(self, axis) > 0 ? axis : opposite(axis);
    *found = (contact){.with = *other,
                       .fraction = BP_MAX(enter, 0),
                       .side = enter < 0 ? NO_SIDE : side,
                       .edge = side == axis ? -(double)bp_min_on(&other->box, axis)
                                            : (double)bp_max_on(&other->box, axis),
                       .is_corner = enter == inside[!axis].enter};
    return enter < inside[!axis].leave;
}

/* A side comes before a corner, which may be only a seam in that side. From very far away,
 * different edges are met at fractions that round to the same. */
static bool is_earlier(const contact *a, const contact *b) {
    if (a->fraction != b->fraction) {
        return a->fraction < b->fraction;
    }
    if (a->is_corner != b->is_corner || a->side != b->side) {
        return a->is_corner != b->is_corner ? b->is_corner : a->side < b->side;
    }
    return a->edge != b->edge ? a->edge > b->edge : a->with.index < b->with.index;
}

static void keep_first_stop(move_query *self, const obstacle *other) {
    contact met;
    /* A solid that moved may be part of what carries the mover. If not, it pushes afterwards. */
    if ((is_solid(other) && has_moved(self, other)) || !find_contact(self, other, &met)) {
        return;
    }
    const bool stops = is_solid(other) ? met.side != NO_SIDE
                                       : other->response == BP_ONE_WAY && met.side == self->up;
    if (!stops) {
        self->may_cross |= other->response != BP_ONE_WAY;
    } else if (self->stop.side == NO_SIDE || is_earlier(&met, &self->stop)) {
        self->stop = met;
        self->walk.limit = met.fraction;
    }
}

/* It goes slightly less far than the fraction says, so that no error takes it into another box. */
static vector place_of(const move_query *self, const contact *met) {
    vector at = self->position;
    for (int axis = BP_X; axis <= BP_Y; axis++) {
        const double moved = leg_on(self, axis) * met->fraction * (1 - 0x1p-50);
        at.on[axis] = met->side != NO_SIDE && axis == axis_of(met->side)
                          ? resting_place(self, &met->with.box, met->side, self->position)
                          : (float)((double)at.on[axis] + moved);
    }
    return at;
}

/* Inserts a hit among those from `first` on, which are in order of fraction and then of index. */
static void add_hit(move_query *self, const contact *met, size_t first) {
    bp_cast_hit hit = {.index = met->with.index,
                       .fraction = (float)(self->done + (1 - self->done) * met->fraction),
                       .box = box_at(self, place_of(self, met))};
    if (met->side != NO_SIDE) {
        *(axis_of(met->side) == BP_X ? &hit.normal.x : &hit.normal.y) = (float)sign_of(met->side);
    }
    size_t at = self->found;
    for (; at > first; at--) {
        const bp_cast_hit before = self->hits[at - 1];
        if (before.fraction != hit.fraction ? before.fraction < hit.fraction
                                            : before.index < hit.index) {
            break;
        }
        if (at < self->wanted) {
            self->hits[at] = before;
        }
    }
    if (at < self->wanted) {
        self->hits[at] = hit;
    }
    self->found += self->found < self->wanted;
}

static void add_crossing(move_query *self, const obstacle *other) {
    contact met;
    if (other->response == BP_ONE_WAY || !find_contact(self, other, &met)) {
        return;
    }
    bool is_new =
        met.side == NO_SIDE || self->stop.side == NO_SIDE || met.fraction < self->stop.fraction;
    for (size_t i = 0; is_new && i < self->found; i++) {
        is_new = self->hits[i].index != other->index;
    }
    if (is_new) {
        add_hit(self, &met, self->found_before_leg);
    }
}

static bool is_at(const move_query *self, vector place) {
    return self->position.on[BP_X] == place.on[BP_X] && self->position.on[BP_Y] == place.on[BP_Y];
}

/* Moves towards the target, giving up each axis on which it is stopped. Returns those sides. */
static uint32_t slide(move_query *self, vector target) {
    const contact *stop = &self->stop;
    uint32_t sides = 0;
    self->target = target;
    for (int leg = 0; leg < MAX_LEGS && (leg == 0 || !is_at(self, self->target)); leg++) {
        self->stop = (contact){.fraction = 1, .side = NO_SIDE};
        self->may_cross = false;
        search_leg(self, 1, keep_first_stop);
        if (self->may_cross && self->found < self->wanted) {
            self->found_before_leg = self->found;
            search_leg(self, stop->fraction, add_crossing);
        }
        if (stop->side == NO_SIDE) {
            self->position = self->target;
            break;
        }
        const int axis = axis_of(stop->side);
        vector at = place_of(self, stop);
        if (leg_on(self, !axis) >= 0 &&
            shrink_to(self, &at, !axis, bp_max_on(&stop->with.box, !axis))) {
            self->target.on[!axis] = BP_MAX(self->target.on[!axis], at.on[!axis]);
        } else {
            add_hit(self, stop, self->found);
            sides |= 1U << opposite(stop->side);
            self->target.on[axis] = at.on[axis];
            self->target = stop->with.response == BP_STOP ? at : self->target;
        }
        self->position = at;
        self->done += (1 - self->done) * stop->fraction;
    }
    return sides;
}

/* ---- The ground ----------------------------------------------------------------------------- */

/* Whether a one-way platform has risen past the mover's feet, anywhere along its move. */
static bool catches(const move_query *self, const obstacle *other) {
    const int across = !axis_of(self->up);
    bool does = other->response == BP_ONE_WAY && gap(self, &other->box, self->up, self->start) < 0;
    for (int side = across; does && side < SIDES; side += MAX_SIDE) {
        const double approach = -sign_of(side) * (double)self->move.on[across];
        does = gap(self, &other->box, side, self->start) < BP_MAX(approach, 0);
    }
    return does;
}

/* Of the boxes that were under the mover's feet, keeps the one that is now highest, and then the
 * one that was most under them. */
static void keep_best_ground(move_query *self, const obstacle *other) {
    const int upright = axis_of(self->up);
    const int across = !upright;
    const double drop = old_gap(self, other, self->up);
    const double error = old_gap_error(self, other, upright);
    if (other->response == BP_CROSS || drop < -error) {
        return;
    }
    const double to_min = old_gap(self, other, across);
    const double to_max = old_gap(self, other, opposite(across));
    const double width = -BP_MAX(to_min, to_max);
    const bool stands = drop <= error && width > old_gap_error(self, other, across);
    if (!stands && !(has_moved(self, other) && catches(self, other))) {
        return;
    }
    const float top = resting_place(self, &other->box, self->up, self->position);
    ground next = {other->index, sign_of(self->up) * (double)top, width, self->position};
    next.carried_to.on[upright] = top;
    if (stands) {
        next.carried_to.on[across] =
            bp_to_float((double)self->position.on[across] + moved_on(self, other, across));
    }
    const ground *best = &self->ground;
    const bool is_wider = width != best->width ? width > best->width : next.index < best->index;
    if (next.height != best->height ? next.height > best->height : is_wider) {
        self->ground = next;
    }
}

static void find_ground(move_query *self, bp_box region, obstacle_fn *on_obstacle) {
    self->ground = (ground){.index = BP_NONE, .height = -INFINITY, .carried_to = self->position};
    search_region(self, region, on_obstacle);
}

/* The first search finds the ground, and shows whether anything could push, which is seldom. */
static void survey(move_query *self, const obstacle *other) {
    if (self->nearby_count < MAX_NEARBY) {
        self->nearby[self->nearby_count] = *other;
    }
    self->nearby_count++;
    keep_best_ground(self, other);
    const bp_box mover = box_at(self, self->position);
    if (is_solid(other) && (has_moved(self, other) || bp_overlap_strictly(&mover, &other->box))) {
        bool holds_centre = true;
        for (int side = 0; side < SIDES; side++) {
            holds_centre &=
                old_gap(self, other, side) <= (double)self->extent.on[axis_of(side)] / -2;
        }
        self->is_buried |= holds_centre;
        self->may_be_pushed = true;
    }
}

/* ---- Pushing -------------------------------------------------------------------------------- */

/* A box that the mover was outside has no exit on its far side, however thin it is. The exception
 * is for a mover whose centre is in a wall, which may have to leave through more of its tiles. */
static void add_overlap(move_query *self, const obstacle *other) {
    overlap *all = &self->overlap;
    const bool holds =
        other->response == BP_ONE_WAY && gap(self, &other->box, self->up, self->position) >= 0;
    if (!holds && !is_solid(other)) {
        return;
    }
    float exits[SIDES];
    unsigned was_outside = 0;
    for (int side = 0; side < SIDES; side++) {
        const int far_side = opposite(side);
        exits[side] = resting_place(self, &other->box, side, all->at);
        if ((holds || has_moved(self, other) || !self->is_buried) &&
            old_gap(self, other, far_side) >= -old_gap_error(self, other, axis_of(side))) {
            was_outside |= 1U << far_side;
            exits[side] = (float)sign_of(side) * INFINITY;
        }
        if (sign_of(side) * ((double)all->at.on[axis_of(side)] - (double)exits[side]) >= 0) {
            return;
        }
    }
    for (int side = 0; side < SIDES; side++) {
        const double sign = sign_of(side);
        if (all->is_free || sign * (double)exits[side] < sign * (double)all->first_exit[side]) {
            all->first_exit[side] = exits[side];
        }
        if (all->is_free || sign * (double)exits[side] > sign * (double)all->last_exit[side]) {
            all->last_exit[side] = exits[side];
        }
    }
    all->pushes |= was_outside;
    all->is_free = false;
}

static overlap overlap_at(move_query *self, vector at) {
    self->overlap = (overlap){.at = at, .is_free = true};
    search_region(self, region_around(self, self->position, (double)self->request.max_push),
                  add_overlap);
    return self->overlap;
}

/* The squared distance to a place, or infinity if the mover may not be pushed so far. */
static double push_squared(const move_query *self, vector to) {
    double sum = 0;
    for (int axis = BP_X; axis <= BP_Y; axis++) {
        const double push = magnitude((double)to.on[axis] - (double)self->position.on[axis]);
        sum += push <= padded(self, axis, (double)self->request.max_push) ? push * push : INFINITY;
    }
    return sum;
}

/* Goes in one direction until it is free, and keeps that place if it is the nearest so far. */
static void try_way_out(move_query *self, overlap from, int side) {
    const int axis = axis_of(side);
    for (int step = 0; !from.is_free; step++) {
        vector at = from.at;
        if (!shrink_to(self, &at, axis, from.last_exit[axis | MAX_SIDE])) {
            at.on[axis] = from.last_exit[side];
        }
        if (step == MAX_PUSH_STEPS || push_squared(self, at) >= self->way_out_squared) {
            return;
        }
        from = overlap_at(self, at);
    }
    self->way_out = from.at;
    self->way_out_squared = push_squared(self, from.at);
}

/* In a corner between a wall and a floor, the way out is along both axes. */
static void try_turning(move_query *self, overlap from, int side) {
    for (int step = 0; step < MAX_PUSH_STEPS && !from.is_free; step++) {
        vector at = from.at;
        at.on[axis_of(side)] = from.first_exit[side];
        if (push_squared(self, at) >= self->way_out_squared) {
            return;
        }
        from = overlap_at(self, at);
        try_way_out(self, from, !axis_of(side));
        try_way_out(self, from, opposite(!axis_of(side)));
    }
}

/* Returns false if there is no way out. A push is obeyed if it can be, even if it is not shortest.
 */
static bool push_out(move_query *self) {
    const int across = !axis_of(self->up);
    const int order[SIDES] = {self->up, across, opposite(across), opposite(self->up)};
    const overlap start = overlap_at(self, self->position);
    if (start.is_free) {
        return true;
    }
    self->way_out = self->position;
    self->way_out_squared = INFINITY;
    for (int i = 0; i < SIDES; i++) {
        if (start.pushes & 1U << order[i]) {
            try_way_out(self, start, order[i]);
        }
    }
    if (self->way_out_squared == HUGE_VAL) {
        for (int i = 0; i < 2 * SIDES; i++) {
            (i < SIDES ? try_way_out : try_turning)(self, start, order[i % SIDES]);
        }
    }
    self->position = self->way_out;
    return self->way_out_squared < HUGE_VAL;
}

/* ---- The call ------------------------------------------------------------------------------- */

static vector end_of_move(const move_query *self) {
    vector end = self->position;
    for (int axis = BP_X; axis <= BP_Y; axis++) {
        end.on[axis] = bp_to_float((double)end.on[axis] + (double)self->move.on[axis]);
    }
    return end;
}

/* The first search covers the whole move, unless that is so long that casts are cheaper. */
static bp_box first_region(const move_query *self) {
    const double reach = (double)self->request.max_push;
    const double length =
        magnitude((double)self->move.on[BP_X]) + magnitude((double)self->move.on[BP_Y]);
    const bp_box start = region_around(self, self->position, reach);
    return length > 8 * (double)BP_MAX(self->extent.on[BP_X], self->extent.on[BP_Y])
               ? start
               : bp_union(start, region_around(self, end_of_move(self), reach));
}

static bp_moved run_move(move_query *self, size_t wanted) {
    bp_moved moved = {0};
    const bp_box reach = first_region(self);
    find_ground(self, reach, survey);
    self->nearby_region = self->nearby_count <= MAX_NEARBY ? reach : BP_EMPTY_BOX;
    if (!is_at(self, self->ground.carried_to)) {
        slide(self, self->ground.carried_to);
        self->may_be_pushed = true;
    }
    /* Raised by a platform that it has yet to step onto, it must not drop below its corner. */
    float *rise = &self->move.on[axis_of(self->up)];
    if (self->ground.index != BP_NONE && self->ground.width <= 0 &&
        sign_of(self->up) * (double)*rise < 0) {
        *rise = 0;
    }
    moved.crushed = self->may_be_pushed && !push_out(self);

    self->is_own_move = true;
    self->wanted = wanted;
    self->done = 0;
    moved.sides = slide(self, moved.crushed ? self->position : end_of_move(self));
    find_ground(self, region_around(self, self->position, 0), keep_best_ground);
    moved.ground = self->ground.index;
    moved.position = (bp_point){self->position.on[BP_X], self->position.on[BP_Y]};
    return moved;
}

/* Fills in the defaults, and returns false if the request is invalid. */
static bool read_request(move_query *self) {
    bp_mover *request = &self->request;
    const bp_point extent = request->extent;
    const bp_point up = request->up;
    self->extent = (vector){{extent.x, extent.y}};
    self->move = (vector){{request->move.x, request->move.y}};
    self->start = self->position = (vector){{request->position.x, request->position.y}};
    self->up = (up.x != 0 ? BP_X : BP_Y) | (up.x > 0 || up.y > 0 ? MAX_SIDE : 0);
    if (request->max_push == 0) {
        request->max_push = BP_MAX(extent.x, extent.y);
    }
    return is_finite(request->position) && is_finite(extent) && is_finite(request->move) &&
           is_finite(up) && isfinite(request->max_push) && extent.x >= 0 && extent.y >= 0 &&
           request->max_push >= 0 && (up.x == 0 || up.y == 0);
}

bp_status bp_move_box(const bp_detector *detector, const bp_mover *mover, bp_moved *moved,
                      bp_cast_hit *hits, size_t wanted, size_t *found) {
    obstacle nearby[MAX_NEARBY];
    move_query self = {
        .detector = detector, .nearby = nearby, .nearby_region = BP_EMPTY_BOX, .hits = hits};
    bp_status status = bp_copy_versioned(&self.request, sizeof self.request, mover);
    bp_moved result = {.position = self.request.position, .ground = BP_NONE};
    if (!detector || !mover || !moved || (wanted > 0 && (!hits || !found))) {
        status = BP_ERROR_ARGUMENT;
    }
    if (status == BP_OK) {
        bp_query *query = &self.walk.query;
        bp_start_walk(&self.walk, detector, self.request.mask ? self.request.mask : BP_ALL_LAYERS,
                      visit);
        if (read_request(&self)) {
            const bp_moved outcome = run_move(&self, wanted);
            result = query->status == BP_OK ? outcome : result;
        } else {
            query->status = BP_ERROR_ARGUMENT;
        }
        status = bp_finish_query(query);
    }
    if (moved) {
        *moved = result;
    }
    if (found) {
        *found = status == BP_OK ? self.found : 0;
    }
    return status;
}
