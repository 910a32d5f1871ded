/* Saving a canvas as a PNG. */
#ifndef PICTURE_H
#define PICTURE_H

#include "canvas.h"

bool save_picture(const canvas *page, const char *path, message *error);

/* Saves it in the current folder as the first broadphase-NNN.png that does not exist. */
bool save_new_picture(const canvas *page, phrase *name, message *error);

#endif
