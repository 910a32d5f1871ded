/* Where a path leads, and opening what is there. */
#include "os.h"
#include "text.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_LINKS = 40 };

/* The end of a chain of links. */
typedef struct place {
    char path[PATH_MAX];
    size_t name_at; /* the folder comes before it, with its slash */
    int descriptor; /* -1, unless the place is one of /dev/fd */
} place;

/* Makes the path of `name` in the place's folder. */
static bool beside(const place *at, const char *name, char path[PATH_MAX]) {
    if (snprintf(path, PATH_MAX, "%.*s%s", (int)at->name_at, at->path, name) >= PATH_MAX) {
        errno = ENAMETOOLONG;
        return false;
    }
    return true;
}

/* Standard input is not for writing, so /dev/stdin is a link like any other. */
static int descriptor_at(const place *at) {
    const char *name = at->path + at->name_at;
    uint64_t number;
    char folder[PATH_MAX];
    char real[PATH_MAX];
    char descriptors[PATH_MAX];
    bool is_one = read_whole_number(&name, INT_MAX, &number) && !*name && number != STDIN_FILENO &&
                  beside(at, ".", folder) && realpath(folder, real) &&
                  realpath("/dev/fd", descriptors) && strcmp(real, descriptors) == 0;
    return is_one ? (int)number : -1;
}

static bool follow_links(const char *path, place *end) {
    char link[PATH_MAX];
    *end = (place){.descriptor = -1};
    for (int links = 0; links <= MAX_LINKS; links++) {
        char next[PATH_MAX];
        end->name_at = path[0] == '/' ? 0 : end->name_at;
        if (!beside(end, path, next)) {
            return false;
        }
        memcpy(end->path, next, strlen(next) + 1);
        const char *slash = strrchr(next, '/');
        end->name_at = slash ? (size_t)(slash - next) + 1 : 0;
        end->descriptor = descriptor_at(end);
        ssize_t length = end->descriptor < 0 ? readlink(next, link, sizeof link - 1) : -1;
        if (length < 0) {
            return true;
        }
        link[length] = '\0';
        path = link;
    }
    errno = ELOOP;
    return false;
}

static file_identity identity_of(const struct stat *status) {
    return (file_identity){.kind = S_ISREG(status->st_mode)    ? FILE_REGULAR
                                   : S_ISFIFO(status->st_mode) ? FILE_PIPE
                                                               : FILE_DEVICE,
                           .volume = (uint64_t)status->st_dev,
                           .node = (uint64_t)status->st_ino};
}

static file_identity identify_descriptor(int descriptor) {
    struct stat status;
    file_identity found = fstat(descriptor, &status) == 0
                              ? identity_of(&status)
                              : (file_identity){.kind = FILE_UNREACHABLE};
    found.is_inherited = true;
    return found;
}

file_identity identify_stream(FILE *stream) {
    return identify_descriptor(fileno(stream));
}

static file_identity identify(const char *path, place *end) {
    file_identity found = {.kind = FILE_UNREACHABLE};
    if (!follow_links(path, end)) {
        return found;
    }
    if (end->descriptor >= 0) {
        return identify_descriptor(end->descriptor);
    }
    struct stat status;
    if (stat(path, &status) == 0) {
        return identity_of(&status);
    }
    const char *name = end->path + end->name_at;
    char folder[PATH_MAX];
    if (errno == ENOENT && name[0] && beside(end, ".", folder) && stat(folder, &status) == 0) {
        found = identity_of(&status);
        found.kind = FILE_NEW;
        (void)snprintf(found.name, sizeof found.name, "%.255s", name);
    }
    return found;
}

file_identity identify_path(const char *path) {
    place end;
    return identify(path, &end);
}

/* Opening /dev/fd/N by its name would start the file again, even if N appends. */
FILE *open_in_place(const char *path) {
    place end;
    if (!follow_links(path, &end) || end.descriptor < 0) {
        return fopen(path, "wb");
    }
    int copy = dup(end.descriptor);
    FILE *stream = copy < 0 ? NULL : fdopen(copy, "wb");
    if (copy >= 0 && !stream) {
        close(copy);
        errno = EBADF;
    }
    return stream;
}

FILE *open_replacement(const char *path, temp_file **made) {
    place end;
    file_identity old = identify(path, &end);
    if (old.is_inherited || old.kind == FILE_PIPE || old.kind == FILE_DEVICE) {
        return open_in_place(path);
    }
    if (old.kind == FILE_UNREACHABLE || (old.kind == FILE_REGULAR && access(path, W_OK) != 0)) {
        return NULL;
    }
    return temp_file_open(end.path, true, made);
}

const char *errno_text(void) {
    return strerror(errno);
}
