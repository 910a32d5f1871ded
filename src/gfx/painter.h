/* A canvas with text, and the measures that all layout is done in. They grow with the canvas, so
 * that at least 106 characters by 25 lines fit from 640x360 up, at a text scale of 1. */
#ifndef PAINTER_H
#define PAINTER_H

#include "canvas.h"

typedef struct typeface typeface;
typedef struct hotspots hotspots;

/* Starts zeroed. */
typedef struct painter {
    canvas page;
    int cell, line; /* a character's width and a line's height */
    int unit;       /* the one spacing */
    int hair;       /* the thinnest line */
    typeface *face;
    hotspots *spots; /* where panels and buttons are noted; may be NULL */
} painter;

bool painter_resize(painter *self, int width, int height, double text_scale, message *error);
void painter_free(painter *self);

/* The same painter on a part of its canvas: see canvas_part. It is not to be freed. */
painter painter_part(const painter *whole, rect area);

/* The same with smaller type: for quiet text, or as small as it takes to fit this much. */
painter painter_quiet(const painter *from);
painter painter_fitting(const painter *from, int columns, int lines, int width, int height);

/* These take the top of the line. write_text returns where the text ends. */
int write_text(const painter *self, int x, int y, colour paint, const char *text);
void write_right(const painter *self, int right, int y, colour paint, const char *text);
void write_centred(const painter *self, int centre, int y, colour paint, const char *text);

/* Breaks text at spaces into lines of at most `columns`, and returns their number. Writes them
 * unless `self` is NULL. */
int write_wrapped(const painter *self, int x, int y, int columns, colour paint, const char *text);

/* The size of a panel around this much text. */
rect panel_size(const painter *self, int columns, int height);

/* Text on a patch of its own colour, centred on a point. Returns the patch. */
rect write_tag(const painter *self, int x, int y, colour paint, colour patch, const char *text);

/* Draws a panel, which takes the clicks that land on it, and returns the room inside its padding.
 */
rect draw_panel(const painter *self, rect area);

/* Rules off a panel's first line, and returns the top of the next. */
int draw_title_rule(const painter *self, rect inside);

#endif
