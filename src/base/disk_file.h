/* A file on disk and what it held when it was last seen, so that a later change can be noticed. */
#ifndef DISK_FILE_H
#define DISK_FILE_H

#include "os.h"

#include <time.h>

/* A zeroed disk_file refers to no file. */
typedef struct disk_file {
    char path[PATH_BYTES]; /* absolute */
    bool is_known;         /* the file was read, so `hash` is set */
    uint64_t hash;
} disk_file;

/* Remembers a file's path, and a hash of its contents. If it is not a regular file that can be
 * read, `self` refers to no file. */
void look_at_file(disk_file *self, const char *path);

/* Whether `path` leads to this file. */
bool is_file_at(const disk_file *self, const char *path);

/* Whether the file still holds the bytes that it held when look_at_file read it. */
bool is_file_unchanged(const disk_file *self);

/* A file's size and modification time, which are quicker to get than a hash. Both are 0 if the file
 * cannot be reached. */
typedef struct file_stamp {
    int64_t size;
    time_t changed_at;
} file_stamp;

file_stamp stamp_of_file(const char *path);

#endif
