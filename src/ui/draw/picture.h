/* Saving a canvas as a PNG, and reading one. */
#ifndef PICTURE_H
#define PICTURE_H

#include "canvas.h"

bool save_picture(const canvas *page, const char *path, message *error);

/* Saves it under the name that output_open_numbered chooses. */
bool save_new_picture(const canvas *page, phrase *name, message *error);

/* NULL if it cannot. */
SDL_Surface *read_picture(const void *png, size_t size);

#endif
