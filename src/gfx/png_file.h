/* Saving a canvas as a PNG, and reading one. */
#ifndef PNG_FILE_H
#define PNG_FILE_H

#include "canvas.h"

bool save_png(const canvas *picture, const char *path, message *error);

/* Saves the picture under the name that output_open_numbered chooses. */
bool save_numbered_png(const canvas *picture, short_string *name, message *error);

/* Decodes a PNG from memory. Each pixel's top byte is its opacity. The caller must free
 * `picture`, even if this fails. */
bool read_png(const void *png, size_t size, canvas *picture);

#endif
