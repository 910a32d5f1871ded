/* Writes a looping GIF a frame at a time, so a longer one takes no more memory. */
#ifndef GIF_FILE_H
#define GIF_FILE_H

#include "canvas.h"

typedef struct gif_file gif_file;

/* Starts a GIF, or returns NULL on failure. If `path` is NULL, the file gets a new numbered name
 * from output_open_numbered. Every frame is scaled to the size of the first. */
gif_file *gif_open(const char *path, message *error);

/* The frame stays on show for this many hundredths of a second. */
bool gif_add_frame(gif_file *self, const canvas *picture, int hundredths, message *error);

/* Completes the file, moves it to its final path, and sets `name` to its name. At least one frame
 * must have been added. */
bool gif_finish(gif_file *self, short_string *name, message *error);

/* Frees `self`, which may be NULL. The file is discarded unless gif_finish has succeeded. */
void gif_free(gif_file *self);

#endif
