/* The box files and the folders that are in one folder. */
#ifndef FOLDER_LISTING_H
#define FOLDER_LISTING_H

#include "os.h"

#define PARENT_FOLDER "../"

/* Starts zeroed. */
typedef struct folder_listing {
    char folder[PATH_BYTES]; /* ends in '/' */
    short_string *entries;   /* malloc'd; the folders come first, and their names end in '/' */
    size_t count;
} folder_listing;

/* Replaces the listing with that of the folder at `path`. If the folder cannot be read, it returns
 * false, sets errno and leaves the listing unchanged. */
bool list_folder(folder_listing *self, const char *path);

/* Writes the path of `name`, within the listed folder, to `path`. `name` may also be an absolute
 * path, or start with "~/" for the home folder. Returns false if the path is too long. */
bool path_in_folder(const folder_listing *self, const char *name, char path[PATH_BYTES]);

bool is_folder(const char *path);
bool ends_in_slash(const char *name);

/* Such as ".csv", or "" if the name has no extension. */
const char *extension_of(const char *name);

#endif
