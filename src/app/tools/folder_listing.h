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

/* False, with errno set and the listing as it was, if the folder cannot be read. */
bool list_folder(folder_listing *self, const char *path);

/* The path of a name in the folder. The name may also be a whole path, and "~/" is the home folder.
 * False if the path is too long. */
bool path_in_folder(const folder_listing *self, const char *name, char path[PATH_BYTES]);

bool is_folder(const char *path);
bool ends_in_slash(const char *name);

/* ".csv", or "" if it has none. */
const char *extension_of(const char *name);

#endif
