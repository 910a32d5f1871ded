/* The column titles that the reader of box files knows, and what each one means. */
#ifndef COLUMN_NAMES_H
#define COLUMN_NAMES_H

#include "text.h"

/* What a column means. Where there is a role for each axis, the y role comes right after the x
 * role, so adding 1 to the x role gives the y role. */
typedef enum column_role {
    ROLE_X,
    ROLE_Y,
    ROLE_MIN_X,
    ROLE_MIN_Y,
    ROLE_MAX_X,
    ROLE_MAX_Y,
    ROLE_CENTRE_X,
    ROLE_CENTRE_Y,
    ROLE_WIDTH,
    ROLE_HEIGHT,
    ROLE_BX, /* ImageJ's min corner */
    ROLE_BY,
    ROLE_X0,
    ROLE_Y0,
    ROLE_X1,
    ROLE_Y1,
    ROLE_X2,
    ROLE_Y2,
    ROLE_X3,
    ROLE_Y3,
    ROLE_X4,
    ROLE_Y4,
    ROLE_VX, /* the first role that is not part of a box */
    ROLE_VY,
    ROLE_LAYERS,
    ROLE_MASK,
    ROLE_NAME,
    ROLE_ID,
    ROLE_MIN_Z,
    ROLE_MAX_Z, /* the max z, or the box's size along z */
    ROLE_Z1,    /* "z1" is the min z beside "z2", but the max z beside "z0" */
    ROLE_ANGLE,
    ROLE_HEADING, /* an angle if it holds numbers, but in a page layout it holds text */
    ROLE_CLASS,
    ROLE_NONE /* also the number of roles */
} column_role;

static inline bool is_part_of_box(column_role role) {
    return role < ROLE_VX;
}

/* The role of a title such as "x", "Min X (px)" or "bbox_w", or ROLE_NONE. */
column_role role_of(const char *title);

/* The role of a less usual title such as "pos_x", or ROLE_NONE. These roles are used only if the
 * titles that role_of knows are not enough to describe a box. */
column_role fallback_role_of(const char *title);

/* Whether the title suggests a column that says which scene a row belongs to, as "frame",
 * "image_id" and "level" do. */
bool is_scene_title(const char *title);

/* Whether two titles differ only in case, punctuation or a unit. */
bool same_title(const char *a, const char *b);

/* Whether the text is like "px" or "deg". */
bool is_unit(const char *text);

#endif
