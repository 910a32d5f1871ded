/* Each frame has a palette of its own, and leaves the pixels that have not changed transparent. */
#include "gif_file.h"

#include "output.h"

#include <gif_lib.h>
#include <limits.h>
#include <math.h>
#include <stdlib.h>

/* Colours are counted in bins of six bits a channel. */
enum { BINS = 1 << 18, COLOURS = 255, UNCHANGED = COLOURS };

typedef struct bin {
    uint32_t pixels;
    colour sample;
    uint8_t index; /* in the palette */
} bin;

struct gif_file {
    output file;
    GifFileType *gif;
    canvas now, before;
    GifPixelType *row;
    bin bins[BINS];
    bin *used[BINS];
    size_t used_count;
};

static int write_bytes(GifFileType *gif, const GifByteType *bytes, int count) {
    FILE *stream = ((gif_file *)gif->UserData)->file.stream;
    return stream ? (int)fwrite(bytes, 1, (size_t)count, stream) : 0;
}

gif_file *gif_open(const char *path, message *error) {
    gif_file *self = calloc(1, sizeof *self);
    if (!self || !(self->gif = EGifOpen(self, write_bytes, NULL))) {
        set_message(error, "out of memory");
    } else if (path ? output_open(&self->file, path, WRITES_ATOMIC, error)
                    : output_open_numbered(&self->file, "gif", error)) {
        return self;
    }
    gif_free(self);
    return NULL;
}

static bool check(const gif_file *self, bool written, message *error) {
    return output_flush(&self->file, error) &&
           (written || fail(error, "%s: out of memory", self->file.name.text));
}

static bool write_header(gif_file *self, const canvas *picture, message *error) {
    static const GifByteType for_ever[] = {1, 0, 0};
    if (!canvas_resize(&self->now, picture->width, picture->height, error) ||
        !canvas_resize(&self->before, picture->width, picture->height, error)) {
        return false;
    }
    fill_rect(&self->before, (rect){0, 0, picture->width, picture->height},
              0x010203); /* on no screen */
    self->row = malloc((size_t)picture->width);
    EGifSetGifVersion(self->gif, true);
    return check(self,
                 self->row &&
                     EGifPutScreenDesc(self->gif, picture->width, picture->height, 8, 0, NULL) &&
                     EGifPutExtensionLeader(self->gif, APPLICATION_EXT_FUNC_CODE) &&
                     EGifPutExtensionBlock(self->gif, 11, "NETSCAPE2.0") &&
                     EGifPutExtensionBlock(self->gif, sizeof for_ever, for_ever) &&
                     EGifPutExtensionTrailer(self->gif),
                 error);
}

/* NULL if the pixel has not changed. */
static bin *bin_at(gif_file *self, size_t pixel) {
    colour paint = canvas_row(&self->now, 0)[pixel] & 0xFFFFFF;
    if (paint == (canvas_row(&self->before, 0)[pixel] & 0xFFFFFF)) {
        return NULL;
    }
    return &self->bins[(paint >> 6 & 0x3F000) | (paint >> 4 & 0xFC0) | (paint >> 2 & 0x3F)];
}

static int commonest_first(const void *left, const void *right) {
    const bin *a = *(bin *const *)left;
    const bin *b = *(bin *const *)right;
    return a->pixels != b->pixels ? (a->pixels < b->pixels) - (a->pixels > b->pixels)
                                  : (a > b) - (a < b);
}

static uint8_t nearest_in(const GifColorType *palette, colour paint) {
    int least = INT_MAX;
    uint8_t nearest = 0;
    for (int i = 0; i < COLOURS; i++) {
        int red = palette[i].Red - (int)(paint >> 16 & 0xFF);
        int green = palette[i].Green - (int)(paint >> 8 & 0xFF);
        int blue = palette[i].Blue - (int)(paint & 0xFF);
        int apart = red * red + green * green + blue * blue;
        nearest = apart < least ? (uint8_t)i : nearest;
        least = min_int(least, apart);
    }
    return nearest;
}

/* The commonest of the colours that have changed; the rest take the nearest of those. */
static void choose_palette(gif_file *self, GifColorType *palette) {
    while (self->used_count > 0) {
        self->used[--self->used_count]->pixels = 0;
    }
    for (size_t pixel = 0; pixel < (size_t)self->now.width * (size_t)self->now.height; pixel++) {
        bin *own = bin_at(self, pixel);
        if (own && own->pixels++ == 0) {
            self->used[self->used_count++] = own;
        }
        /* Flat colours, which must stay exact, are those that fill a run. */
        const uint32_t *now = canvas_row(&self->now, 0) + pixel;
        if (own && (own->pixels == 1 || now[0] == now[-1])) {
            own->sample = *now;
        }
    }
    qsort(self->used, self->used_count, sizeof(bin *), commonest_first);
    for (size_t i = 0; i < self->used_count; i++) {
        colour paint = self->used[i]->sample;
        self->used[i]->index = i < COLOURS ? (uint8_t)i : nearest_in(palette, paint);
        if (i < COLOURS) {
            palette[i] = (GifColorType){(GifByteType)(paint >> 16), (GifByteType)(paint >> 8),
                                        (GifByteType)paint};
        }
    }
}

static bool write_frame(gif_file *self, int hundredths) {
    const int width = self->now.width;
    GifColorType palette[COLOURS + 1] = {{0}};
    choose_palette(self, palette);
    GifByteType control[4];
    EGifGCBToExtension(&(GraphicsControlBlock){DISPOSE_DO_NOT, false, hundredths, UNCHANGED},
                       control);
    bool ok = EGifPutExtension(self->gif, GRAPHICS_EXT_FUNC_CODE, sizeof control, control) &&
              EGifPutImageDesc(self->gif, 0, 0, width, self->now.height, false,
                               &(ColorMapObject){COUNT_OF(palette), 8, false, palette});
    for (size_t y = 0; ok && y < (size_t)self->now.height; y++) {
        for (size_t x = 0; x < (size_t)width; x++) {
            const bin *own = bin_at(self, y * (size_t)width + x);
            self->row[x] = own ? own->index : UNCHANGED;
        }
        ok = EGifPutLine(self->gif, self->row, width);
    }
    return ok;
}

/* After the window has changed size, its picture is fitted into the top left of the first size. */
static void copy_scaled(const canvas *to, const canvas *from) {
    const double step = fmax((double)from->width / to->width, (double)from->height / to->height);
    for (int y = 0; y < to->height; y++) {
        for (int x = 0; x < to->width; x++) {
            const point at = {x * step, y * step};
            canvas_row(to, y)[x] =
                contains(canvas_area(from), at) ? canvas_row(from, (int)at.y)[(int)at.x] : 0;
        }
    }
}

bool gif_add_frame(gif_file *self, const canvas *picture, int hundredths, message *error) {
    if (!self->row && !write_header(self, picture, error)) {
        return false;
    }
    copy_scaled(&self->now, picture);
    bool ok = write_frame(self, hundredths);
    canvas shown = self->now;
    self->now = self->before;
    self->before = shown;
    return check(self, ok, error);
}

bool gif_finish(gif_file *self, short_string *name, message *error) {
    bool closed = EGifCloseFile(self->gif, NULL) == GIF_OK;
    self->gif = NULL;
    const bool ok = check(self, closed, error) && output_commit(&self->file, error);
    *name = self->file.name;
    return ok;
}

void gif_free(gif_file *self) {
    if (!self) {
        return;
    }
    output_discard(&self->file);
    if (self->gif) {
        EGifCloseFile(self->gif, NULL);
    }
    canvas_free(&self->now);
    canvas_free(&self->before);
    free(self->row);
    free(self);
}
