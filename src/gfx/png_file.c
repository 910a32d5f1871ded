#include "png_file.h"

#include "output.h"

#include <SDL.h>
#include <png.h>
#include <stdlib.h>

static bool write_png(const canvas *picture, const output *file, message *error) {
    unsigned char *bytes = malloc((size_t)picture->width * (size_t)picture->height * 3);
    if (!bytes || SDL_ConvertPixels(picture->width, picture->height, SDL_PIXELFORMAT_RGB888,
                                    canvas_row(picture, 0), picture->width * 4,
                                    SDL_PIXELFORMAT_RGB24, bytes, picture->width * 3) != 0) {
        free(bytes);
        return fail(error, "%s: out of memory", file->name.text);
    }
    /* Without filters, flat colours compress both faster and smaller. */
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = (png_uint_32)picture->width,
                       .height = (png_uint_32)picture->height,
                       .format = PNG_FORMAT_RGB,
                       .flags = PNG_IMAGE_FLAG_FAST};
    bool written = png_image_write_to_stdio(&image, file->stream, 0, bytes, 0, NULL);
    bool ok = output_flush(file, error) &&
              (written || fail(error, "%s: cannot write: %s", file->name.text, image.message));
    free(bytes);
    return ok;
}

static bool finish_png(const canvas *picture, output *file, message *error) {
    bool ok = write_png(picture, file, error) && output_commit(file, error);
    output_discard(file);
    return ok;
}

bool save_png(const canvas *picture, const char *path, message *error) {
    output file;
    return output_open(&file, path, WRITES_ATOMIC, error) && finish_png(picture, &file, error);
}

bool save_numbered_png(const canvas *picture, short_string *name, message *error) {
    output file;
    bool ok = output_open_numbered(&file, "png", error) && finish_png(picture, &file, error);
    *name = file.name;
    return ok;
}

bool read_png(const void *png, size_t size, canvas *picture) {
    png_image image = {.version = PNG_IMAGE_VERSION};
    message ignored;
    bool ok = png_image_begin_read_from_memory(&image, png, size) &&
              canvas_resize(picture, (int)image.width, (int)image.height, &ignored);
    image.format = PNG_FORMAT_BGRA;
    ok = ok && png_image_finish_read(&image, NULL, picture->pixels, 0, NULL);
    png_image_free(&image);
    return ok;
}
