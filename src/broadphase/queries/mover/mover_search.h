/* Finding the obstacles in a region, or along a leg, which is one straight part of a move. Each
 * bp_move_box call begins with one wide search, whose obstacles are kept in `nearby`. A later
 * search uses that list if it covers the area, and otherwise asks the detector. */
#ifndef BP_MOVER_SEARCH_H
#define BP_MOVER_SEARCH_H

#include "mover_geometry.h"

/* The relative error that a search allows for: a few roundings of a float. */
#define BP_SEARCH_ERROR (4 * (double)FLT_EPSILON)

/* A distance from the mover, with enough added to cover the rounding of its edges. */
static inline double bp_padded_distance(const bp_move_query *self, int axis, double distance) {
    const double scale =
        bp_magnitude((double)self->position.on[axis]) + (double)self->extent.on[axis];
    return distance + (scale + distance) * BP_SEARCH_ERROR + (double)FLT_MIN;
}

/* The most by which two edges near the mover may differ, although the game means them to be level,
 * such as a floor and the top of a crate in a pit. Near the origin the mover's own rounding is
 * tiny, so a small share of its extent is added, to cover the rounding of a much larger crate. */
static inline double bp_level_error(const bp_move_query *self, int axis) {
    const double share_of_extent = 1.0 / 4096;
    return bp_padded_distance(self, axis, (double)self->extent.on[axis] * share_of_extent);
}

static inline bp_box bp_region_around(const bp_move_query *self, bp_vector position,
                                      double distance) {
    const bp_box box = bp_mover_box(self, position);
    const double x = bp_padded_distance(self, BP_X, distance);
    const double y = bp_padded_distance(self, BP_Y, distance);
    return (bp_box){bp_to_float((double)box.min_x - x), bp_to_float((double)box.min_y - y),
                    bp_to_float((double)box.max_x + x), bp_to_float((double)box.max_y + y)};
}

/* Gives `on_obstacle` each obstacle in `nearby` that touches the region. Returns false, having done
 * nothing, if the region reaches outside the area that `nearby` covers. */
static inline bool bp_search_nearby(bp_move_query *self, bp_box region,
                                    bp_obstacle_fn *on_obstacle) {
    if (!bp_contains(&self->nearby_region, &region)) {
        return false;
    }
    self->searched_region = bp_union(self->searched_region, region);
    for (size_t i = 0; i < self->nearby_count; i++) {
        if (bp_touch(&region, &self->nearby[i].box)) {
            on_obstacle(self, &self->nearby[i]);
        }
    }
    return true;
}

/* After an error the detector must not be searched: a callback may have replaced its boxes. */
static inline bool bp_move_has_failed(const bp_move_query *self) {
    return self->walk.query.status != BP_OK;
}

/* Gives `on_obstacle` each obstacle that touches the region. */
static inline void bp_search_obstacles(bp_move_query *self, bp_box region,
                                       bp_obstacle_fn *on_obstacle) {
    if (bp_search_nearby(self, region, on_obstacle)) {
        return;
    }
    if (bp_move_has_failed(self)) {
        return;
    }
    self->on_obstacle = on_obstacle;
    self->walk.query.region = region;
    bp_run_region_query(self->detector, &self->walk.query);
}

static inline double bp_leg_on(const bp_move_query *self, int axis) {
    return (double)self->target.on[axis] - (double)self->position.on[axis];
}

/* Gives `on_obstacle` at least the obstacles that the leg touches up to the fraction `limit`. */
static inline void bp_search_leg(bp_move_query *self, double limit, bp_obstacle_fn *on_obstacle) {
    const double x = bp_leg_on(self, BP_X);
    const double y = bp_leg_on(self, BP_Y);
    const double error = (bp_magnitude(x) + bp_magnitude(y)) * BP_SEARCH_ERROR;
    const bp_box start = bp_region_around(self, self->position, error);
    const bp_box end = bp_region_around(self, self->target, error);
    if (bp_search_nearby(self, bp_union(start, end), on_obstacle)) {
        return;
    }
    if (bp_move_has_failed(self)) {
        return;
    }
    self->on_obstacle = on_obstacle;
    bp_set_move(&self->walk, start, x, y);
    self->walk.limit = limit;
    bp_run_walk(self->detector, &self->walk);
}

/* A move is long if it is more than this many times the size of the mover. */
enum { BP_LONG_MOVE = 8 };

/* The region for the call's first search. It covers the whole move, plus max_push on every side.
 * For a long move it covers only the start, because casting along the path is then cheaper. */
static inline bp_box bp_first_region(const bp_move_query *self) {
    const double reach = (double)self->request.max_push;
    const double length =
        bp_magnitude((double)self->move.on[BP_X]) + bp_magnitude((double)self->move.on[BP_Y]);
    const bp_box start = bp_region_around(self, self->position, reach);
    const double size = (double)BP_MAX(self->extent.on[BP_X], self->extent.on[BP_Y]);
    if (length > BP_LONG_MOVE * size) {
        return start;
    }
    return bp_union(start, bp_region_around(self, bp_end_of_move(self), reach));
}

#endif
