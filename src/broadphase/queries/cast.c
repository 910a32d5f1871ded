/* Box casts. A cast is a walk that keeps the earliest hits. Once it has as many as are wanted, its
 * limit is the fraction of the last of them. bp_time_of_impact applies the same test to a single
 * box. */
#include "bp_assert.h"
#include "detector.h"
#include "result_heap.h"
#include "versioned_struct.h"

/* Factors that cover the rounding error of a distance that is computed in doubles. */
#define SLIGHTLY_LESS (1 - 4 * DBL_EPSILON)
#define SLIGHTLY_MORE (1 + 4 * DBL_EPSILON)

/* A hit as it is stored in the caller's array until the walk ends. Its fraction is a double,
 * because two different fractions may round to the same float. */
typedef struct pending_hit {
    uint32_t index;
    uint32_t axes;                          /* BP_ENTERS_ bits */
    unsigned char fraction[sizeof(double)]; /* bytes, as that array is not aligned for a double */
    bp_box box;                             /* the box that was hit */
} pending_hit;
_Static_assert(sizeof(pending_hit) == sizeof(bp_cast_hit), "a pending hit fits in a bp_cast_hit");

typedef struct cast_query {
    bp_walk walk;
    bp_cast request;
    bool is_ray;
    bp_cast_hit *hits;
    size_t wanted;
} cast_query;

static inline pending_hit load_pending(const void *item) {
    pending_hit pending;
    memcpy(&pending, item, sizeof pending);
    return pending;
}

static inline double fraction_of(const pending_hit *pending) {
    double fraction;
    memcpy(&fraction, pending->fraction, sizeof fraction);
    return fraction;
}

/* Hits are ordered by fraction, then with corners after sides, and then by index. */
static inline bool is_later(const void *item, const void *than) {
    const pending_hit a = load_pending(item);
    const pending_hit b = load_pending(than);
    if (fraction_of(&a) != fraction_of(&b)) {
        return fraction_of(&a) > fraction_of(&b);
    }
    const bool a_is_corner = a.axes == BP_ENTERS_CORNER;
    const bool b_is_corner = b.axes == BP_ENTERS_CORNER;
    if (a_is_corner != b_is_corner) {
        return a_is_corner;
    }
    return a.index > b.index;
}

BP_ALWAYS_INLINE bp_heap heap_of(const cast_query *self) {
    return (bp_heap){self->hits, sizeof *self->hits, is_later};
}

static bool is_finite(bp_point point) {
    return isfinite(point.x) && isfinite(point.y);
}

static bool has_no_area(const bp_box *box) {
    return box->min_x == box->max_x || box->min_y == box->max_y;
}

/* Whether the mover stays still on this axis, while its range there shares at most an edge with the
 * range of `box`. */
static bool only_slides(const bp_walk *walk, const bp_box *box, int axis) {
    const bp_box *mover = &walk->query.region;
    return walk->move[axis] == 0 && (bp_max_on(mover, axis) <= bp_min_on(box, axis) ||
                                     bp_max_on(box, axis) <= bp_min_on(mover, axis));
}

/* Whether the moving box leaves a box at the moment that it reaches it. Equal fractions alone do
 * not show that: from very far away, rounding makes them equal for a real hit too. So the mover
 * must either leave as the move begins, or enter on one axis just as it leaves on the other. */
static bool only_grazes(bp_interval x, bp_interval y, double fraction) {
    const double leave = BP_MIN(x.leave, y.leave);
    if (fraction != leave) {
        return false;
    }
    if (leave == 0) {
        return true;
    }
    const bool enters_x_as_it_leaves_y = x.enter == y.leave && y.enter < y.leave;
    const bool enters_y_as_it_leaves_x = y.enter == x.leave && x.enter < x.leave;
    return enters_x_as_it_leaves_y || enters_y_as_it_leaves_x;
}

/* Fills in `pending` and returns true if the box is hit within the walk's limit. */
static bool test_box(const cast_query *self, const bp_entry *entry, pending_hit *pending) {
    const bp_walk *walk = &self->walk;
    const bp_interval x = bp_touch_interval(walk, &entry->box, BP_X);
    const bp_interval y = bp_touch_interval(walk, &entry->box, BP_Y);
    const double enter = BP_MAX(x.enter, y.enter);
    const double leave = BP_MIN(x.leave, y.leave);
    const double fraction = BP_MAX(enter, 0);
    if (fraction > walk->limit || fraction > leave) {
        return false;
    }
    *pending = (pending_hit){.index = entry->id, .box = entry->box};
    memcpy(pending->fraction, &fraction, sizeof fraction);
    const bool starts_inside = self->is_ray ? enter <= 0 : enter < 0;
    if (!starts_inside) {
        if (x.enter == enter) {
            pending->axes |= BP_ENTERS_X;
        }
        if (y.enter == enter) {
            pending->axes |= BP_ENTERS_Y;
        }
    }
    /* A ray hits whatever it touches, but a box hits only what it would enter. */
    if (self->is_ray) {
        return true;
    }
    if (enter >= 1 || only_grazes(x, y, fraction)) {
        return false;
    }
    return !only_slides(walk, &entry->box, BP_X) && !only_slides(walk, &entry->box, BP_Y);
}

/* Moves `stopped` along one axis to where the hit stops it. Rounding to a float never takes an edge
 * past another box's edge, which is a float too. The error in the double might, so the leading edge
 * moves slightly less, and the trailing edge slightly more. */
static void advance_on(const cast_query *self, const pending_hit *pending, int axis,
                       bp_box *stopped) {
    const double move = self->walk.move[axis];
    const bool is_forward = move > 0;
    const float hit_edge =
        is_forward ? bp_min_on(&pending->box, axis) : bp_max_on(&pending->box, axis);
    const double front = (double)(is_forward ? bp_max_on(stopped, axis) : bp_min_on(stopped, axis));
    const double back = (double)(is_forward ? bp_min_on(stopped, axis) : bp_max_on(stopped, axis));
    double moved;
    float new_front;
    if (pending->axes & (1U << axis)) {
        moved = (double)hit_edge - front;
        new_front = hit_edge;
    } else {
        moved = move * fraction_of(pending);
        new_front = bp_to_float(front + moved * SLIGHTLY_LESS);
    }
    const float new_back = bp_to_float(back + moved * SLIGHTLY_MORE);
    if (is_forward) {
        *stopped = bp_slice(*stopped, axis, BP_MIN(new_back, new_front), new_front);
    } else {
        *stopped = bp_slice(*stopped, axis, new_front, BP_MAX(new_back, new_front));
    }
}

/* Makes the public form of a hit. A hit on a corner gets the normal of `corner_axis`. */
static bp_cast_hit describe_hit(const cast_query *self, const pending_hit *pending,
                                unsigned corner_axis) {
    const double *move = self->walk.move;
    const unsigned side = pending->axes == BP_ENTERS_CORNER ? corner_axis : pending->axes;
    bp_cast_hit hit = {
        .index = pending->index, .fraction = (float)fraction_of(pending), .box = self->request.box};
    advance_on(self, pending, BP_X, &hit.box);
    advance_on(self, pending, BP_Y, &hit.box);
    if (side == BP_ENTERS_X) {
        hit.normal.x = move[BP_X] > 0 ? -1 : 1;
    } else if (side == BP_ENTERS_Y) {
        hit.normal.y = move[BP_Y] > 0 ? -1 : 1;
    }
    return hit;
}

static bool visit(bp_query *query, const bp_entry *entry) {
    cast_query *self = (cast_query *)query;
    bp_walk *walk = &self->walk;
    pending_hit pending;
    if (!test_box(self, entry, &pending)) {
        return true;
    }
    BP_ASSERT(walk->kept <= self->wanted);
    const bool is_full = walk->kept == self->wanted;
    if (is_full && !is_later(&self->hits[0], &pending)) {
        return true;
    }
    if (self->request.accept) {
        const bp_cast_hit hit = describe_hit(self, &pending, BP_ENTERS_X);
        bp_before_callback(&query->callback);
        const bool is_accepted = self->request.accept(self->request.user, &hit);
        const bool running = true; /* rejecting a hit does not stop the cast */
        if (!bp_after_query_callback(query, running)) {
            return false;
        }
        if (!is_accepted) {
            return true;
        }
    }
    if (is_full) {
        bp_heap_replace_top(heap_of(self), walk->kept, &pending);
    } else {
        bp_heap_push(heap_of(self), walk->kept, &pending);
        walk->kept++;
    }
    if (walk->kept == self->wanted) {
        const pending_hit last = load_pending(&self->hits[0]);
        walk->limit = fraction_of(&last);
        walk->max_index = last.axes == BP_ENTERS_CORNER ? BP_ANY_INDEX : last.index;
    }
    return true;
}

/* Sorts the pending hits, and converts each to a bp_cast_hit in place. If one box's corner is hit
 * at the same fraction as another box's side, the corner is taken to be in a seam between the two
 * boxes. That hit then gets the side's normal. */
static void finish_hits(const cast_query *self) {
    double last_y_side_fraction = -1;
    pending_hit spare;
    bp_heap_sort(heap_of(self), self->walk.kept, &spare);
    for (size_t i = 0; i < self->walk.kept; i++) {
        const pending_hit pending = load_pending(&self->hits[i]);
        const double fraction = fraction_of(&pending);
        if (pending.axes == BP_ENTERS_Y) {
            last_y_side_fraction = fraction;
        }
        const unsigned corner_axis = fraction == last_y_side_fraction ? BP_ENTERS_Y : BP_ENTERS_X;
        self->hits[i] = describe_hit(self, &pending, corner_axis);
    }
}

bp_status bp_cast_box(const bp_detector *detector, const bp_cast *cast, bp_cast_hit *hits,
                      size_t wanted, size_t *found) {
    if (found) {
        *found = 0;
    }
    if (!detector || !cast || !found || (!hits && wanted > 0)) {
        return BP_ERROR_ARGUMENT;
    }
    cast_query self;
    const bp_cast *request = &self.request;
    bp_status status = bp_copy_versioned(&self.request, sizeof self.request, cast);
    if (status != BP_OK) {
        return status;
    }
    if (request->reserved) {
        return BP_ERROR_UNSUPPORTED;
    }
    bp_walk *walk = &self.walk;
    bp_start_walk(walk, detector, request->mask ? request->mask : BP_ALL_LAYERS, visit);
    bp_set_move(walk, request->box, (double)request->move.x, (double)request->move.y);
    self.is_ray = has_no_area(&request->box);
    self.hits = hits;
    self.wanted = wanted;
    if (!bp_box_is_valid(&request->box) || !is_finite(request->move)) {
        walk->query.status = BP_ERROR_ARGUMENT;
    } else if (wanted > 0) {
        if (bp_run_walk(detector, walk)) {
            finish_hits(&self);
            *found = walk->kept;
        }
    }
    return bp_finish_query(&walk->query);
}

/* Casts `a` by its move relative to `b`. On an axis where `b` moves too, the stopped box that this
 * gives is relative to `b`, so it is worked out again from the move of `a` alone. */
static bp_cast_hit find_impact(bp_box a, bp_point move_a, bp_box b, bp_point move_b) {
    const bp_cast_hit miss = {.index = BP_NONE};
    if (!bp_box_is_valid(&a) || !bp_box_is_valid(&b) || !is_finite(move_a) || !is_finite(move_b)) {
        return miss;
    }
    const double a_moves[2] = {(double)move_a.x, (double)move_a.y};
    const double b_moves[2] = {(double)move_b.x, (double)move_b.y};
    cast_query self;
    self.request.box = a;
    self.is_ray = has_no_area(&a);
    bp_set_move(&self.walk, a, a_moves[BP_X] - b_moves[BP_X], a_moves[BP_Y] - b_moves[BP_Y]);
    const bp_entry target = {.box = b, .id = 0};
    pending_hit pending;
    if (!test_box(&self, &target, &pending)) {
        return miss;
    }
    bp_cast_hit hit = describe_hit(&self, &pending, BP_ENTERS_X);
    for (int axis = BP_X; axis <= BP_Y; axis++) {
        const double moved = a_moves[axis] * fraction_of(&pending);
        if (b_moves[axis] != 0) {
            hit.box = bp_slice(hit.box, axis, bp_to_float((double)bp_min_on(&a, axis) + moved),
                               bp_to_float((double)bp_max_on(&a, axis) + moved));
        }
    }
    return hit;
}

bool bp_time_of_impact(bp_box a, bp_point move_a, bp_box b, bp_point move_b, bp_cast_hit *hit) {
    const bp_fp_mode caller_mode = bp_reset_fp_mode();
    const bp_cast_hit impact = find_impact(a, move_a, b, move_b);
    if (hit) {
        *hit = impact;
    }
    bp_restore_fp_mode(caller_mode);
    return impact.index != BP_NONE;
}
