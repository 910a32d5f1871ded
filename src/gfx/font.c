#include "font.h"

#include <SDL_ttf.h>
#include <assert.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* SDL_ttf reads a font's memory for as long as the font is open. */
static const unsigned char regular[] = {
#include "Inter-Regular.inc"
};
static const unsigned char medium[] = {
#include "Inter-Medium.inc"
};
static const unsigned char bold[] = {
#include "Inter-SemiBold.inc"
};
static const unsigned char code[] = {
#include "JetBrainsMono-Regular.inc"
};

/* SDL_ttf rounds to whole pixels, which is too coarse. So a glyph's advance (how far it moves the
 * pen) is measured at MEASURING_SIZE and scaled down. And glyphs of sizes up to LARGEST_OVERSAMPLED
 * are drawn four times too large and then shrunk, which places them to a quarter of a pixel. */
enum { MEASURING_SIZE = 1000, OVERSAMPLING = 4, LARGEST_OVERSAMPLED = 48 };

/* The cache is a hash table with linear probing, and is emptied when it is three quarters full. */
enum { SLOT_BITS = 12, SLOTS = 1 << SLOT_BITS };

static const double capital_height = 0.727; /* as a share of the font size, in both families */

typedef struct glyph {
    uint64_t key; /* 0 in an empty slot */
    int advance;
    rect area; /* relative to the pen position, which is on the baseline */
    uint8_t *mask;
} glyph;

struct glyph_cache {
    TTF_Font *fonts[FACES];
    size_t count;
    glyph slots[SLOTS];
};

static void clear(glyph_cache *self) {
    for (size_t i = 0; i < SLOTS; i++) {
        free(self->slots[i].mask);
        self->slots[i] = (glyph){0};
    }
    self->count = 0;
}

font_file font_file_of(typeface face) {
    static const font_file files[FACES] = {{regular, sizeof regular},
                                           {medium, sizeof medium},
                                           {bold, sizeof bold},
                                           {code, sizeof code}};
    return files[face];
}

static bool open_fonts(glyph_cache *self) {
    const int closes_stream = 1; /* SDL_ttf closes the stream, even on failure */
    const int first_size = 1;    /* find_glyph sets the real one */
    for (size_t face = 0; face < FACES; face++) {
        const font_file file = font_file_of((typeface)face);
        SDL_RWops *stream = SDL_RWFromConstMem(file.bytes, (int)file.size);
        self->fonts[face] = TTF_OpenFontRW(stream, closes_stream, first_size);
        if (!self->fonts[face]) {
            return false;
        }
        TTF_SetFontHinting(self->fonts[face], TTF_HINTING_NONE);
    }
    return true;
}

glyph_cache *glyph_cache_open(message *error) {
    glyph_cache *self = NULL;
    if (TTF_Init() == 0) {
        self = calloc(1, sizeof *self);
    }
    if (!self || !open_fonts(self)) {
        set_message(error, "cannot load the fonts: %s", TTF_GetError());
        glyph_cache_close(self);
        return NULL;
    }
    return self;
}

void glyph_cache_close(glyph_cache *self) {
    if (self) {
        clear(self);
        for (size_t face = 0; face < FACES && self->fonts[face]; face++) {
            TTF_CloseFont(self->fonts[face]);
        }
        free(self);
        TTF_Quit();
    }
}

/* The mean opacity of a square of pixels. Those outside the surface count as clear. */
static uint8_t mean_opacity(const SDL_Surface *surface, rect square) {
    const rect inside = intersect(square, (rect){0, 0, surface->w, surface->h});
    const uint32_t *pixels = surface->pixels;
    const int stride = surface->pitch / (int)sizeof *pixels;
    uint32_t sum = 0;
    for (int y = inside.y; y < inside.y + inside.h; y++) {
        for (int x = inside.x; x < inside.x + inside.w; x++) {
            sum += pixels[y * stride + x] >> 24;
        }
    }
    return (uint8_t)(sum / (uint32_t)(square.w * square.h));
}

/* Fills in a glyph's mask and area. The glyph is drawn `factor` times too large, moved right by
 * `phase` pixels of that large picture, and then shrunk. If memory runs out, the glyph stays
 * blank. */
static void render(glyph *made, TTF_Font *source_font, uint32_t character, int factor, int phase) {
    int left = 0;
    int top = 0;
    TTF_GlyphMetrics32(source_font, character, &left, NULL, NULL, &top, NULL);
    SDL_Surface *large =
        TTF_RenderGlyph32_Blended(source_font, character, (SDL_Color){0, 0, 0, 255});
    if (!large) {
        return;
    }
    /* Where the surface's top left corner is, relative to the pen. */
    const point corner = {min_int(left, 0) + phase, -max_int(TTF_FontAscent(source_font), top)};
    /* The 2 extra pixels allow for a partly covered pixel at each end. */
    const rect area = {(int)floor(corner.x / factor), (int)floor(corner.y / factor),
                       large->w / factor + 2, large->h / factor + 2};
    made->mask = calloc((size_t)area.w, (size_t)area.h);
    if (!made->mask) {
        SDL_FreeSurface(large);
        return;
    }
    made->area = area;
    for (int y = 0; y < area.h; y++) {
        for (int x = 0; x < area.w; x++) {
            const rect square = {.x = (area.x + x) * factor - (int)corner.x,
                                 .y = (area.y + y) * factor - (int)corner.y,
                                 .w = factor,
                                 .h = factor};
            made->mask[y * area.w + x] = mean_opacity(large, square);
        }
    }
    SDL_FreeSurface(large);
}

/* Returns a glyph from the cache, adding it if it is new. With a `factor` of 0 it is only measured,
 * and has no mask. The result is valid until the next call. */
static const glyph *find_glyph(glyph_cache *self, typeface face, uint32_t character, int size,
                               int factor, int phase) {
    assert(face < FACES && factor <= OVERSAMPLING);
    const uint64_t key = (uint64_t)character << 32 | (uint64_t)size << 8 | (uint64_t)factor << 4 |
                         (uint64_t)phase << 2 | face;
    if (self->count > SLOTS * 3 / 4) {
        clear(self);
    }
    const uint64_t hash = key * UINT64_C(0x9E3779B97F4A7C15); /* Fibonacci hashing */
    size_t slot = (size_t)(hash >> (64 - SLOT_BITS));
    while (self->slots[slot].key && self->slots[slot].key != key) {
        slot = (slot + 1) % SLOTS;
    }
    glyph *found = &self->slots[slot];
    if (!found->key) {
        TTF_Font *source_font = self->fonts[face];
        if (!TTF_GlyphIsProvided32(source_font, character)) {
            character = '?';
        }
        self->count++;
        found->key = key;
        TTF_SetFontSize(source_font, size);
        TTF_GlyphMetrics32(source_font, character, NULL, NULL, NULL, NULL, &found->advance);
        if (factor > 0) {
            render(found, source_font, character, factor, phase);
        }
    }
    return found;
}

static double advance_of(glyph_cache *self, font type, uint32_t character) {
    const glyph *measured =
        find_glyph(self, type.face, character, MEASURING_SIZE, /*factor=*/0, /*phase=*/0);
    const double share_of_size = (double)measured->advance / MEASURING_SIZE;
    return (share_of_size + type.tracking) * type.size;
}

double text_width(glyph_cache *self, font type, const char *text, size_t bytes) {
    double width = 0;
    const char *at = text;
    while (*at && (size_t)(at - text) < bytes) {
        const uint32_t character = decode_character(&at);
        width += advance_of(self, type, character);
    }
    return width;
}

void draw_text(glyph_cache *self, const canvas *picture, point at, font type, colour paint,
               const char *text) {
    const int factor = type.size <= LARGEST_OVERSAMPLED ? OVERSAMPLING : 1;
    const int size = max_int((int)lround(type.size * factor), 1);
    const int baseline = (int)lround(at.y + type.size * capital_height / 2);
    while (*text) {
        const uint32_t character = decode_character(&text);
        const double pen = round(at.x * factor);
        const int x = (int)floor(pen / factor);
        if (character != ' ') {
            const int phase = (int)pen - x * factor;
            const glyph *shape = find_glyph(self, type.face, character, size, factor, phase);
            const rect area = shape->area;
            draw_mask(picture, (rect){x + area.x, baseline + area.y, area.w, area.h}, shape->mask,
                      paint);
        }
        at.x += advance_of(self, type, character);
    }
}
