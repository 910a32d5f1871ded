/* Moving, resizing and comparing boxes, and whole worlds of them. */
#ifndef BOX_GEOMETRY_H
#define BOX_GEOMETRY_H

#include "world.h"

#include <broadphase.h>
#include <math.h>

static inline bp_box box_moved(bp_box box, float x, float y) {
    return (bp_box){box.min_x + x, box.min_y + y, box.max_x + x, box.max_y + y};
}

/* Each side moves outwards, or inwards if `by` is negative. */
static inline bp_box box_grown(bp_box box, float by) {
    return (bp_box){box.min_x - by, box.min_y - by, box.max_x + by, box.max_y + by};
}

/* The part of the box that is in the area. One that is wholly outside is flattened against the
 * area's edge, so two boxes that collide still do when both are clipped to one area. */
static inline bp_box box_clipped(bp_box box, bp_box area) {
    return (bp_box){.min_x = fminf(fmaxf(box.min_x, area.min_x), area.max_x),
                    .min_y = fminf(fmaxf(box.min_y, area.min_y), area.max_y),
                    .max_x = fmaxf(fminf(box.max_x, area.max_x), area.min_x),
                    .max_y = fmaxf(fminf(box.max_y, area.max_y), area.min_y)};
}

/* The centre, as a box of no size. */
static inline bp_box box_centre(bp_box box) {
    const float x = box.min_x / 2 + box.max_x / 2;
    const float y = box.min_y / 2 + box.max_y / 2;
    return (bp_box){x, y, x, y};
}

static inline bool boxes_touch(bp_box a, bp_box b) {
    return a.min_x <= b.max_x && b.min_x <= a.max_x && a.min_y <= b.max_y && b.min_y <= a.max_y;
}

/* Whether each side of `a` is within `slack` of the same side of `b`. */
static inline bool boxes_match(bp_box a, bp_box b, float slack) {
    return fabsf(a.min_x - b.min_x) <= slack && fabsf(a.min_y - b.min_y) <= slack &&
           fabsf(a.max_x - b.max_x) <= slack && fabsf(a.max_y - b.max_y) <= slack;
}

static inline bool box_contains(bp_box outer, bp_box box) {
    return outer.min_x <= box.min_x && outer.min_y <= box.min_y && box.max_x <= outer.max_x &&
           box.max_y <= outer.max_y;
}

/* Whether `box` is inside `outer` and touches none of its edges. */
static inline bool box_strictly_contains(bp_box outer, bp_box box) {
    return outer.min_x < box.min_x && outer.min_y < box.min_y && box.max_x < outer.max_x &&
           box.max_y < outer.max_y;
}

/* Scales the box about the point 0, 0. A negative factor mirrors it, and min stays at or below
 * max. */
static inline bp_box box_scaled(bp_box box, float scale_x, float scale_y) {
    const float x1 = box.min_x * scale_x;
    const float y1 = box.min_y * scale_y;
    const float x2 = box.max_x * scale_x;
    const float y2 = box.max_y * scale_y;
    return (bp_box){fminf(x1, x2), fminf(y1, y2), fmaxf(x1, x2), fmaxf(y1, y2)};
}

/* Scales the walls and the boxes about the point 0, 0. */
static inline void scale_world(world *all, float scale_x, float scale_y) {
    all->bounds = box_scaled(all->bounds, scale_x, scale_y);
    for (size_t i = 0; i < all->count; i++) {
        all->boxes[i] = box_scaled(all->boxes[i], scale_x, scale_y);
    }
}

/* Moves the walls and the boxes together. */
static inline void move_world(world *all, float x, float y) {
    all->bounds = box_moved(all->bounds, x, y);
    for (size_t i = 0; i < all->count; i++) {
        all->boxes[i] = box_moved(all->boxes[i], x, y);
    }
}

#endif
