/* A looping GIF, written a frame at a time in memory that does not grow. */
#ifndef GIF_FILE_H
#define GIF_FILE_H

#include "canvas.h"

typedef struct recording recording;

/* NULL on failure. Every frame is scaled to the size of the first. */
recording *recording_open(const char *path, message *error);

/* The frame stays on show for this many hundredths of a second. */
bool recording_add(recording *self, const canvas *page, int hundredths, message *error);

/* Puts the file in place; it needs a frame. */
bool recording_finish(recording *self, message *error);

/* Leaves no file unless it was finished. NULL is allowed. */
void recording_free(recording *self);

#endif
