#include "picture.h"

#include "output.h"

#include <errno.h>
#include <png.h>
#include <stdlib.h>
#include <string.h>

static bool write_png(const canvas *page, FILE *stream, const char *path, message *error) {
    unsigned char *bytes = malloc((size_t)page->width * (size_t)page->height * 3);
    if (!bytes ||
        SDL_ConvertPixels(page->width, page->height, SDL_PIXELFORMAT_RGB888, canvas_row(page, 0),
                          page->width * 4, SDL_PIXELFORMAT_RGB24, bytes, page->width * 3) != 0) {
        free(bytes);
        return fail(error, "%s: out of memory", echo(path).text);
    }
    /* Without filters, flat colours compress both faster and smaller. */
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = (png_uint_32)page->width,
                       .height = (png_uint_32)page->height,
                       .format = PNG_FORMAT_RGB,
                       .flags = PNG_IMAGE_FLAG_FAST};
    bool written = png_image_write_to_stdio(&image, stream, 0, bytes, 0, NULL);
    bool ok = check_written(stream, path, error) &&
              (written || fail(error, "%s: cannot write: %s", echo(path).text, image.message));
    free(bytes);
    return ok;
}

bool save_picture(const canvas *page, const char *path, message *error) {
    output file;
    if (!output_open(&file, path, error)) {
        return false;
    }
    if (!write_png(page, file.stream, path, error)) {
        output_abandon(&file);
        return false;
    }
    return output_commit(&file, error);
}

bool save_new_picture(const canvas *page, phrase *name, message *error) {
    /* "x" creates the file only if it is not there, which claims the name. */
    FILE *claim = NULL;
    for (unsigned number = 1; !claim; number++) {
        *name = say("broadphase-%03u.png", number);
        claim = fopen(name->text, "wbx");
        if (!claim && errno != EEXIST) {
            return fail(error, "%s: cannot write: %s", name->text, strerror(errno));
        }
    }
    (void)fclose(claim);
    if (!save_picture(page, name->text, error)) {
        (void)remove(name->text);
        return false;
    }
    return true;
}
