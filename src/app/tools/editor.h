/* Moving, resizing, drawing and deleting boxes by hand. */
#ifndef EDITOR_H
#define EDITOR_H

#include "lab.h"

typedef enum grip { GRIP_NONE, GRIP_BODY, GRIP_CORNER, GRIP_GROUND } grip;

typedef struct editor {
    uint32_t box;    /* held, or else under the pointer; BP_NONE if there is none */
    grip grip;       /* what the pointer has hold of, or would have */
    bool is_pressed; /* the button is down, and a held box stands still */
    bool has_moved;
    box_record before;   /* the held box as it was taken */
    bp_point taken_at;   /* the pointer then */
    bp_point anchor;     /* the corner that stays while the opposite one is dragged */
    uint64_t taken_from; /* the stage's replaced_at then */
} editor;

#endif
