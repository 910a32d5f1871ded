/* Loading a plug-in, and running a job in a child process, where a crash cannot end the program. */
#include "os.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

any_function *load_function(const char *path, const char *name, message *error) {
    /* Given a bare name, dlopen would search the system's folders and not this one. */
    char local[PATH_MAX + 3];
    (void)snprintf(local, sizeof local, "%s%s", strchr(path, '/') ? "" : "./", path);
    if (access(local, R_OK) != 0) {
        set_message(error, "cannot read: %s", strerror(errno));
        return NULL;
    }
    void *library = dlopen(local, RTLD_NOW | RTLD_LOCAL);
    if (!library) {
        const char *cause = dlerror();
        const size_t length = strlen(local);
        cause += strncmp(cause, local, length) == 0 && cause[length] == ':' ? length + 2 : 0;
        set_message(error, "cannot load it as a shared library: %s", printable(cause).text);
        return NULL;
    }
    void *address = dlsym(library, name);
    any_function *function;
    memcpy(&function, &address, sizeof function);
    if (!function) {
        set_message(error, "it has no function %s, or that is static", name);
    }
    return function;
}

enum { TICK_MICROSECONDS = 4000, STACK_BYTES = 8 << 20 };

/* What the child's signal handlers need. */
static struct {
    int result_pipe; /* takes a child_status, and then the job's data */
    double max_seconds, max_bytes;
    uintptr_t stack_top;
} child;

static _Noreturn void end_child(child_status outcome, const void *data, size_t size) {
    _exit(write(child.result_pipe, &outcome, sizeof outcome) < 0 ||
          (size > 0 && write(child.result_pipe, data, size) < 0));
}

static double peak_bytes(const struct rusage *used) {
#ifdef __APPLE__
    return (double)used->ru_maxrss;
#else
    return (double)used->ru_maxrss * 1024;
#endif
}

/* Memory is polled, because under a hard limit malloc would fail, which looks like a crash. */
static void on_tick(int number) {
    (void)number;
    struct rusage used;
    getrusage(RUSAGE_SELF, &used);
    if (peak_bytes(&used) > child.max_bytes) {
        end_child(CHILD_OUT_OF_MEMORY, NULL, 0);
    }
    double seconds = (double)(used.ru_utime.tv_sec + used.ru_stime.tv_sec) +
                     (double)(used.ru_utime.tv_usec + used.ru_stime.tv_usec) / 1e6;
    if (seconds > child.max_seconds) {
        end_child(CHILD_OUT_OF_TIME, NULL, 0);
    }
}

static void on_bad_address(int number, siginfo_t *info, void *context) {
    (void)number;
    (void)context;
    bool in_stack = child.stack_top - (uintptr_t)info->si_addr < 2 * (uintptr_t)STACK_BYTES;
    end_child(in_stack ? CHILD_OUT_OF_STACK : CHILD_BAD_ADDRESS, NULL, 0);
}

static void enforce_limits(const child_limits *limits) {
    static char handler_stack[1 << 16];
    struct rusage used;
    getrusage(RUSAGE_SELF, &used);
    child.max_seconds = limits->cpu_seconds;
    child.max_bytes = peak_bytes(&used) + (double)limits->bytes;
    child.stack_top = (uintptr_t)__builtin_frame_address(0);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    setrlimit(RLIMIT_STACK, &(struct rlimit){STACK_BYTES, STACK_BYTES});
    sigaltstack(&(stack_t){.ss_sp = handler_stack, .ss_size = sizeof handler_stack}, NULL);

    struct sigaction tick = {.sa_handler = on_tick, .sa_flags = SA_RESTART | SA_ONSTACK};
    struct sigaction crash = {.sa_sigaction = on_bad_address, .sa_flags = SA_SIGINFO | SA_ONSTACK};
    sigemptyset(&tick.sa_mask);
    sigemptyset(&crash.sa_mask);
    sigprocmask(SIG_SETMASK, &tick.sa_mask, NULL);
    sigaction(SIGPROF, &tick, NULL);
    sigaction(SIGSEGV, &crash, NULL);
    sigaction(SIGBUS, &crash, NULL);
    setitimer(ITIMER_PROF, &(struct itimerval){{0, TICK_MICROSECONDS}, {0, TICK_MICROSECONDS}},
              NULL);
}

static void redirect_child(bool shows_output) {
    int null_device = open("/dev/null", O_RDWR);
    dup2(null_device, STDIN_FILENO);
    if (!shows_output) {
        dup2(null_device, STDERR_FILENO);
    }
    dup2(STDERR_FILENO, STDOUT_FILENO);
    if (shows_output) {
        (void)setvbuf(stdout, NULL, _IONBF, 0); /* or a crash would lose the last lines */
    }
}

static bool receive(int from, void *data, size_t size) {
    ssize_t got = 1;
    for (size_t done = 0; done < size && got > 0; done += (size_t)got) {
        got = read(from, (char *)data + done, size - done);
    }
    return got > 0;
}

child_status run_in_child(const child_job *work, const child_limits *limits) {
    int ends[2];
    if (pipe(ends) != 0) {
        return CHILD_NOT_STARTED;
    }
    (void)fflush(stdout);
    pid_t id = fork();
    if (id == 0) {
        child.result_pipe = ends[1];
        redirect_child(limits->shows_output);
        enforce_limits(limits);
        work->job(work->function, work->data);
        setitimer(ITIMER_PROF, &(struct itimerval){{0, 0}, {0, 0}}, NULL);
        end_child(CHILD_OK, work->data, work->size);
    }
    close(ends[1]);
    /* A job that sleeps or deadlocks uses no processor time, so its own timer never ends it. */
    const bool is_stuck = id > 0 && poll(&(struct pollfd){.fd = ends[0], .events = POLLIN}, 1,
                                         (int)(1000 + 4000 * limits->cpu_seconds)) == 0;
    if (is_stuck) {
        kill(id, SIGKILL);
    }
    child_status outcome = is_stuck ? CHILD_OUT_OF_TIME : CHILD_NOT_STARTED;
    bool answered = id < 0 || is_stuck ||
                    (receive(ends[0], &outcome, sizeof outcome) &&
                     (outcome != CHILD_OK || receive(ends[0], work->data, work->size)));
    close(ends[0]);
    int status = 0;
    if (id > 0) {
        waitpid(id, &status, 0);
    }
    if (answered) {
        return outcome;
    }
    if (!WIFSIGNALED(status)) {
        return CHILD_EXITED;
    }
    return WTERMSIG(status) == SIGFPE ? CHILD_BAD_DIVISION : CHILD_ABORTED;
}
