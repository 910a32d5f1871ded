/* Identifying files, and temporary files. A temporary file has no name until it is committed, so
 * there is nothing to clean up after a crash. */
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): O_TMPFILE
#include "os.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

enum { MAX_LINKS = 40 };

const char *base_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

/* Writes to `result` the path of `name` in the folder that holds `path`. An absolute `name` is
 * copied as it is. `result` may be the same buffer as `path`. */
static bool sibling_path(const char *path, const char *name, char result[PATH_BYTES]) {
    const size_t folder_length = name[0] == '/' ? 0 : (size_t)(base_name(path) - path);
    if (folder_length + strlen(name) >= PATH_BYTES) {
        errno = ENAMETOOLONG;
        return false;
    }
    memmove(result, path, folder_length);
    memcpy(result + folder_length, name, strlen(name) + 1);
    return true;
}

/* Returns N if the path is /dev/fd/N, and otherwise -1. Descriptor 0 also gives -1: standard input
 * is not for writing, so /dev/stdin is followed like any other link. */
static int descriptor_at(const char *path) {
    const char *name = base_name(path);
    uint64_t number;
    char folder[PATH_BYTES];
    char real[PATH_MAX];
    char descriptors[PATH_MAX];
    if (!read_whole_number(&name, INT_MAX, &number)) {
        return -1;
    }
    if (*name != '\0' || number == STDIN_FILENO) {
        return -1;
    }
    if (!sibling_path(path, ".", folder) || !realpath(folder, real) ||
        !realpath("/dev/fd", descriptors)) {
        return -1;
    }
    return strcmp(real, descriptors) == 0 ? (int)number : -1;
}

/* Follows symbolic links from `path`, and writes the final path to `resolved`. Unlike realpath,
 * this stops at /dev/fd/N, and the last link's target need not exist. */
static bool follow_links(const char *path, char resolved[PATH_BYTES]) {
    char link[PATH_BYTES];
    const char *next = path;
    resolved[0] = '\0';
    for (int links = 0; links <= MAX_LINKS; links++) {
        if (!sibling_path(resolved, next, resolved)) {
            return false;
        }
        if (descriptor_at(resolved) >= 0) {
            return true;
        }
        const ssize_t length = readlink(resolved, link, sizeof link - 1);
        if (length < 0) {
            return true;
        }
        link[length] = '\0';
        next = link;
    }
    errno = ELOOP;
    return false;
}

static file_kind kind_of(mode_t mode) {
    if (S_ISREG(mode)) {
        return FILE_REGULAR;
    }
    return S_ISFIFO(mode) ? FILE_PIPE : FILE_DEVICE;
}

static file_identity identity_of(const struct stat *status) {
    return (file_identity){.kind = kind_of(status->st_mode),
                           .volume = (uint64_t)status->st_dev,
                           .node = (uint64_t)status->st_ino};
}

static file_identity identify_descriptor(int descriptor) {
    struct stat status;
    file_identity found = {.kind = FILE_UNREACHABLE};
    if (fstat(descriptor, &status) == 0) {
        found = identity_of(&status);
    }
    found.is_inherited = true;
    return found;
}

file_identity identify_stream(FILE *stream) {
    return identify_descriptor(fileno(stream));
}

file_identity identify_path(const char *path, char resolved[PATH_BYTES]) {
    file_identity found = {.kind = FILE_UNREACHABLE};
    if (!follow_links(path, resolved)) {
        return found;
    }
    if (descriptor_at(resolved) >= 0) {
        return identify_descriptor(descriptor_at(resolved));
    }
    struct stat status;
    if (stat(path, &status) == 0) {
        return identity_of(&status);
    }
    const char *name = base_name(resolved);
    if (errno != ENOENT || name[0] == '\0') {
        return found;
    }
    char folder[PATH_BYTES];
    if (sibling_path(resolved, ".", folder) && stat(folder, &status) == 0) {
        found = identity_of(&status);
        found.kind = FILE_NEW;
        (void)snprintf(found.name, sizeof found.name, "%.255s", name);
    }
    return found;
}

/* fdopen, for a descriptor that may be -1. The descriptor is closed on failure. */
static FILE *stream_from(int descriptor, const char *mode) {
    if (descriptor < 0) {
        return NULL;
    }
    FILE *stream = fdopen(descriptor, mode);
    if (!stream) {
        close(descriptor);
        errno = EBADF;
    }
    return stream;
}

/* /dev/fd/N is duplicated and not opened by name, which would empty the file even if descriptor N
 * was opened to append. */
FILE *open_in_place(const char *path) {
    char resolved[PATH_BYTES];
    if (follow_links(path, resolved)) {
        const int descriptor = descriptor_at(resolved);
        if (descriptor >= 0) {
            const int copy = dup(descriptor);
            return stream_from(copy, "wb");
        }
    }
    return fopen(path, "wb");
}

const char *errno_text(void) {
    return strerror(errno);
}

/* Blocks all signals, and returns the previous mask. This is done while a temporary file has a
 * name, so that a signal cannot end the program and leave the file behind. */
static sigset_t block_signals(void) {
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    return before;
}

/* Finds an unused name beside the target. The name is not based on the target's name, which may
 * already be as long as a name can be. */
static bool choose_temp_path(temp_file *self) {
    struct stat status;
    for (unsigned number = 0;; number++) {
        const short_string name = format(".broadphase-%ld-%u", (long)getpid(), number);
        if (!sibling_path(self->path, name.text, self->temp_path)) {
            return false;
        }
        const bool is_taken = lstat(self->temp_path, &status) == 0;
        if (!is_taken) {
            return true;
        }
    }
}

/* Deletes the file, and leaves errno as the earlier failure set it. */
static void remove_after_failure(const char *path) {
    const int saved_errno = errno;
    unlink(path);
    errno = saved_errno;
}

static bool can_create(const char *path) {
    sigset_t before = block_signals();
    int descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL, 0600);
    if (descriptor >= 0) {
        close(descriptor);
        unlink(path);
    }
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return descriptor >= 0;
}

FILE *temp_file_open(temp_file *self, const char *path, bool replaces) {
    struct stat status;
    if (!replaces && lstat(path, &status) == 0) {
        errno = EEXIST;
        return NULL;
    }
    *self = (temp_file){.replaces = replaces};
    (void)snprintf(self->path, sizeof self->path, "%s", path);
    if (access(path, W_OK) != 0 && errno != ENOENT) {
        return NULL;
    }
    if (!choose_temp_path(self)) {
        return NULL;
    }
    FILE *stream = NULL;
#ifdef O_TMPFILE
    char folder[PATH_BYTES];
    if (sibling_path(path, ".", folder)) {
        const int descriptor = open(folder, O_TMPFILE | O_RDWR, 0666);
        stream = stream_from(descriptor, "w+b");
    }
#endif
    if (stream) {
        self->is_linkable = true;
        return stream;
    }
    /* Without O_TMPFILE, the file is written in the system's temporary folder and copied later. */
    if (!can_create(self->temp_path)) {
        return NULL;
    }
    return tmpfile();
}

/* Copies all of `from` to `to`, and waits until the copy is on the disk. */
static bool copy_contents(FILE *from, FILE *to) {
    if (fseek(from, 0, SEEK_SET) != 0) {
        return false;
    }
    char block[1 << 16];
    size_t length;
    do {
        length = fread(block, 1, sizeof block, from);
        if (fwrite(block, 1, length, to) != length) {
            return false;
        }
    } while (length == sizeof block);
    if (ferror(from) || fflush(to) != 0) {
        return false;
    }
    return fsync(fileno(to)) == 0;
}

static bool copy_and_close(FILE *from, int descriptor) {
    FILE *to = stream_from(descriptor, "wb");
    if (!to) {
        return false;
    }
    const bool copied = copy_contents(from, to);
    const bool closed = fclose(to) == 0;
    return copied && closed;
}

/* Makes the temporary file appear at `path`, and fails if that exists. The new file never has wider
 * permissions than the file that it replaces. A failed fchmod is ignored, as some file systems have
 * no permissions. */
static bool link_or_copy(const temp_file *self, FILE *stream, const char *path) {
    struct stat old;
    bool has_old = self->replaces && stat(self->path, &old) == 0;
    mode_t mode = has_old ? old.st_mode & 0777 : 0666;
    if (self->is_linkable) {
        if (has_old) {
            (void)fchmod(fileno(stream), mode);
        }
        /* Where /proc is not mounted, or hard links are refused, the file is copied below. */
        short_string source = format("/proc/self/fd/%d", fileno(stream));
        if (linkat(AT_FDCWD, source.text, AT_FDCWD, path, AT_SYMLINK_FOLLOW) == 0) {
            return true;
        }
    }
    int descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL, mode);
    if (descriptor < 0) {
        return false;
    }
    if (has_old) {
        (void)fchmod(descriptor, mode); /* undoes the umask */
    }
    if (!copy_and_close(stream, descriptor)) {
        remove_after_failure(path);
        return false;
    }
    return true;
}

/* A link cannot replace a file, so the new one is made beside it and then renamed over it. */
static bool replace_file(temp_file *self, FILE *stream) {
    if (!choose_temp_path(self) || !link_or_copy(self, stream, self->temp_path)) {
        return false;
    }
    if (rename(self->temp_path, self->path) != 0) {
        remove_after_failure(self->temp_path);
        return false;
    }
    return true;
}

static bool put_in_place(temp_file *self, FILE *stream, next_path_fn *next_path, void *user) {
    if (self->replaces) {
        return replace_file(self, stream);
    }
    const char *path = self->path;
    while (!link_or_copy(self, stream, path)) {
        if (errno != EEXIST || !next_path) {
            return false;
        }
        path = next_path(user);
    }
    return true;
}

static bool flush_temp_file(const temp_file *self, FILE *stream) {
    if (fflush(stream) != 0) {
        return false;
    }
    if (!self->is_linkable) {
        return true; /* it will be copied, and the copy is synced */
    }
    return fsync(fileno(stream)) == 0;
}

bool temp_file_commit(temp_file *self, FILE *stream, next_path_fn *next_path, void *user) {
    bool ok = flush_temp_file(self, stream);
    sigset_t before = block_signals();
    if (ok) {
        ok = put_in_place(self, stream, next_path, user);
    }
    const int saved_errno = errno;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    (void)fclose(stream);
    errno = saved_errno;
    return ok;
}

bool absolute_path(const char *path, char absolute[PATH_BYTES]) {
    return realpath(path, absolute) != NULL;
}

static struct timespec time_changed(const struct stat *status) {
#ifdef __APPLE__
    return status->st_mtimespec;
#else
    return status->st_mtim;
#endif
}

bool make_temp_folder(char path[PATH_BYTES]) {
    const char *folder = getenv("TMPDIR");
    if (!folder || folder[0] == '\0') {
        folder = "/tmp";
    }
    (void)snprintf(path, PATH_BYTES, "%s/broadphase-XXXXXX", folder);
    return mkdtemp(path) != NULL;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)status;
    (void)kind;
    (void)place;
    (void)remove(path);
    return 0;
}

void remove_temp_folder(const char *path) {
    enum { MAX_OPEN_FOLDERS = 8 };
    (void)nftw(path, remove_entry, MAX_OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
}

bool forbids_programs(const char *folder) {
#ifdef __linux__
    struct statvfs status;
    return statvfs(folder, &status) == 0 && (status.f_flag & ST_NOEXEC);
#else
    (void)folder;
    return false;
#endif
}

bool is_newer(const char *path, const char *other) {
    struct stat status;
    struct stat other_status;
    if (stat(path, &status) != 0 || stat(other, &other_status) != 0) {
        return false;
    }
    const struct timespec changed = time_changed(&status);
    const struct timespec other_changed = time_changed(&other_status);
    if (changed.tv_sec != other_changed.tv_sec) {
        return changed.tv_sec > other_changed.tv_sec;
    }
    return changed.tv_nsec > other_changed.tv_nsec;
}
