/* Child processes. */
#include "os.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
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
/* Without this, a plug-in's call to its own function would reach the C library's function of the
 * same name, if there is one. */
const char plugin_link_flags[] = "-Wl,-Bsymbolic";
#endif

struct child_process {
    pid_t id;
    int input, output;
};

static const char *own_program(char path[PATH_BYTES]) {
#ifdef __APPLE__
    uint32_t size = PATH_BYTES;
    return _NSGetExecutablePath(path, &size) == 0 ? path : "";
#else
    (void)snprintf(path, PATH_BYTES, "/proc/self/exe");
    return path;
#endif
}

enum { READ_END, WRITE_END };

static bool open_pipe(int ends[2]) {
    if (pipe(ends) != 0) {
        return false;
    }
    if (fcntl(ends[READ_END], F_SETFD, FD_CLOEXEC) != 0) {
        return false;
    }
    return fcntl(ends[WRITE_END], F_SETFD, FD_CLOEXEC) == 0;
}

/* The environment, with LC_ALL=C. The caller frees the array. NULL when memory runs out. */
static char **untranslated_environment(void) {
    static char plain_locale[] = "LC_ALL=C";
    size_t count = 0;
    while (environ[count]) {
        count++;
    }
    /* The two extra entries are for LC_ALL and for the NULL that ends the array. */
    char **variables = calloc(count + 2, sizeof *variables);
    if (!variables) {
        return NULL;
    }
    size_t kept = 0;
    variables[kept++] = plain_locale;
    for (size_t i = 0; i < count; i++) {
        if (strncmp(environ[i], "LC_ALL=", strlen("LC_ALL=")) != 0) {
            variables[kept++] = environ[i];
        }
    }
    return variables;
}

/* Starts a program with these descriptors as its standard streams. Returns 0 or an errno. */
static int spawn(pid_t *id, const char *const *argv, int input, int output, int errors) {
    posix_spawn_file_actions_t actions;
    int failure = posix_spawn_file_actions_init(&actions);
    if (failure) {
        return failure;
    }
    posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, errors, STDERR_FILENO);
    char path[PATH_BYTES];
    const char *program = argv[0];
    if (program[0] == '\0') {
        program = own_program(path);
    }
    /* The caller reads the errors that it captures, so they must be in English. */
    const bool captures_errors = errors == output;
    char **untranslated = captures_errors ? untranslated_environment() : NULL;
    failure = posix_spawnp(id, program, &actions, NULL, (char *const *)argv,
                           untranslated ? untranslated : environ);
    free(untranslated);
    posix_spawn_file_actions_destroy(&actions);
    return failure;
}

child_process *child_start(const char *const *argv, bool captures_errors) {
    /* Without the lock, another thread's child could inherit a pipe before it is marked to be
     * closed. */
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    child_process *self = malloc(sizeof *self);
    if (!self) {
        return NULL;
    }
    int in[2] = {-1, -1};
    int out[2] = {-1, -1};
    int failure = EMFILE;
    pthread_mutex_lock(&lock);
    if (open_pipe(in) && open_pipe(out)) {
        const int errors = captures_errors ? out[WRITE_END] : STDERR_FILENO;
        failure = spawn(&self->id, argv, in[READ_END], out[WRITE_END], errors);
    }
    pthread_mutex_unlock(&lock);
    close(in[READ_END]);
    close(out[WRITE_END]);
    if (failure) {
        close(in[WRITE_END]);
        close(out[READ_END]);
        free(self);
        errno = failure;
        return NULL;
    }
    self->input = in[WRITE_END];
    self->output = out[READ_END];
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
    struct pollfd watched = {.fd = self->output, .events = POLLIN};
    if (poll(&watched, 1, timeout_ms) <= 0) {
        return -1;
    }
    const ssize_t got = read(self->output, data, size);
    return got > 0 ? (long)got : 0;
}

bool child_finish(child_process *self, bool kills) {
    int status = 1;
    if (kills) {
        kill(-self->id, SIGKILL); /* also kills the child's children, if it leads a process group */
        kill(self->id, SIGKILL);
    }
    close(self->input);
    close(self->output);
    waitpid(self->id, &status, 0);
    free(self);
    return status == 0;
}
