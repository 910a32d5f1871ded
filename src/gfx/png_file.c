#include "png_file.h"

#include "output.h"

#include <png.h>
#include <stdlib.h>

static bool write_png(const canvas *page, const output *file, message *error) {
    unsigned char *bytes = malloc((size_t)page->width * (size_t)page->height * 3);
    if (!bytes ||
        SDL_ConvertPixels(page->width, page->height, SDL_PIXELFORMAT_RGB888, canvas_row(page, 0),
                          page->width * 4, SDL_PIXELFORMAT_RGB24, bytes, page->width * 3) != 0) {
        free(bytes);
        return fail(error, "%s: out of memory", file->name.text);
    }
    /* Without filters, flat colours compress both faster and smaller. */
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = (png_uint_32)page->width,
                       .height = (png_uint_32)page->height,
                       .format = PNG_FORMAT_RGB,
                       .flags = PNG_IMAGE_FLAG_FAST};
    bool written = png_image_write_to_stdio(&image, file->stream, 0, bytes, 0, NULL);
    bool ok = output_flush(file, error) &&
              (written || fail(error, "%s: cannot write: %s", file->name.text, image.message));
    free(bytes);
    return ok;
}

static bool finish_picture(const canvas *page, output *file, message *error) {
    bool ok = write_png(page, file, error) && output_commit(file, error);
    output_discard(file);
    return ok;
}

bool save_picture(const canvas *page, const char *path, message *error) {
    output file;
    return output_open(&file, path, WRITES_WHOLE, error) && finish_picture(page, &file, error);
}

bool save_new_picture(const canvas *page, short_string *name, message *error) {
    output file;
    bool ok = output_open_numbered(&file, "png", error) && finish_picture(page, &file, error);
    *name = file.name;
    return ok;
}

SDL_Surface *read_picture(const void *png, size_t size) {
    png_image image = {.version = PNG_IMAGE_VERSION};
    if (!png_image_begin_read_from_memory(&image, png, size)) {
        return NULL;
    }
    image.format = PNG_FORMAT_RGBA;
    SDL_Surface *picture = SDL_CreateRGBSurfaceWithFormat(0, (int)image.width, (int)image.height,
                                                          32, SDL_PIXELFORMAT_RGBA32);
    if (picture && png_image_finish_read(&image, NULL, picture->pixels, picture->pitch, NULL)) {
        return picture;
    }
    png_image_free(&image);
    SDL_FreeSurface(picture);
    return NULL;
}
