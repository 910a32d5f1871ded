/* Signals, and the drafts that they must not leave behind. */
#include "platform.h"
#include "words.h"

#include <errno.h>
#include <fcntl.h>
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

struct draft {
    draft *next;
    const char *target; /* NULL, or after `path` in the same block */
    char path[];
};

/* The handler does its work on the main thread, which holds signals back while it changes the
 * list. So the list names exactly the drafts that are on the disk. */
static draft *_Atomic drafts;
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

static void on_stop_signal(int number) {
    int cause = errno;
    if (!pthread_equal(pthread_self(), main_thread)) {
        pthread_kill(main_thread, number);
    } else if (!is_only_a_request()) {
        for (const draft *each = drafts; each; each = each->next) {
            unlink(each->path);
        }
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

bool stop_was_asked(void) {
    return grace_ends != 0;
}

static sigset_t hold_signals(void) {
    sigset_t held = stop_set();
    sigset_t before;
    pthread_sigmask(SIG_BLOCK, &held, &before);
    return before;
}

/* Puts the draft in place or removes it, and returns whether it was kept. */
static bool settle(draft *self, bool keep) {
    sigset_t before = hold_signals();
    keep = keep && (!self->target || rename(self->path, self->target) == 0);
    int cause = errno;
    if (!keep) {
        unlink(self->path);
    }
    if (drafts == self) {
        drafts = self->next;
    }
    for (draft *each = drafts; each; each = each->next) {
        each->next = each->next == self ? self->next : each->next;
    }
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    free(self);
    errno = cause;
    return keep;
}

/* A replacement is never open to more people than the file that it replaces. */
static int create(const char *path, const char *target) {
    struct stat old;
    bool replaces = target && stat(target, &old) == 0;
    mode_t mode = replaces ? old.st_mode & 0777 : 0666;
    int descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL, mode);
    if (descriptor >= 0 && replaces) {
        (void)fchmod(descriptor, mode); /* undoes the umask; some file systems have no modes */
    }
    return descriptor;
}

FILE *draft_open(const char *path, const char *target, draft **made) {
    size_t path_size = strlen(path) + 1;
    size_t target_size = target ? strlen(target) + 1 : 0;
    draft *self = malloc(sizeof *self + path_size + target_size);
    if (!self) {
        return NULL;
    }
    memcpy(self->path, path, path_size);
    self->target = target ? memcpy(self->path + path_size, target, target_size) : NULL;

    sigset_t before = hold_signals();
    int descriptor = create(path, target);
    if (descriptor >= 0) {
        self->next = drafts;
        drafts = self;
    }
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    if (descriptor < 0) {
        free(self);
        return NULL;
    }
    FILE *stream = fdopen(descriptor, "wb");
    if (!stream) {
        close(descriptor);
        settle(self, false);
        return NULL;
    }
    *made = self;
    return stream;
}

bool draft_keep(draft *self, FILE *stream) {
    bool stored = fflush(stream) == 0 && fsync(fileno(stream)) == 0;
    return settle(self, fclose(stream) == 0 && stored);
}

void draft_discard(draft *self, FILE *stream) {
    (void)fclose(stream);
    settle(self, false);
}
