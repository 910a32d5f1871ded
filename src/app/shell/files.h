/* Opening and saving the drawing. */
#ifndef FILES_H
#define FILES_H

#include "app.h"
#include "box_file.h"

typedef enum open_result { OPEN_FAILED, OPEN_DONE, OPEN_AWAITS_ANSWER } open_result;

/* Shows a box file, unless a tool has a question about it first. On failure `note` has the cause.
 * Otherwise it lists the file's unused columns, or is empty. */
open_result app_open_file(app *self, const char *path, read_options options, message *note);

/* Shows a file that has been read, under the method and settings that it was saved with. */
void show_opened_file(app *self, opened_file *file);

/* Writes the document's boxes and its view, under a new name if `path` is NULL. The name that was
 * used is left in `name`. */
bool write_document(const document *doc, const char *path, short_string *name, message *error);

/* Both save the drawing on show, and show a notice of where it went. save_as also records `path` as
 * the drawing's file, in drawing.on_disk. save_copy makes up a new name if `path` is NULL. */
bool save_as(app *self, const char *path, message *error);
bool save_copy(app *self, const char *path, message *error);

/* What to ask before saving replaces the file at `path`. NULL if there is no such file, or it holds
 * just what the drawing was last read from or saved as. */
const char *question_before_saving(const drawing *saved, const char *path);

/* For a file with groups, a sentence that says which one saving writes; otherwise "". */
short_string describe_saved_group(const drawing *saved);

/* Tells the user that the file at `path` has been written. */
void notify_saved(app *self, const char *path);

#endif
