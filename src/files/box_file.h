/* Box files. docs/files.md states the format and its limits. */
#ifndef BOX_FILE_H
#define BOX_FILE_H

#include "columns.h"
#include "world.h"

#include <stdio.h>

/* Reads boxes from a stream; `label` names it in messages.
 * The world's bounds are those of a "# world" comment, or else the boxes' extent. On success `note`
 * is a warning or empty; on failure it names the line and the cause, and `loaded` is empty. */
bool read_boxes(FILE *stream, const char *label, const reading *asked, world *loaded,
                message *note);

/* The same for a path, where "-" is standard input. The file is claimed as an input. */
bool load_boxes(const char *path, const reading *asked, world *loaded, message *note);

/* Writes boxes and velocities that read back to the same bits. Check the stream for errors. */
void write_boxes(FILE *stream, const world *boxes);

/* The same with the world's bounds and any filters and names, so that a hand-made scene reopens as
 * it was. */
void write_scene(FILE *stream, const world *boxes);

/* Writes pairs as CSV, with the boxes' names if they have any. Check the stream for errors. */
void write_pairs(FILE *stream, const world *boxes, const bp_pair *pairs, size_t count);

#endif
