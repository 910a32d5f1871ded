/* Measuring and drawing text in the embedded fonts. Text is drawn one glyph at a time, because
 * builds of SDL2_ttf differ in how they lay out a whole string. Hinting is off, so that a text's
 * width is proportional to its font size. */
#ifndef FONT_H
#define FONT_H

#include "canvas.h"

typedef enum typeface { FACE_REGULAR, FACE_MEDIUM, FACE_BOLD, FACE_CODE, FACES } typeface;

typedef struct font {
    typeface face;
    double size;
    double tracking; /* added to each glyph's width, as a share of the size */
} font;

typedef struct font_file {
    const unsigned char *bytes;
    size_t size;
} font_file;

font_file font_file_of(typeface face);

typedef struct glyph_cache glyph_cache;

/* NULL on failure. */
glyph_cache *glyph_cache_open(message *error);
void glyph_cache_close(glyph_cache *self);

/* The width in pixels of the first `bytes` of the text, or of all of it if it is shorter. */
double text_width(glyph_cache *self, font type, const char *text, size_t bytes);

/* Draws one line of text. `at.x` is its left end, and `at.y` is half way up its capital letters. */
void draw_text(glyph_cache *self, const canvas *picture, point at, font type, colour paint,
               const char *text);

#endif
