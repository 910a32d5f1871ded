/* A canvas with text, and the measures that all layout is done in. They grow with the canvas, so
 * that at least 106 characters by 25 lines fit from 640x360 up. */
#ifndef PAINTER_H
#define PAINTER_H

#include "canvas.h"

#include <SDL_ttf.h>

enum { GLYPHS = 256 + 16 };

/* Starts zeroed. */
typedef struct painter {
    canvas page;
    int cell, line; /* a character's width and a line's height */
    int unit;       /* the one spacing */
    int hair;       /* the thinnest line */
    int font_size;
    bool started;
    TTF_Font *font;
    SDL_Surface *glyphs[GLYPHS]; /* rendered on first use */
} painter;

bool painter_resize(painter *self, int width, int height, message *error);
void painter_free(painter *self);

/* These take the top of the line. write_text returns where the text ends. */
int write_text(painter *self, int x, int y, colour paint, const char *text);
void write_right(painter *self, int right, int y, colour paint, const char *text);
void write_centred(painter *self, int centre, int y, colour paint, const char *text);

/* Breaks text at spaces into lines of at most `columns`, and returns their number. Writes them
 * unless `self` is NULL. */
int write_wrapped(painter *self, int x, int y, int columns, colour paint, const char *text);

/* The size of a panel around this much text. */
rect panel_size(const painter *self, int columns, int height);

/* Draws a panel, and returns the room inside its padding. */
rect draw_panel(const painter *self, rect area);

/* Rules off a panel's first line, and returns the top of the next. */
int draw_title_rule(const painter *self, rect inside);

#endif
