/* The shapes and text that the widgets ask for, kept so that they can be painted later. Positions
 * are in the theme's units, and are scaled to pixels only when they are painted. */
#ifndef DRAW_LIST_H
#define DRAW_LIST_H

#include "theme.h"

typedef enum shape_kind {
    SHAPE_RECT,
    SHAPE_SHADE,
    SHAPE_LINE,
    SHAPE_TRIANGLE,
    SHAPE_TEXT
} shape_kind;

typedef struct shape {
    shape_kind kind;
    colour paint;
    rect area;        /* of a rectangle, a shade or text */
    point points[3];  /* of a line or a triangle */
    double radius;    /* of the corners */
    double width;     /* of a line, or of a rectangle's border; 0 fills the rectangle */
    const char *text; /* add_shape copies it */
    font type;
    rect clip;
    bool is_unrecorded; /* it is on the screen, but left out of a recording */
} shape;

/* Anything past these limits is left out. That is not asserted, since a user's file decides how
 * much text some panels hold. */
enum { MAX_SHAPES = 8192, MAX_LIST_TEXT = 1 << 16 };

typedef struct draw_list {
    /* These two are given to the shapes that are added next. */
    rect clip;
    bool is_unrecorded;
    size_t count, text_size;
    shape shapes[MAX_SHAPES];
    char text[MAX_LIST_TEXT];
} draw_list;

void add_shape(draw_list *self, shape added);

/* Copies text into the list, where it lasts until the list is emptied. */
const char *keep_text(draw_list *self, const char *text, size_t bytes);

/* These convert a rectangle from the layout's units to pixels, and back. */
rect to_pixels(rect area, double scale);
rect from_pixels(rect area, double scale);

void paint_draw_list(const draw_list *self, const canvas *picture, glyph_cache *glyphs,
                     double scale, bool is_for_recording);

#endif
