#include "box_drag.h"

#include "decimal.h"
#include "pick.h"

#include <float.h>
#include <math.h>

/* ---- Taking hold ---- */

grip grip_on_ground(bp_point pointer) {
    return (grip){.kind = GRIP_GROUND,
                  .box = BP_NONE,
                  .before = still_box((bp_box){0}),
                  .taken_at = pointer,
                  .anchor = pointer};
}

/* On one axis, whether the pointer is beyond an edge or within `reach` inside it. The reach inwards
 * is at most a quarter of the box, so that its middle can still be grabbed to move it. */
static bool is_near_edge(double pointer, double min, double max, double reach) {
    double inside = fmin(reach, (max - min) / 4);
    const bool is_near_min = pointer <= min + inside;
    const bool is_near_max = pointer >= max - inside;
    return max > min && (is_near_min || is_near_max);
}

static float farther_edge(float pointer, float min, float max) {
    const bool is_nearer_min = pointer - min < max - pointer;
    return is_nearer_min ? max : min;
}

grip grip_on_box(const world *boxes, uint32_t index, bp_point pointer) {
    const box_record before = get_box(boxes, index);
    const bp_box box = before.box;
    const bp_point anchor = {farther_edge(pointer.x, box.min_x, box.max_x),
                             farther_edge(pointer.y, box.min_y, box.max_y)};
    return (grip){
        .kind = GRIP_BODY, .box = index, .before = before, .taken_at = pointer, .anchor = anchor};
}

static grip grip_on_corner(const world *boxes, uint32_t index, bp_point pointer) {
    grip held = grip_on_box(boxes, index, pointer);
    held.kind = GRIP_CORNER;
    return held;
}

grip grip_at(const world *boxes, bp_point pointer, double reach) {
    const uint32_t index = pick_box(boxes, pointer.x, pointer.y, reach);
    if (index == BP_NONE) {
        return grip_on_ground(pointer);
    }
    const bp_box box = boxes->boxes[index];
    const double corner_reach = 2 * reach;
    if (is_near_edge(pointer.x, box.min_x, box.max_x, corner_reach) &&
        is_near_edge(pointer.y, box.min_y, box.max_y, corner_reach)) {
        return grip_on_corner(boxes, index, pointer);
    }
    return grip_on_box(boxes, index, pointer);
}

/* ---- Taking hold with a finger ---- */

/* In fingers' widths: the least side of the handles' frame, and the distance by which a finger may
 * miss even a large box. */
static const double min_frame_side = 1.4;
static const double min_finger_reach = 0.28;

static double shorter_side(bp_box box) {
    return fmin((double)box.max_x - box.min_x, (double)box.max_y - box.min_y);
}

bp_box frame_for_finger(bp_box box, double finger) {
    const double side = min_frame_side * finger;
    const double width = (double)box.max_x - box.min_x;
    const double height = (double)box.max_y - box.min_y;
    const float more_x = (float)fmax((side - width) / 2, 0);
    const float more_y = (float)fmax((side - height) / 2, 0);
    return (bp_box){box.min_x - more_x, box.min_y - more_y, box.max_x + more_x, box.max_y + more_y};
}

static bool is_on_handle(bp_box box, bp_point pointer, double finger) {
    const bp_box frame = frame_for_finger(box, finger);
    const double dx = fminf(fabsf(pointer.x - frame.min_x), fabsf(pointer.x - frame.max_x));
    const double dy = fminf(fabsf(pointer.y - frame.min_y), fabsf(pointer.y - frame.max_y));
    return hypot(dx, dy) <= finger / 2;
}

/* A box's target is the area in which a touch takes hold of it. It is at least a finger wide, but
 * no wider than need be, to leave empty space in which to draw. */
static bool is_on_target(bp_box box, bp_point pointer, double finger) {
    const double reach = fmax((finger - shorter_side(box)) / 2, min_finger_reach * finger);
    return pointer.x >= box.min_x - reach && pointer.x <= box.max_x + reach &&
           pointer.y >= box.min_y - reach && pointer.y <= box.max_y + reach;
}

grip grip_under_finger(const world *boxes, bp_point pointer, double finger, uint32_t chosen) {
    if (chosen != BP_NONE && is_on_handle(boxes->boxes[chosen], pointer, finger)) {
        return grip_on_corner(boxes, chosen, pointer);
    }
    const uint32_t index = pick_box(boxes, pointer.x, pointer.y, finger);
    if (index == BP_NONE) {
        return grip_on_ground(pointer);
    }
    const bp_box box = boxes->boxes[index];
    const bool is_large = shorter_side(box) >= min_frame_side * finger;
    if (is_large && is_on_handle(box, pointer, finger)) {
        return grip_on_corner(boxes, index, pointer);
    }
    if (is_on_target(box, pointer, finger)) {
        return grip_on_box(boxes, index, pointer);
    }
    return grip_on_ground(pointer);
}

/* ---- Dragging, one axis at a time ---- */

/* A box on one axis. */
typedef struct span {
    float min, max, size;
} span;

typedef struct axis_drag {
    float anchor;
    double distance; /* how far the pointer has moved */
    float low_wall, high_wall;
} axis_drag;

/* The span stops at the walls. A span that began beyond a wall cannot move farther out. */
static span moved_span(span old, axis_drag drag) {
    const double least = fmin((double)drag.low_wall - old.min, 0);
    const double most = fmax((double)drag.high_wall - old.max, 0);
    const double distance = clamp(drag.distance, least, most);
    if (distance == 0) {
        return old;
    }
    const float min = (float)(old.min + distance);
    if (!isfinite(old.size)) {
        return (span){min, (float)(old.max + distance), old.size};
    }
    if (distance == most) {
        /* It is placed from the wall, because min + size could round to just past the wall. */
        return (span){drag.high_wall - old.size, drag.high_wall, old.size};
    }
    return (span){min, min + old.size, old.size};
}

/* Returns the span between two edges, given in either order. Its size is the difference of their
 * decimal values, as a file would hold them, so that the saved size has no needless digits. */
static span span_between(float a, float b) {
    const float min = fminf(a, b);
    const float max = fmaxf(a, b);
    const double size = float_to_decimal(max, /*origin=*/0) - float_to_decimal(min, /*origin=*/0);
    return (span){min, max, (float)size};
}

static span resized_span(span old, axis_drag drag) {
    const float edge = drag.anchor == old.min ? old.max : old.min;
    const float lowest = fminf(drag.low_wall, edge);
    const float highest = fmaxf(drag.high_wall, edge);
    const float moved_edge = (float)clamp(edge + drag.distance, lowest, highest);
    if (moved_edge == edge) {
        return old;
    }
    return span_between(drag.anchor, moved_edge);
}

static span drawn_span(axis_drag drag) {
    const float start = (float)clamp(drag.anchor, drag.low_wall, drag.high_wall);
    const float end = (float)clamp(drag.anchor + drag.distance, drag.low_wall, drag.high_wall);
    return span_between(start, end);
}

static span dragged_span(grip_kind kind, span old, axis_drag drag) {
    if (kind == GRIP_BODY) {
        return moved_span(old, drag);
    }
    if (kind == GRIP_CORNER) {
        return resized_span(old, drag);
    }
    return drawn_span(drag);
}

box_record dragged_box(const grip *held, bp_point to, bp_box walls) {
    const box_record old = held->before;
    const span old_x = {old.box.min_x, old.box.max_x, old.move.width};
    const span old_y = {old.box.min_y, old.box.max_y, old.move.height};
    const axis_drag along_x = {.anchor = held->anchor.x,
                               .distance = (double)to.x - held->taken_at.x,
                               .low_wall = walls.min_x,
                               .high_wall = walls.max_x};
    const axis_drag along_y = {.anchor = held->anchor.y,
                               .distance = (double)to.y - held->taken_at.y,
                               .low_wall = walls.min_y,
                               .high_wall = walls.max_y};
    const span x = dragged_span(held->kind, old_x, along_x);
    const span y = dragged_span(held->kind, old_y, along_y);

    box_record dragged = old;
    dragged.box = (bp_box){x.min, y.min, x.max, y.max};
    dragged.move.width = x.size;
    dragged.move.height = y.size;
    dragged.enclosure = NO_ENCLOSURE;
    return dragged;
}

/* A box that moves by itself bounces off the walls, so it stays within them in any case. */
bp_box walls_for(const drawing *edited, const grip *held) {
    const bool moves_by_itself = held->before.move.vx != 0 || held->before.move.vy != 0;
    if (has_fixed_walls(edited) || moves_by_itself) {
        return edited->boxes.bounds;
    }
    return (bp_box){-FLT_MAX, -FLT_MAX, FLT_MAX, FLT_MAX};
}
