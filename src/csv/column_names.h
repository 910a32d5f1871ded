/* The titles that the reader knows, and what each one means. */
#ifndef COLUMN_NAMES_H
#define COLUMN_NAMES_H

#include "text.h"

/* What a column means. Where there is a role for each axis, that of y follows that of x. */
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
    ROLE_MAX_Z, /* or the depth */
    ROLE_Z1,    /* like x1, it may be either end */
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

/* The role of a title such as "pos_x". It is used only if the titles that role_of knows make no
 * box. */
column_role fallback_role_of(const char *title);

/* Whether the title is like "frame", "image_id" or "level". */
bool is_scene_title(const char *title);

/* Whether two titles differ only in case, punctuation or a unit. */
bool same_title(const char *a, const char *b);

/* Whether the text is like "px" or "deg". */
bool is_unit(const char *text);

#endif
