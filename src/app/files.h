/* Opening and saving the document. */
#ifndef FILES_H
#define FILES_H

#include "app.h"

/* Shows a box file or, if it may hold many scenes, asks the user. On success `note` lists its
 * unused columns, or is empty. */
bool app_open_file(app *self, const char *path, read_options options, message *note);

/* Saves the boxes on show, under a new name if `path` is NULL, and says where they went. */
bool save_document(app *self, const char *path, message *error);

/* A notice of a file that has been written. */
void notify_saved(app *self, const char *path);

#endif
