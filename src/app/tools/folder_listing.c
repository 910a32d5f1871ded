#include "folder_listing.h"

#include "array.h"

#include <dirent.h>
#include <errno.h>
#include <strings.h>
#include <sys/stat.h>

enum { MAX_ENTRIES = 20000 };

bool is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool ends_in_slash(const char *name) {
    return name[0] && name[strlen(name) - 1] == '/';
}

const char *extension_of(const char *name) {
    const char *dot = strrchr(name, '.');
    if (!dot) {
        return "";
    }
    const bool is_in_folder_name = strpbrk(dot, "/\\") != NULL;
    return is_in_folder_name ? "" : dot;
}

static bool is_box_file(const char *name) {
    static const char *const extensions[] = {".csv", ".tsv", ".txt"};
    for (size_t i = 0; i < COUNT_OF(extensions); i++) {
        if (strcasecmp(extension_of(name), extensions[i]) == 0) {
            return true;
        }
    }
    return false;
}

bool path_in_folder(const folder_listing *self, const char *name, char path[PATH_BYTES]) {
    const char *home = getenv("HOME");
    const bool starts_with_drive = name[0] && name[1] == ':';
    const char *start = self->folder;
    if (home && strncmp(name, "~/", 2) == 0) {
        start = home;
        name++; /* past the '~' */
    } else if (name[0] == '/' || starts_with_drive) {
        start = "";
    }
    const int length = snprintf(path, PATH_BYTES, "%s%s", start, name);
    return length >= 0 && length < PATH_BYTES;
}

/* Appends a name, unless the listing is full or memory runs out. A file that is left out can still
 * be opened by typing its name. */
static void add_entry(folder_listing *self, short_string name) {
    if (self->count == MAX_ENTRIES) {
        return;
    }
    /* resize_array makes room for one item more than the count that it is given. */
    if (resize_array(&self->entries, self->count, sizeof *self->entries)) {
        self->entries[self->count] = name;
        self->count++;
    }
}

static void add_entries(folder_listing *self, DIR *folder) {
    add_entry(self, format(PARENT_FOLDER));
    for (const struct dirent *each = readdir(folder); each; each = readdir(folder)) {
        const char *name = each->d_name;
        char path[PATH_BYTES];
        if (name[0] == '.' || !path_in_folder(self, name, path)) {
            continue;
        }
        if (is_folder(path)) {
            add_entry(self, format("%.250s/", name));
        } else if (is_box_file(name)) {
            add_entry(self, format("%s", name));
        }
    }
}

static int folders_first(const void *left, const void *right) {
    const short_string *a = left;
    const short_string *b = right;
    if (ends_in_slash(a->text) != ends_in_slash(b->text)) {
        return ends_in_slash(a->text) ? -1 : 1;
    }
    return strcasecmp(a->text, b->text);
}

bool list_folder(folder_listing *self, const char *path) {
    char absolute[PATH_BYTES];
    if (!absolute_path(path, absolute)) {
        return false;
    }
    if (strlen(absolute) + sizeof "/" > PATH_BYTES) {
        errno = ENAMETOOLONG;
        return false;
    }
    DIR *folder = opendir(path);
    if (!folder) {
        return false;
    }
    const char *slash = ends_in_slash(absolute) ? "" : "/";
    const int max_length = PATH_BYTES - (int)sizeof "/";
    (void)snprintf(self->folder, PATH_BYTES, "%.*s%s", max_length, absolute, slash);
    self->count = 0;
    add_entries(self, folder);
    closedir(folder);
    qsort(self->entries, self->count, sizeof *self->entries, folders_first);
    return true;
}
