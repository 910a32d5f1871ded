#include "png_file.h"

#include "output.h"

#include <SDL.h>
#include <png.h>
#include <stdlib.h>

/* A malloc'd copy with three bytes to a pixel. NULL when memory runs out. */
static unsigned char *to_rgb_bytes(const canvas *picture) {
    const int row_bytes = picture->width * 3;
    const int source_row_bytes = picture->stride * (int)sizeof(colour);
    unsigned char *bytes = malloc((size_t)row_bytes * (size_t)picture->height);
    if (!bytes) {
        return NULL;
    }
    if (SDL_ConvertPixels(picture->width, picture->height, SDL_PIXELFORMAT_RGB888, picture->pixels,
                          source_row_bytes, SDL_PIXELFORMAT_RGB24, bytes, row_bytes) != 0) {
        free(bytes);
        return NULL;
    }
    return bytes;
}

static bool write_png(const canvas *picture, const output *file, message *error) {
    unsigned char *bytes = to_rgb_bytes(picture);
    if (!bytes) {
        return fail(error, "%s: out of memory", file->name.text);
    }
    /* PNG_IMAGE_FLAG_FAST turns off PNG's row filters. Without them, pictures of flat colours
     * compress both faster and smaller. */
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = (png_uint_32)picture->width,
                       .height = (png_uint_32)picture->height,
                       .format = PNG_FORMAT_RGB,
                       .flags = PNG_IMAGE_FLAG_FAST};
    bool written = png_image_write_to_stdio(&image, file->stream, /*convert_to_8bit=*/0, bytes,
                                            /*row_stride=*/0, /*colormap=*/NULL);
    bool ok = output_flush(file, error);
    if (ok && !written) {
        ok = fail(error, "%s: cannot write: %s", file->name.text, image.message);
    }
    free(bytes);
    return ok;
}

static bool finish_png(const canvas *picture, output *file, message *error) {
    if (!write_png(picture, file, error)) {
        output_discard(file);
        return false;
    }
    return output_commit(file, error);
}

static bool decode_png(png_image *image, const void *png, size_t size, canvas *picture) {
    if (!png_image_begin_read_from_memory(image, png, size)) {
        return false;
    }
    message ignored;
    if (!canvas_resize(picture, (int)image->width, (int)image->height, &ignored)) {
        return false;
    }
    image->format = PNG_FORMAT_BGRA;
    return png_image_finish_read(image, /*background=*/NULL, picture->pixels, /*row_stride=*/0,
                                 /*colormap=*/NULL) != 0;
}

bool save_png(const canvas *picture, const char *path, message *error) {
    output file;
    if (!output_open(&file, path, WRITES_ATOMIC, error)) {
        return false;
    }
    return finish_png(picture, &file, error);
}

bool save_numbered_png(const canvas *picture, short_string *name, message *error) {
    output file;
    bool ok = output_open_numbered(&file, "png", error);
    if (ok) {
        ok = finish_png(picture, &file, error);
    }
    *name = file.name;
    return ok;
}

bool read_png(const void *png, size_t size, canvas *picture) {
    png_image image = {.version = PNG_IMAGE_VERSION};
    const bool ok = decode_png(&image, png, size, picture);
    png_image_free(&image);
    return ok;
}
