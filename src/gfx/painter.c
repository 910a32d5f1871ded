#include "painter.h"

#include "buttons.h"

#include <SDL_ttf.h>
#include <stdlib.h>
#include <string.h>

/* Static, because SDL_ttf reads a font's memory for as long as the font is open. */
static const unsigned char font_file[] = {
#include "font_bytes.inc"
};

/* What the font has beyond Latin-1. */
static const uint32_t symbols[] = {0x2013, 0x2026, 0x2190, 0x2191, 0x2192, 0x2193, 0x2713, 0x2717};

enum { TINIEST_FONT = 6, SMALLEST_FONT = 10, LARGEST_FONT = 400, FONT_AT_720 = 15 };

struct typeface {
    int size;
    typeface *next; /* a smaller size that has been needed, which is closed with this one */
    TTF_Font *font;
    SDL_Surface *glyphs[256 + COUNT_OF(symbols)]; /* rendered on first use */
};

static void close_face(typeface *face) {
    if (!face) {
        return;
    }
    close_face(face->next);
    for (size_t i = 0; i < COUNT_OF(face->glyphs); i++) {
        SDL_FreeSurface(face->glyphs[i]);
    }
    if (face->font) {
        TTF_CloseFont(face->font);
    }
    free(face);
    TTF_Quit();
}

/* NULL on failure. */
static typeface *open_face(int size) {
    typeface *face = calloc(1, sizeof *face);
    if (!face || TTF_Init() != 0) {
        free(face);
        return NULL;
    }
    face->size = size;
    /* The 1 hands the stream to the font, which closes it even on failure. */
    face->font = TTF_OpenFontRW(SDL_RWFromConstMem(font_file, sizeof font_file), 1, size);
    if (!face->font) {
        close_face(face);
        return NULL;
    }
    /* Hinted shapes vary with FreeType's version. */
    TTF_SetFontHinting(face->font, TTF_HINTING_NONE);
    return face;
}

static void use_face(painter *self, typeface *face) {
    self->face = face;
    self->cell = (face->size * 6 + 5) / 10;
    self->line = face->size * 14 / 10;
    self->unit = self->cell;
}

bool painter_resize(painter *self, int width, int height, double text_scale, message *error) {
    if (!canvas_resize(&self->page, width, height, error)) {
        return false;
    }
    int usual =
        max_int(SMALLEST_FONT, min_int(width * FONT_AT_720 / 1280, height * FONT_AT_720 / 720));
    int size = max_int(TINIEST_FONT, min_int((int)(usual * text_scale + 0.5), LARGEST_FONT));
    self->hair = max_int(1, usual / FONT_AT_720);
    if (!self->face || size != self->face->size) {
        close_face(self->face);
        self->face = open_face(size);
    }
    if (!self->face) {
        return fail(error, "cannot load the font: %s", TTF_GetError());
    }
    use_face(self, self->face);
    return true;
}

/* If memory runs out, the type stays as large as it was. */
static painter painter_at(const painter *from, int size) {
    painter result = *from;
    typeface **face = &result.face;
    size = max_int(size, TINIEST_FONT);
    while (*face && (*face)->size != size) {
        face = &(*face)->next;
    }
    *face = *face ? *face : open_face(size);
    if (*face) {
        use_face(&result, *face);
    }
    return result;
}

painter painter_quiet(const painter *from) {
    const int size = from->face->size;
    return painter_at(from, max_int(size * 4 / 5, min_int(size, SMALLEST_FONT - 1)));
}

painter painter_fitting(const painter *from, int columns, int lines, int width, int height) {
    int size = from->face->size;
    while (size > TINIEST_FONT &&
           ((size * 6 + 5) / 10 * columns > width || size * 14 / 10 * lines > height)) {
        size--;
    }
    return painter_at(from, size);
}

void painter_free(painter *self) {
    close_face(self->face);
    canvas_free(&self->page);
    *self = (painter){0};
}

painter painter_part(const painter *whole, rect area) {
    painter part = *whole;
    part.page = canvas_part(&whole->page, area);
    return part;
}

/* NULL if SDL_ttf has run out of memory, and then the character is left out. */
static SDL_Surface *glyph_for(typeface *self, uint32_t code) {
    size_t slot = code < 256 ? code : '?';
    for (size_t i = 0; i < COUNT_OF(symbols); i++) {
        slot = symbols[i] == code ? 256 + i : slot;
    }
    if (!self->glyphs[slot]) {
        self->glyphs[slot] = TTF_RenderGlyph32_Blended(self->font, slot == '?' ? '?' : code,
                                                       (SDL_Color){255, 255, 255, 255});
    }
    return self->glyphs[slot];
}

static int write_some(const painter *self, int x, int y, colour paint, const char *text,
                      const char *end) {
    for (; text < end; x += self->cell) {
        uint32_t code = decode_character(&text);
        SDL_Surface *glyph = code == ' ' ? NULL : glyph_for(self->face, code);
        if (glyph) {
            stamp(&self->page, x, y, glyph, paint);
        }
    }
    return x;
}

int write_text(const painter *self, int x, int y, colour paint, const char *text) {
    return write_some(self, x, y, paint, text, text + strlen(text));
}

void write_right(const painter *self, int right, int y, colour paint, const char *text) {
    write_text(self, right - text_length(text) * self->cell, y, paint, text);
}

void write_centred(const painter *self, int centre, int y, colour paint, const char *text) {
    write_text(self, centre - text_length(text) * self->cell / 2, y, paint, text);
}

int write_wrapped(const painter *self, int x, int y, int columns, colour paint, const char *text) {
    int lines = 0;
    for (; *text; lines++) {
        const char *end = text;
        const char *space = NULL;
        for (int length = 0; *end && length < max_int(columns, 1); length++) {
            decode_character(&end);
            space = *end == ' ' ? end : space;
        }
        end = *end && space ? space : end;
        if (self) {
            write_some(self, x, y + lines * self->line, paint, text, end);
        }
        text = end + strspn(end, " ");
    }
    return lines;
}

rect write_tag(const painter *self, int x, int y, colour paint, colour patch, const char *text) {
    int width = text_length(text) * self->cell + self->cell / 2;
    rect area = {x - width / 2, y - self->line / 2, width, self->line};
    fill(&self->page, area, patch);
    write_centred(self, x, area.y, paint, text);
    return area;
}

rect panel_size(const painter *self, int columns, int height) {
    return (rect){0, 0, columns * self->cell + 2 * self->unit, height + self->unit};
}

rect draw_panel(const painter *self, rect area) {
    add_hotspot(self, (hotspot){.area = area});
    fill(&self->page, area, PANEL);
    outline(&self->page, area, self->hair, FRAME);
    return (rect){area.x + self->unit, area.y + self->unit / 2, area.w - 2 * self->unit,
                  area.h - self->unit};
}

int draw_title_rule(const painter *self, rect inside) {
    int y = inside.y + self->line + self->unit / 4;
    fill(&self->page, (rect){inside.x, y, inside.w, self->hair}, HAIRLINE);
    return y + self->unit / 2;
}
