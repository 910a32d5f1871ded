/* Child processes. */
#include "os.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif

extern char **environ; // NOLINT(readability-redundant-declaration): only some systems declare it

const char default_compiler[] = "cc";

#ifdef __APPLE__
const char plugin_link_flags[] = "";
#else
/* Or the C library's function would be called in place of a student's of the same name. */
const char plugin_link_flags[] = "-Wl,-Bsymbolic";
#endif

struct child_process {
    pid_t id;
    int input, output;
};

static const char *own_program(char path[PATH_BYTES]) {
#ifdef __APPLE__
    return _NSGetExecutablePath(path, &(uint32_t){PATH_BYTES}) == 0 ? path : "";
#else
    (void)snprintf(path, PATH_BYTES, "/proc/self/exe");
    return path;
#endif
}

static bool open_pipe(int ends[2]) {
    return pipe(ends) == 0 && fcntl(ends[0], F_SETFD, FD_CLOEXEC) == 0 &&
           fcntl(ends[1], F_SETFD, FD_CLOEXEC) == 0;
}

child_process *child_start(const char *const *argv, bool hears_errors) {
    /* Or another thread's child could inherit a pipe before it is marked to be closed. */
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    child_process *self = malloc(sizeof *self);
    int in[2] = {-1, -1};
    int out[2] = {-1, -1};
    char path[PATH_BYTES];
    posix_spawn_file_actions_t actions;
    pthread_mutex_lock(&lock);
    int failure =
        self && open_pipe(in) && open_pipe(out) ? posix_spawn_file_actions_init(&actions) : EMFILE;
    if (!failure) {
        posix_spawn_file_actions_adddup2(&actions, in[0], STDIN_FILENO);
        posix_spawn_file_actions_adddup2(&actions, out[1], STDOUT_FILENO);
        posix_spawn_file_actions_adddup2(&actions, hears_errors ? out[1] : STDERR_FILENO,
                                         STDERR_FILENO);
        *self = (child_process){.input = in[1], .output = out[0]};
        failure = posix_spawnp(&self->id, argv[0][0] ? argv[0] : own_program(path), &actions, NULL,
                               (char *const *)argv, environ);
        posix_spawn_file_actions_destroy(&actions);
    }
    pthread_mutex_unlock(&lock);
    close(in[0]);
    close(out[1]);
    if (failure) {
        close(in[1]);
        close(out[0]);
        free(self);
        errno = failure;
        return NULL;
    }
    return self;
}

bool child_write(child_process *self, const void *data, size_t size) {
    for (size_t done = 0; done < size;) {
        const ssize_t written = write(self->input, (const char *)data + done, size - done);
        if (written < 0) {
            return false;
        }
        done += (size_t)written;
    }
    return true;
}

long child_read(child_process *self, void *data, size_t size, int timeout_ms) {
    if (poll(&(struct pollfd){.fd = self->output, .events = POLLIN}, 1, timeout_ms) <= 0) {
        return -1;
    }
    const ssize_t got = read(self->output, data, size);
    return got > 0 ? (long)got : 0;
}

bool child_finish(child_process *self, bool kills) {
    int status = 1;
    if (kills) {
        kill(self->id, SIGKILL);
    }
    close(self->input);
    close(self->output);
    waitpid(self->id, &status, 0);
    free(self);
    return status == 0;
}
