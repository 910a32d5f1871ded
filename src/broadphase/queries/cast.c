/* The first boxes that a moving box meets: a walk whose limit is the last of those kept so far. */
#include "best.h"
#include "detector.h"
#include "sized.h"

/* The axes on which a box is entered: none if it is overlapped from the start, and both at a
 * corner. */
enum { ACROSS_X = 1 << BP_X, ACROSS_Y = 1 << BP_Y, AT_CORNER = ACROSS_X | ACROSS_Y };

/* A hit in the making, which lives in the caller's array until the walk ends. Its fraction is a
 * double, as two boxes that tie in floats may not be met at once. */
typedef struct meeting {
    uint32_t index, axes;
    unsigned char fraction[sizeof(double)]; /* that array is not aligned for one */
    bp_box box;                             /* the one that was met */
} meeting;
_Static_assert(sizeof(meeting) == sizeof(bp_cast_hit), "a meeting fits where its hit will go");

typedef struct casting {
    bp_walk walk;
    bp_cast asked;
    bool is_ray;
    bp_cast_hit *hits;
    size_t wanted;
} casting;

static inline meeting meeting_at(const void *item) {
    meeting met;
    return *(meeting *)memcpy(&met, item, sizeof met);
}

static inline double fraction_of(const meeting *met) {
    double fraction;
    return *(double *)memcpy(&fraction, met->fraction, sizeof fraction);
}

static inline bool is_later(const void *item, const void *than) {
    const meeting a = meeting_at(item);
    const meeting b = meeting_at(than);
    if (fraction_of(&a) != fraction_of(&b)) {
        return fraction_of(&a) > fraction_of(&b);
    }
    return (a.axes == AT_CORNER) != (b.axes == AT_CORNER) ? a.axes == AT_CORNER : a.index > b.index;
}

BP_ALWAYS_INLINE bp_best heap_of(const casting *self) {
    return (bp_best){self->hits, sizeof *self->hits, is_later};
}

/* On an axis along which it does not move, a mover with area must be well inside. */
static bool only_slides(const bp_walk *walk, const bp_box *box, int axis) {
    const bp_box *mover = &walk->probe.region;
    return walk->move[axis] == 0 && (bp_max_on(mover, axis) <= bp_min_on(box, axis) ||
                                     bp_max_on(box, axis) <= bp_min_on(mover, axis));
}

static bool meets(const casting *self, const bp_entry *entry, meeting *met) {
    const bp_walk *walk = &self->walk;
    const bp_passage x = bp_passage_on(walk, &entry->box, BP_X);
    const bp_passage y = bp_passage_on(walk, &entry->box, BP_Y);
    const double enter = BP_MAX(x.enter, y.enter);
    const double leave = BP_MIN(x.leave, y.leave);
    const double fraction = BP_MAX(enter, 0);
    const bool is_inside = self->is_ray ? enter <= 0 : enter < 0;
    *met = (meeting){.index = entry->id,
                     .axes = is_inside ? 0
                                       : (x.enter == enter ? ACROSS_X : 0U) |
                                             (y.enter == enter ? ACROSS_Y : 0U),
                     .box = entry->box};
    memcpy(met->fraction, &fraction, sizeof fraction);
    if (fraction > walk->limit || fraction > leave) {
        return false;
    }
    /* From very far away a box is entered and left at fractions that round to the same, so it is
     * only grazed if it is left by the other axis. */
    const bool grazes =
        fraction == leave && (leave == 0 || (x.enter == y.leave && y.enter < y.leave) ||
                              (y.enter == x.leave && x.enter < x.leave));
    return self->is_ray || (enter < 1 && !grazes && !only_slides(walk, &entry->box, BP_X) &&
                            !only_slides(walk, &entry->box, BP_Y));
}

/* Moves the two edges on an axis. Rounding to a float never takes an edge past another box's, which
 * is a float too; but the error in the double might, so the front is held back by that much and the
 * back is brought on. */
static void advance_on(const casting *self, const meeting *met, int axis, bp_box *stopped) {
    const double move = self->walk.move[axis];
    const bool is_forward = move > 0;
    const float ahead = is_forward ? bp_min_on(&met->box, axis) : bp_max_on(&met->box, axis);
    const double front = (double)(is_forward ? bp_max_on(stopped, axis) : bp_min_on(stopped, axis));
    const double back = (double)(is_forward ? bp_min_on(stopped, axis) : bp_max_on(stopped, axis));
    const bool touches = met->axes & 1U << axis;
    const double moved = touches ? (double)ahead - front : move * fraction_of(met);
    const float new_front = touches ? ahead : bp_to_float(front + moved * (1 - 0x1p-50));
    const float new_back = bp_to_float(back + moved * (1 + 0x1p-50));
    *stopped = is_forward ? bp_slice(*stopped, axis, BP_MIN(new_back, new_front), new_front)
                          : bp_slice(*stopped, axis, new_front, BP_MAX(new_back, new_front));
}

/* `corner_axis` is the side that a corner counts as. */
static bp_cast_hit describe_hit(const casting *self, const meeting *met, unsigned corner_axis) {
    const double *move = self->walk.move;
    const unsigned side = met->axes == AT_CORNER ? corner_axis : met->axes;
    bp_cast_hit hit = {
        .index = met->index, .fraction = (float)fraction_of(met), .box = self->asked.box};
    advance_on(self, met, BP_X, &hit.box);
    advance_on(self, met, BP_Y, &hit.box);
    if (side == ACROSS_X) {
        hit.normal.x = move[BP_X] > 0 ? -1 : 1;
    } else if (side == ACROSS_Y) {
        hit.normal.y = move[BP_Y] > 0 ? -1 : 1;
    }
    return hit;
}

static bool visit(bp_probe *probe, const bp_entry *entry) {
    casting *self = (casting *)probe;
    bp_walk *walk = &self->walk;
    meeting met;
    if (!meets(self, entry, &met) || (walk->held == self->wanted && !is_later(self->hits, &met))) {
        return true;
    }
    if (self->asked.accept) {
        const bp_cast_hit hit = describe_hit(self, &met, ACROSS_X);
        bp_before_callback(&probe->guard);
        const bool is_accepted = self->asked.accept(self->asked.user, &hit);
        if (!bp_heed_callback(probe, true) || !is_accepted) {
            return probe->status == BP_OK;
        }
    }
    if (walk->held < self->wanted) {
        bp_add_to_best(heap_of(self), walk->held++, &met);
    } else {
        bp_replace_worst(heap_of(self), walk->held, &met);
    }
    if (walk->held == self->wanted) {
        const meeting last = meeting_at(self->hits);
        walk->limit = fraction_of(&last);
        walk->last_index = last.axes == AT_CORNER ? BP_ANY_INDEX : last.index;
    }
    return true;
}

/* A corner that is met together with a neighbour's side lies in a seam, and has that side's normal.
 */
static void finish_hits(const casting *self) {
    double side_fraction = -1;
    bp_sort_best(heap_of(self), self->walk.held, &(meeting){0});
    for (size_t i = 0; i < self->walk.held; i++) {
        const meeting met = meeting_at(&self->hits[i]);
        side_fraction = met.axes == ACROSS_Y ? fraction_of(&met) : side_fraction;
        self->hits[i] =
            describe_hit(self, &met, fraction_of(&met) == side_fraction ? ACROSS_Y : ACROSS_X);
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
    casting self;
    const bp_cast *asked = &self.asked;
    bp_status status = bp_read_sized(&self.asked, sizeof self.asked, cast);
    if (status != BP_OK || asked->reserved) {
        return status != BP_OK ? status : BP_ERROR_UNSUPPORTED;
    }
    bp_walk *walk = &self.walk;
    bp_start_walk(walk, detector, asked->mask ? asked->mask : BP_ALL_LAYERS, visit);
    bp_aim_walk(walk, asked->box, (double)asked->move.x, (double)asked->move.y);
    self.is_ray = asked->box.min_x == asked->box.max_x || asked->box.min_y == asked->box.max_y;
    self.hits = hits;
    self.wanted = wanted;
    if (!bp_box_is_valid(&asked->box) || !isfinite(asked->move.x) || !isfinite(asked->move.y)) {
        walk->probe.status = BP_ERROR_ARGUMENT;
    } else if (wanted > 0 && bp_run_walk(detector, walk)) {
        finish_hits(&self);
        *found = walk->held;
    }
    return bp_finish_probe(&walk->probe);
}
