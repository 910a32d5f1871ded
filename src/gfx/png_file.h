/* Saving a canvas as a PNG, and reading one. */
#ifndef PNG_FILE_H
#define PNG_FILE_H

#include "canvas.h"

bool save_picture(const canvas *page, const char *path, message *error);

/* Saves it under the name that output_open_numbered chooses. */
bool save_new_picture(const canvas *page, short_string *name, message *error);

/* NULL if it cannot. */
SDL_Surface *read_picture(const void *png, size_t size);

#endif
