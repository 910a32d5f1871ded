/* The geometry of a drag: what the pointer takes hold of, and the box that results. */
#ifndef BOX_DRAG_H
#define BOX_DRAG_H

#include "document.h"

typedef enum grip_kind {
    GRIP_GROUND, /* empty space, where a drag draws a new box */
    GRIP_BODY,   /* a drag moves the box */
    GRIP_CORNER  /* a drag resizes the box */
} grip_kind;

typedef struct grip {
    grip_kind kind;
    uint32_t box;      /* BP_NONE if the pointer is on no box */
    box_record before; /* the box as it was when the drag began */
    bp_point taken_at; /* where the pointer was when the drag began */
    bp_point anchor;   /* the corner that stays while the opposite one is dragged */
} grip;

grip grip_on_ground(bp_point pointer);

/* Returns what a press at `pointer` would take hold of. The pointer may miss a box by `reach`, in
 * the world's units. */
grip grip_at(const world *boxes, bp_point pointer, double reach);

/* Returns a grip on the whole of a box. */
grip grip_on_box(const world *boxes, uint32_t index, bp_point pointer);

/* For a finger, a box's handles are at the corners of this frame. It is larger than a small box, so
 * that the box itself can still be touched. `finger` is a finger's width in the world's units. */
bp_box frame_for_finger(bp_box box, double finger);

/* Like grip_at, for a finger. `chosen` is the box whose handles are on show, or BP_NONE. A small
 * box can be resized only while its handles are on show, so that a near miss moves it. */
grip grip_under_finger(const world *boxes, bp_point pointer, double finger, uint32_t chosen);

/* Returns the walls that limit the drag. If nothing limits it, they are at -FLT_MAX and FLT_MAX. */
bp_box walls_for(const drawing *edited, const grip *held);

/* Returns the box that results from dragging to `to`. It keeps its name, filter and speed, but
 * leaves any enclosure that it was kept in. */
box_record dragged_box(const grip *held, bp_point to, bp_box walls);

#endif
