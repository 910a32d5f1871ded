/* The geometry of a drag: what the pointer takes hold of, and the box that results. */
#ifndef BOX_DRAG_H
#define BOX_DRAG_H

#include "document.h"

typedef enum grip_kind {
    GRIP_GROUND, /* a drag draws a new box */
    GRIP_BODY,   /* a drag moves the box */
    GRIP_CORNER  /* a drag resizes the box */
} grip_kind;

typedef struct grip {
    grip_kind kind;
    uint32_t box;      /* BP_NONE on the ground */
    box_record before; /* the box when it was taken */
    bp_point taken_at; /* the pointer then */
    bp_point anchor;   /* the corner that stays while the opposite one is dragged */
} grip;

grip grip_on_ground(bp_point at);

/* The pointer may miss a box by `reach`, in the world's units. */
grip grip_at(const world *boxes, bp_point at, double reach);

/* The walls that stop the drag. They are as far out as a float goes if nothing stops it. */
bp_box walls_for(const drawing *edited, const grip *held);

/* The box keeps its name, filter and speed, but leaves any enclosure that it was kept in. */
box_record dragged_box(const grip *held, bp_point to, bp_box walls);

#endif
