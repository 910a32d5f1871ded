/* Signals, and drafts. A draft has no name until it is kept, so there is nothing to clean up. */
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): O_TMPFILE
#include "os.h"
#include "text.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

/* One request may arrive as several signals: timeout(1) sends two, and so may a closing shell. */
enum { GRACE_SECONDS = 3 };

static const int stop_signals[] = {SIGINT, SIGTERM, SIGHUP};

struct temp_file {
    bool replaces;
    bool is_linkable; /* otherwise it is copied */
    char path[];
};

static pthread_t main_thread;
static atomic_bool catching;
static atomic_long grace_ends; /* 0 until a stop is asked for */

static bool is_only_a_request(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    if (catching && grace_ends == 0) {
        grace_ends = (long)now.tv_sec + GRACE_SECONDS;
    }
    return now.tv_sec < grace_ends;
}

/* Only the main thread ends the program, since it blocks signals while a draft is half in place. */
static void on_stop_signal(int number) {
    int cause = errno;
    if (!pthread_equal(pthread_self(), main_thread)) {
        pthread_kill(main_thread, number);
    } else if (!is_only_a_request()) {
        (void)signal(number, SIG_DFL);
        (void)raise(number);
    }
    errno = cause;
}

static sigset_t stop_set(void) {
    sigset_t set;
    sigemptyset(&set);
    for (size_t i = 0; i < COUNT_OF(stop_signals); i++) {
        sigaddset(&set, stop_signals[i]);
    }
    return set;
}

void prepare_process(void) {
    /* A stand-in is opened the wrong way round, so that using it fails as it would if closed. */
    for (int descriptor = STDIN_FILENO; descriptor <= STDERR_FILENO; descriptor++) {
        if (fcntl(descriptor, F_GETFD) < 0) {
            open("/dev/null", descriptor == STDIN_FILENO ? O_WRONLY : O_RDONLY);
        }
    }
    (void)signal(SIGPIPE, SIG_IGN);
    (void)signal(SIGXFSZ, SIG_IGN);
    main_thread = pthread_self();
    struct sigaction ours = {
        .sa_handler = on_stop_signal, .sa_mask = stop_set(), .sa_flags = SA_RESTART};
    for (size_t i = 0; i < COUNT_OF(stop_signals); i++) {
        struct sigaction inherited;
        sigaction(stop_signals[i], NULL, &inherited);
        if (inherited.sa_handler != SIG_IGN) { /* as under nohup */
            sigaction(stop_signals[i], &ours, NULL);
        }
    }
}

void catch_stop_signals(bool on) {
    catching = on;
}

bool stop_requested(void) {
    return grace_ends != 0;
}

static sigset_t block_signals(void) {
    sigset_t blocked = stop_set();
    sigset_t before;
    pthread_sigmask(SIG_BLOCK, &blocked, &before);
    return before;
}

static bool path_beside(const char *path, const char *name, char result[PATH_MAX]) {
    const char *slash = strrchr(path, '/');
    int folder_length = slash ? (int)(slash - path) + 1 : 0;
    if (snprintf(result, PATH_MAX, "%.*s%s", folder_length, path, name) >= PATH_MAX) {
        errno = ENAMETOOLONG;
        return false;
    }
    return true;
}

/* A short name of its own, because the target's may already be as long as a name can be. */
static bool find_spare_path(const char *path, char spare[PATH_MAX]) {
    struct stat status;
    unsigned number = 0;
    while (path_beside(path, format(".broadphase-%ld-%u", (long)getpid(), number++).text, spare)) {
        if (lstat(spare, &status) != 0) {
            return true;
        }
    }
    return false;
}

/* Returns false, and leaves errno as it was. */
static bool remove_after_failure(const char *path) {
    int cause = errno;
    unlink(path);
    errno = cause;
    return false;
}

/* NULL if the system or the folder's file system has no such files. */
static FILE *open_linkable(const char *path) {
#ifdef O_TMPFILE
    char folder[PATH_MAX];
    int descriptor = path_beside(path, ".", folder) ? open(folder, O_TMPFILE | O_RDWR, 0666) : -1;
    FILE *stream = descriptor < 0 ? NULL : fdopen(descriptor, "w+b");
    if (descriptor >= 0 && !stream) {
        close(descriptor);
    }
    return stream;
#else
    (void)path;
    return NULL;
#endif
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

FILE *temp_file_open(const char *path, bool replaces, temp_file **made) {
    struct stat status;
    if (!replaces && lstat(path, &status) == 0) {
        errno = EEXIST;
        return NULL;
    }
    char spare[PATH_MAX];
    size_t size = strlen(path) + 1;
    temp_file *self = find_spare_path(path, spare) ? malloc(sizeof *self + size) : NULL;
    if (!self) {
        return NULL;
    }
    FILE *stream = open_linkable(path);
    self->replaces = replaces;
    self->is_linkable = stream != NULL;
    memcpy(self->path, path, size);
    if (!stream && can_create(spare)) {
        stream = tmpfile();
    }
    if (!stream) {
        free(self);
        return NULL;
    }
    *made = self;
    return stream;
}

static bool copy_contents(FILE *from, int to) {
    char block[1 << 16];
    if (fseek(from, 0, SEEK_SET) != 0) {
        return false;
    }
    for (size_t length; (length = fread(block, 1, sizeof block, from)) > 0;) {
        for (size_t done = 0; done < length;) {
            ssize_t written = write(to, block + done, length - done);
            if (written < 0) {
                return false;
            }
            done += (size_t)written;
        }
    }
    return !ferror(from) && fsync(to) == 0;
}

/* Makes the draft appear at `path`, and fails if that exists. A replacement is never open to more
 * people than the file that it replaces, though some file systems have no modes. */
static bool link_or_copy(const temp_file *self, FILE *stream, const char *path) {
    struct stat old;
    bool has_old = self->replaces && stat(self->path, &old) == 0;
    mode_t mode = has_old ? old.st_mode & 0777 : 0666;
    if (self->is_linkable) {
        if (has_old) {
            (void)fchmod(fileno(stream), mode);
        }
        /* Where /proc is not mounted, or hard links are refused, it can still be copied. */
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
    bool copied = copy_contents(stream, descriptor);
    return (close(descriptor) == 0 && copied) || remove_after_failure(path);
}

static bool put_in_place(const temp_file *self, FILE *stream, next_path_fn *next_path, void *user) {
    if (self->replaces) {
        /* A link cannot replace a file; only a rename can. */
        char spare[PATH_MAX];
        return find_spare_path(self->path, spare) && link_or_copy(self, stream, spare) &&
               (rename(spare, self->path) == 0 || remove_after_failure(spare));
    }
    for (const char *path = self->path; !link_or_copy(self, stream, path); path = next_path(user)) {
        if (errno != EEXIST) {
            return false;
        }
    }
    return true;
}

bool temp_file_commit(temp_file *self, FILE *stream, next_path_fn *next_path, void *user) {
    bool kept = fflush(stream) == 0 && (!self->is_linkable || fsync(fileno(stream)) == 0);
    sigset_t before = block_signals();
    kept = kept && put_in_place(self, stream, next_path, user);
    int cause = errno;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    temp_file_discard(self, stream);
    errno = cause;
    return kept;
}

void temp_file_discard(temp_file *self, FILE *stream) {
    (void)fclose(stream);
    free(self);
}
