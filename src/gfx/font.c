#include "font.h"

#include <SDL_ttf.h>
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

/* SDL_ttf rounds to whole pixels. So advances are measured at a huge size, and small glyphs are
 * drawn four times too large and then shrunk, which places them to a quarter of a pixel. */
enum { MEASURING_SIZE = 1000, OVERSAMPLING = 4, LARGEST_OVERSAMPLED = 48, SLOTS = 4096 };

static const double capital_height = 0.727; /* of the size, in both families */

typedef struct glyph {
    uint64_t key; /* 0 in an empty slot */
    int advance;
    rect area; /* from the pen, which is on the baseline */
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

glyph_cache *glyph_cache_open(message *error) {
    static const unsigned char *const files[FACES] = {regular, medium, bold, code};
    static const int sizes[FACES] = {sizeof regular, sizeof medium, sizeof bold, sizeof code};
    glyph_cache *self = TTF_Init() == 0 ? calloc(1, sizeof *self) : NULL;
    for (size_t face = 0; self && face < FACES; face++) {
        /* The 1 hands the stream to the font, which closes it even on failure. */
        self->fonts[face] = TTF_OpenFontRW(SDL_RWFromConstMem(files[face], sizes[face]), 1, 1);
        if (self->fonts[face]) {
            TTF_SetFontHinting(self->fonts[face], TTF_HINTING_NONE);
        } else {
            glyph_cache_close(self);
            self = NULL;
        }
    }
    if (!self) {
        set_message(error, "cannot load the fonts: %s", TTF_GetError());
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

/* Shrinks the glyph by `factor`, after moving it right by `phase` of its own pixels. If memory runs
 * out, the glyph stays blank. */
static void render(glyph *made, TTF_Font *from, uint32_t character, int factor, int phase) {
    int left = 0;
    int top = 0;
    TTF_GlyphMetrics32(from, character, &left, NULL, NULL, &top, NULL);
    SDL_Surface *large = TTF_RenderGlyph32_Blended(from, character, (SDL_Color){0, 0, 0, 255});
    if (!large) {
        return;
    }
    const point corner = {min_int(left, 0) + phase, -max_int(TTF_FontAscent(from), top)};
    const rect area = {(int)floor(corner.x / factor), (int)floor(corner.y / factor),
                       large->w / factor + 2, large->h / factor + 2};
    made->mask = calloc((size_t)area.w, (size_t)area.h);
    made->area = made->mask ? area : (rect){0};
    for (int i = 0; i < made->area.w * made->area.h; i++) {
        const rect block =
            intersect((rect){(area.x + i % area.w) * factor - (int)corner.x,
                             (area.y + i / area.w) * factor - (int)corner.y, factor, factor},
                      (rect){0, 0, large->w, large->h});
        uint32_t sum = 0;
        for (int k = 0; k < block.w * block.h; k++) {
            sum += ((const uint32_t *)large->pixels)[(block.y + k / block.w) * large->pitch / 4 +
                                                     block.x + k % block.w] >>
                   24;
        }
        made->mask[i] = (uint8_t)(sum / (uint32_t)(factor * factor));
    }
    SDL_FreeSurface(large);
}

/* With a `factor` of 0 it is only measured. The result lasts until the next call. */
static const glyph *find_glyph(glyph_cache *self, typeface face, uint32_t character, int size,
                               int factor, int phase) {
    const uint64_t key = (uint64_t)character << 32 | (uint64_t)size << 8 | (uint64_t)factor << 4 |
                         (uint64_t)phase << 2 | face;
    if (self->count > SLOTS * 3 / 4) {
        clear(self);
    }
    size_t slot = key * UINT64_C(0x9E3779B97F4A7C15) >> 52;
    while (self->slots[slot].key && self->slots[slot].key != key) {
        slot = (slot + 1) % SLOTS;
    }
    glyph *found = &self->slots[slot];
    if (!found->key) {
        TTF_Font *from = self->fonts[face];
        character = TTF_GlyphIsProvided32(from, character) ? character : '?';
        self->count++;
        found->key = key;
        TTF_SetFontSize(from, size);
        TTF_GlyphMetrics32(from, character, NULL, NULL, NULL, NULL, &found->advance);
        if (factor > 0) {
            render(found, from, character, factor, phase);
        }
    }
    return found;
}

static double advance_of(glyph_cache *self, font type, uint32_t character) {
    return ((double)find_glyph(self, type.face, character, MEASURING_SIZE, 0, 0)->advance /
                MEASURING_SIZE +
            type.tracking) *
           type.size;
}

double text_width(glyph_cache *self, font type, const char *text, size_t bytes) {
    double width = 0;
    for (const char *at = text; *at && (size_t)(at - text) < bytes;) {
        width += advance_of(self, type, decode_character(&at));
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
            const glyph *shape =
                find_glyph(self, type.face, character, size, factor, (int)pen - x * factor);
            const rect area = shape->area;
            draw_mask(picture, (rect){x + area.x, baseline + area.y, area.w, area.h}, shape->mask,
                      paint);
        }
        at.x += advance_of(self, type, character);
    }
}
