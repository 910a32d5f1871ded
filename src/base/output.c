#include "output.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool cannot_write(const char *path, message *error) {
    const char *cause = strerror(errno);
    return fail(error, "%s: cannot write: %s",
                strcmp(path, "-") == 0 ? "standard output" : echo(path).text, cause);
}

static mode_t new_file_mode(void) {
    mode_t mask = umask(0);
    umask(mask);
    return 0666 & ~mask;
}

/* A short name of its own, because the target's may already be as long as a name can be. */
static FILE *open_beside(output *file, mode_t mode) {
    static const char name[] = ".broadphase-XXXXXX";
    const char *slash = strrchr(file->target, '/');
    size_t folder = slash ? (size_t)(slash - file->target) + 1 : 0;
    char *temporary = malloc(folder + sizeof name);
    if (!temporary) {
        return NULL;
    }
    memcpy(temporary, file->target, folder);
    memcpy(temporary + folder, name, sizeof name);
    int descriptor = mkstemp(temporary);
    if (descriptor < 0) {
        free(temporary);
        return NULL;
    }
    file->temporary = temporary;
    (void)fchmod(descriptor, mode); /* some file systems have no modes */
    FILE *stream = fdopen(descriptor, "wb");
    if (!stream) {
        close(descriptor);
    }
    return stream;
}

bool output_open(output *file, const char *path, message *error) {
    *file = (output){.path = path};
    struct stat existing;
    bool exists = stat(path, &existing) == 0;
    if (strcmp(path, "-") == 0) {
        file->stream = stdout;
    } else if (exists && !S_ISREG(existing.st_mode)) {
        file->stream = fopen(path, "wb");
    } else if (exists ? access(path, W_OK) == 0 : errno == ENOENT && path[0]) {
        /* Through a link it is the file that is replaced, not the link. */
        file->target = exists ? realpath(path, NULL) : strdup(path);
        if (file->target) {
            file->stream = open_beside(file, exists ? existing.st_mode & 0777 : new_file_mode());
        }
    }
    if (!file->stream) {
        cannot_write(path, error);
        output_abandon(file);
        return false;
    }
    return true;
}

bool check_written(FILE *stream, const char *path, message *error) {
    return (fflush(stream) == 0 && !ferror(stream)) || cannot_write(path, error);
}

bool output_commit(output *file, message *error) {
    bool ok = check_written(file->stream, file->path, error);
    if (ok && file->temporary) {
        ok = fsync(fileno(file->stream)) == 0;
        ok = fclose(file->stream) == 0 && ok;
        file->stream = NULL;
        ok = (ok && rename(file->temporary, file->target) == 0) || cannot_write(file->path, error);
    }
    if (ok) {
        free(file->temporary);
        file->temporary = NULL;
    }
    output_abandon(file);
    return ok;
}

void output_abandon(output *file) {
    if (file->stream && file->stream != stdout) {
        (void)fclose(file->stream);
    }
    if (file->temporary) {
        unlink(file->temporary);
    }
    free(file->temporary);
    free(file->target);
    *file = (output){0};
}

bool output_possible(const char *path, message *error) {
    struct stat existing;
    /* Opening a named pipe and closing it would hang up on its reader. */
    if (!path || (stat(path, &existing) == 0 && S_ISFIFO(existing.st_mode))) {
        return true;
    }
    output file;
    bool ok = output_open(&file, path, error);
    output_abandon(&file);
    return ok;
}

bool is_same_file(const char *path, const char *other) {
    struct stat a;
    struct stat b;
    if (stat(path, &a) != 0 || stat(other, &b) != 0) {
        return strcmp(path, other) == 0 && strcmp(path, "-") != 0;
    }
    return S_ISREG(a.st_mode) && a.st_dev == b.st_dev && a.st_ino == b.st_ino;
}

void announce(const char *text) {
    if (text[0]) {
        (void)fprintf(stderr, "broadphase: %s\n", text);
    }
}
