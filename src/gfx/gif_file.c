/* Each frame has a palette of its own, and leaves the pixels that have not changed transparent. */
#include "gif_file.h"

#include "output.h"

#include <assert.h>
#include <gif_lib.h>
#include <limits.h>
#include <math.h>
#include <stdlib.h>

/* Colours are counted in bins, by the top six bits of each channel. A palette has 255 colours, and
 * its last index, UNCHANGED, is transparent. */
enum { BINS = 1 << 18, COLOURS = 255, UNCHANGED = COLOURS };

enum { BITS_PER_PIXEL = 8 };

/* These two limits are for fill_short_gaps. Their values gave the smallest file for the demo's
 * first screen. */
enum { LONGEST_FILLED_GAP = 150, FILL_COLOURS = 4 };

/* The frame before the first is filled with this colour. No theme uses it, so every pixel of the
 * first frame counts as changed. */
static const colour unused_colour = 0x010203;

typedef struct bin {
    uint32_t pixels; /* how many changed pixels are in it */
    colour sample;   /* the colour that stands for them all */
    uint8_t index;   /* in the palette */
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
    const gif_file *self = gif->UserData;
    if (!self->file.stream) {
        return 0;
    }
    return (int)fwrite(bytes, 1, (size_t)count, self->file.stream);
}

static bool open_file(gif_file *self, const char *path, message *error) {
    self->gif = EGifOpen(self, write_bytes, NULL);
    if (!self->gif) {
        return fail(error, "out of memory");
    }
    if (path) {
        return output_open(&self->file, path, WRITES_ATOMIC, error);
    }
    return output_open_numbered(&self->file, "gif", error);
}

/* `written` is whether giflib succeeded. If it failed with no error on the stream, it ran out of
 * memory. */
static bool check_written(const gif_file *self, bool written, message *error) {
    if (!output_flush(&self->file, error)) {
        return false;
    }
    if (!written) {
        return fail(error, "%s: out of memory", self->file.name.text);
    }
    return true;
}

/* The extension that makes a GIF repeat for ever. */
static bool write_loop_extension(GifFileType *gif) {
    static const char application[] = "NETSCAPE2.0";
    static const GifByteType for_ever[] = {1, 0, 0}; /* sub-block 1, and a loop count of 0 */
    if (!EGifPutExtensionLeader(gif, APPLICATION_EXT_FUNC_CODE) ||
        !EGifPutExtensionBlock(gif, sizeof application - 1, application) ||
        !EGifPutExtensionBlock(gif, sizeof for_ever, for_ever)) {
        return false;
    }
    return EGifPutExtensionTrailer(gif) == GIF_OK;
}

gif_file *gif_open(const char *path, message *error) {
    gif_file *self = calloc(1, sizeof *self);
    if (!self) {
        set_message(error, "out of memory");
        return NULL;
    }
    if (!open_file(self, path, error)) {
        gif_free(self);
        return NULL;
    }
    return self;
}

static bool write_header(gif_file *self, const canvas *picture, message *error) {
    if (!canvas_resize(&self->now, picture->width, picture->height, error) ||
        !canvas_resize(&self->before, picture->width, picture->height, error)) {
        return false;
    }
    fill_rect(&self->before, canvas_area(picture), unused_colour);
    self->row = malloc((size_t)picture->width);
    if (!self->row) {
        return fail(error, "%s: out of memory", self->file.name.text);
    }
    /* True selects GIF89a, the version that has animation and transparency. */
    EGifSetGifVersion(self->gif, true);
    bool written = EGifPutScreenDesc(self->gif, picture->width, picture->height, BITS_PER_PIXEL, 0,
                                     NULL) == GIF_OK;
    if (written) {
        written = write_loop_extension(self->gif);
    }
    return check_written(self, written, error);
}

/* The bin for a pixel's colour, or NULL if the pixel has not changed since the last frame. */
static bin *bin_at(gif_file *self, size_t pixel) {
    colour paint = canvas_row(&self->now, 0)[pixel] & 0xFFFFFF;
    if (paint == (canvas_row(&self->before, 0)[pixel] & 0xFFFFFF)) {
        return NULL;
    }
    const uint32_t red = (paint >> 18) & 0x3F;
    const uint32_t green = (paint >> 10) & 0x3F;
    const uint32_t blue = (paint >> 2) & 0x3F;
    return &self->bins[(red << 12) | (green << 6) | blue];
}

static int commonest_first(const void *left, const void *right) {
    const bin *a = *(bin *const *)left;
    const bin *b = *(bin *const *)right;
    if (a->pixels != b->pixels) {
        return a->pixels > b->pixels ? -1 : 1;
    }
    /* Ties go by colour, so that every qsort gives the same palette. */
    if (a != b) {
        return a < b ? -1 : 1;
    }
    return 0;
}

static uint8_t nearest_in(const GifColorType *palette, colour paint) {
    int least = INT_MAX;
    uint8_t nearest = 0;
    for (int i = 0; i < COLOURS; i++) {
        int red = palette[i].Red - (int)(paint >> 16 & 0xFF);
        int green = palette[i].Green - (int)(paint >> 8 & 0xFF);
        int blue = palette[i].Blue - (int)(paint & 0xFF);
        int distance_squared = red * red + green * green + blue * blue;
        if (distance_squared < least) {
            nearest = (uint8_t)i;
            least = distance_squared;
        }
    }
    return nearest;
}

/* Counts the pixels that have changed into their bins, and lists the bins that get any. */
static void count_colours(gif_file *self) {
    for (size_t i = 0; i < self->used_count; i++) {
        self->used[i]->pixels = 0;
    }
    self->used_count = 0;
    const colour *pixels = self->now.pixels;
    const size_t count = (size_t)self->now.width * (size_t)self->now.height;
    for (size_t i = 0; i < count; i++) {
        bin *its_bin = bin_at(self, i);
        if (!its_bin) {
            continue;
        }
        its_bin->pixels++;
        if (its_bin->pixels == 1) {
            self->used[self->used_count++] = its_bin;
            its_bin->sample = pixels[i];
        } else if (pixels[i] == pixels[i - 1]) {
            /* Two equal pixels in a row suggest an area of flat colour, where an error would show.
             * So that exact colour is the one to stand for the bin. */
            its_bin->sample = pixels[i];
        }
    }
}

/* Fills the palette with the commonest colours among the pixels that have changed since the last
 * frame. Each rarer colour is mapped to the nearest colour in the palette. */
static void choose_palette(gif_file *self, GifColorType *palette) {
    count_colours(self);
    qsort(self->used, self->used_count, sizeof(bin *), commonest_first);
    for (size_t i = 0; i < self->used_count; i++) {
        bin *each = self->used[i];
        if (i < COLOURS) {
            each->index = (uint8_t)i;
            palette[i] = (GifColorType){.Red = (GifByteType)(each->sample >> 16),
                                        .Green = (GifByteType)(each->sample >> 8),
                                        .Blue = (GifByteType)each->sample};
        } else {
            each->index = nearest_in(palette, each->sample);
        }
    }
}

/* The index of a colour that is one of the frame's commonest, or else UNCHANGED. */
static GifPixelType index_of_common_colour(const gif_file *self, colour paint) {
    for (size_t i = 0; i < FILL_COLOURS && i < self->used_count; i++) {
        if (((self->used[i]->sample ^ paint) & 0xFFFFFF) == 0) {
            return (GifPixelType)i;
        }
    }
    return UNCHANGED;
}

/* Where boxes move, transparent pixels break up the runs of flat colour, which then compress badly.
 * So in a short gap between changed pixels, the common colours are written again. */
static void fill_short_gaps(gif_file *self, const colour *pixels) {
    const int width = self->now.width;
    int start = 0;
    while (start < width) {
        int end = start;
        while (end < width && self->row[end] == UNCHANGED) {
            end++;
        }
        if (end - start <= LONGEST_FILLED_GAP) {
            for (int x = start; x < end; x++) {
                self->row[x] = index_of_common_colour(self, pixels[x]);
            }
        }
        start = end + 1; /* skips the changed pixel that ended the gap */
    }
}

static bool write_frame(gif_file *self, int hundredths) {
    const int width = self->now.width;
    GifColorType palette[COLOURS + 1] = {{0}};
    choose_palette(self, palette);
    const GraphicsControlBlock settings = {
        .DisposalMode = DISPOSE_DO_NOT, .DelayTime = hundredths, .TransparentColor = UNCHANGED};
    GifByteType control[4];
    EGifGCBToExtension(&settings, control);
    if (!EGifPutExtension(self->gif, GRAPHICS_EXT_FUNC_CODE, sizeof control, control)) {
        return false;
    }
    const ColorMapObject map = {
        .ColorCount = COUNT_OF(palette), .BitsPerPixel = BITS_PER_PIXEL, .Colors = palette};
    if (!EGifPutImageDesc(self->gif, 0, 0, width, self->now.height, /*GifInterlace=*/false, &map)) {
        return false;
    }
    for (size_t y = 0; y < (size_t)self->now.height; y++) {
        for (size_t x = 0; x < (size_t)width; x++) {
            const bin *its_bin = bin_at(self, y * (size_t)width + x);
            self->row[x] = its_bin ? its_bin->index : UNCHANGED;
        }
        fill_short_gaps(self, canvas_row(&self->now, (int)y));
        if (!EGifPutLine(self->gif, self->row, width)) {
            return false;
        }
    }
    return true;
}

/* Scales `from` to fit `to`, at its top left, and fills the rest with black. The two differ in size
 * if the window was resized during the recording. */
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
    assert(self->gif && "the file is not finished yet");
    const bool is_first_frame = !self->row;
    if (is_first_frame && !write_header(self, picture, error)) {
        return false;
    }
    copy_scaled(&self->now, picture);
    bool ok = write_frame(self, hundredths);
    canvas shown = self->now;
    self->now = self->before;
    self->before = shown;
    return check_written(self, ok, error);
}

bool gif_finish(gif_file *self, short_string *name, message *error) {
    bool closed = EGifCloseFile(self->gif, NULL) == GIF_OK;
    self->gif = NULL;
    bool ok = check_written(self, closed, error);
    if (ok) {
        ok = output_commit(&self->file, error);
    }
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
