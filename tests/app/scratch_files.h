/* Files for a test, in a folder of its own. */
#ifndef SCRATCH_FILES_H
#define SCRATCH_FILES_H

#include "os.h"
#include "testing.h"

#include <dirent.h>
#include <unistd.h>

static char scratch_folder[PATH_BYTES];

/* These two are a group's setup and teardown. */
static inline int enter_scratch_folder(void **unused) {
    (void)unused;
    return make_temp_folder(scratch_folder) ? chdir(scratch_folder) : -1;
}

static inline int remove_scratch_folder(void **unused) {
    (void)unused;
    DIR *listing = opendir(".");
    require(listing, "no folder");
    for (const struct dirent *each = readdir(listing); each; each = readdir(listing)) {
        (void)unlink(each->d_name);
    }
    closedir(listing);
    return rmdir(scratch_folder);
}

static inline void write_file(const char *path, const char *text) {
    FILE *stream = fopen(path, "w");
    require(stream && fputs(text, stream) >= 0 && fclose(stream) == 0, "cannot write %s", path);
}

typedef struct file_text {
    char text[8192];
} file_text;

/* Empty if there is no such file. */
static inline file_text text_of_file(const char *path) {
    file_text read = {""};
    FILE *stream = fopen(path, "r");
    if (stream) {
        require(fread(read.text, 1, sizeof read.text, stream) < sizeof read.text, "too long");
        (void)fclose(stream);
    }
    return read;
}

#endif
