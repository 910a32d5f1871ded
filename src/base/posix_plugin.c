/* Loading a plug-in, and catching its faults. */
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for dladdr
#include "os.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <unistd.h>
#include <unwind.h>

enum { TICK_MICROSECONDS = 3000, STACK_BYTES = 8 << 20 };

/* What the signal handlers need. */
static struct {
    void *library;
    void *base; /* the address at which the library is loaded */
    fault_fn *on_fault;
    double cpu_limit;
    /* Timer ticks until the limit on elapsed time is reached. The limit is counted in ticks and not
     * read from the clock, because ticks stop while a busy machine keeps the process waiting. */
    long ticks_left;
    size_t memory_limit;
    uintptr_t stack_top;
    int null_device, original_stderr, status_file; /* file descriptors */
} own;

/* ISO C has no cast from a data pointer to a function pointer. */
static any_function *as_function(void *address) {
    any_function *function;
    memcpy(&function, &address, sizeof function);
    return function;
}

any_function *loaded_function(const char *name) {
    return as_function(dlsym(own.library, name));
}

any_function *load_function(const char *path, const char *const *names, message *error) {
    if (own.library) {
        dlclose(own.library);
    }
    own.library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    if (!own.library) {
        const char *cause = dlerror();
        const size_t length = strlen(path);
        /* The caller names the file, so the path is taken off the front. */
        if (strncmp(cause, path, length) == 0 && cause[length] == ':') {
            cause += length + strlen(": ");
        }
        set_message(error, "cannot load it as a shared library: %s", printable(cause).text);
        return NULL;
    }
    void *address = NULL;
    for (const char *const *name = names; *name && !address; name++) {
        address = dlsym(own.library, *name);
    }
    Dl_info info;
    own.base = NULL;
    if (address && dladdr(address, &info)) {
        own.base = info.dli_fbase;
    }
    if (!address) {
        set_message(error, "it has no function %s, or that is static", names[0]);
    }
    return as_function(address);
}

static _Unwind_Reason_Code add_frame(struct _Unwind_Context *context, void *user) {
    stack_trace *trace = user;
    int is_exact; /* 0 if the address is a return address */
    const uintptr_t address = _Unwind_GetIPInfo(context, &is_exact);
    Dl_info info;
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    if (dladdr((void *)address, &info) && info.dli_fbase == own.base) {
        uintptr_t offset = address - (uintptr_t)own.base;
        if (!is_exact) {
            offset--; /* a return address may be on the line after its call */
        }
        trace->addresses[trace->count++] = offset;
    }
    return trace->count < MAX_STACK_FRAMES ? _URC_NO_REASON : _URC_END_OF_STACK;
}

void trace_stack(stack_trace *trace) {
    trace->count = 0;
    if (own.base) {
        _Unwind_Backtrace(add_frame, trace);
    }
}

/* Traces the stack and passes the fault to on_fault. If the plug-in has overwritten its stack, the
 * tracing may crash too. That second crash calls this function again, while `being_traced` still
 * holds the first fault. */
static void report(fault kind) {
    static stack_trace trace;
    static volatile fault being_traced;
    if (being_traced != FAULT_NONE) {
        /* The first fault is the cause, unless it was only the time limit. */
        const fault cause = being_traced == FAULT_OUT_OF_TIME ? kind : being_traced;
        own.on_fault(cause, &trace); /* ends the process */
    }
    being_traced = kind;
    trace_stack(&trace);
    own.on_fault(kind, &trace);
    being_traced = FAULT_NONE;
}

static double cpu_seconds_used(void) {
    struct rusage used;
    getrusage(RUSAGE_SELF, &used);
    return (double)(used.ru_utime.tv_sec + used.ru_stime.tv_sec) +
           (double)(used.ru_utime.tv_usec + used.ru_stime.tv_usec) / 1e6;
}

#ifdef __APPLE__
size_t peak_memory(void) {
    struct rusage used;
    getrusage(RUSAGE_SELF, &used);
    return (size_t)used.ru_maxrss;
}
#else
/* Reads the peak from /proc/self/status. Linux carries getrusage's ru_maxrss over from the parent
 * process, so that figure would depend on how many boxes the parent holds. */
size_t peak_memory(void) {
    static const char label[] = "VmHWM:";
    char status[4096];
    const ssize_t size = pread(own.status_file, status, sizeof status - 1, 0);
    status[size > 0 ? size : 0] = '\0';
    const char *line = strstr(status, label);
    return line ? strtoul(line + strlen(label), NULL, 10) * 1024 : 0;
}
#endif

/* Checks the memory and time limits on each timer tick. Memory is polled, because under a hard
 * limit malloc would fail, which looks like a crash. */
static void on_tick(int number) {
    (void)number;
    const int saved_errno = errno;
    own.ticks_left--;
    if (peak_memory() > own.memory_limit) {
        report(FAULT_OUT_OF_MEMORY);
    } else if (cpu_seconds_used() > own.cpu_limit || own.ticks_left < 0) {
        report(FAULT_OUT_OF_TIME);
    }
    errno = saved_errno;
}

static fault fault_of_signal(int number, const void *address) {
    if (number == SIGFPE) {
        return FAULT_BAD_DIVISION;
    }
    if (number == SIGABRT) {
        return FAULT_ABORT;
    }
    if (number == SIGILL || number == SIGTRAP) {
        return FAULT_TRAP;
    }
    /* A bad address counts as a stack overflow if it is within 8 stack sizes below the top of the
     * stack, because a large local array can reach far beyond the stack's end. */
    const uintptr_t stack_reach = 8 * (uintptr_t)STACK_BYTES;
    const uintptr_t below_stack_top = own.stack_top - (uintptr_t)address;
    return below_stack_top < stack_reach ? FAULT_OUT_OF_STACK : FAULT_BAD_ADDRESS;
}

static void on_crash(int number, siginfo_t *info, void *context) {
    (void)context;
    report(fault_of_signal(number, info->si_addr));
}

static void on_exit_call(void) {
    report(FAULT_EXIT);
}

/* Runs in the new process if the plug-in calls fork, and ends it. Such a copy would have no limits,
 * and would answer the parent's requests too. */
static void end_forked_copy(void) {
    _exit(EXIT_SUCCESS);
}

_Noreturn void end_plugin_process(void) {
    kill(-getpid(), SIGKILL);
    _exit(EXIT_SUCCESS);
}

void prepare_plugin_process(fault_fn *on_fault, int *input, int *output) {
    static char handler_stack[1 << 17];
    static const int crashes[] = {SIGSEGV, SIGBUS, SIGFPE, SIGABRT, SIGILL, SIGTRAP};
    own.on_fault = on_fault;
    own.stack_top = (uintptr_t)__builtin_frame_address(0);
    own.null_device = open("/dev/null", O_RDWR);
    own.status_file = open("/proc/self/status", O_RDONLY);
    setsid(); /* so that what the plug-in starts is in this process's group */
    pthread_atfork(NULL, NULL, end_forked_copy);
    (void)signal(SIGCHLD, SIG_IGN); /* otherwise the forked copies would stay as zombies */
    own.original_stderr = dup(STDERR_FILENO);
    *input = dup(STDIN_FILENO);
    *output = dup(STDOUT_FILENO);
    dup2(own.null_device, STDIN_FILENO);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    setrlimit(RLIMIT_STACK, &(struct rlimit){STACK_BYTES, STACK_BYTES});
    sigaltstack(&(stack_t){.ss_sp = handler_stack, .ss_size = sizeof handler_stack}, NULL);
    sigset_t no_signals;
    sigemptyset(&no_signals);
    sigprocmask(SIG_SETMASK, &no_signals, NULL);
    struct sigaction tick = {.sa_handler = on_tick, .sa_flags = SA_RESTART | SA_ONSTACK};
    struct sigaction crash = {.sa_sigaction = on_crash,
                              .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER};
    sigemptyset(&tick.sa_mask);
    sigaction(SIGALRM, &tick, NULL);
    sigemptyset(&crash.sa_mask);
    sigaddset(&crash.sa_mask, SIGALRM);
    for (size_t i = 0; i < COUNT_OF(crashes); i++) {
        sigaction(crashes[i], &crash, NULL);
    }
    (void)atexit(on_exit_call);
}

void show_plugin_output(bool is_shown) {
    dup2(is_shown ? own.original_stderr : own.null_device, STDOUT_FILENO);
    dup2(STDOUT_FILENO, STDERR_FILENO);
}

void set_limits(double cpu_seconds, size_t bytes) {
    struct timeval tick = {0}; /* zero stops the timer */
    if (cpu_seconds > 0) {
        own.cpu_limit = cpu_seconds_used() + cpu_seconds;
        own.ticks_left = (long)(clock_seconds_allowed(cpu_seconds) * 1e6 / TICK_MICROSECONDS);
        own.memory_limit = peak_memory() + bytes;
        tick.tv_usec = TICK_MICROSECONDS;
    }
    const struct itimerval timer = {.it_interval = tick, .it_value = tick};
    setitimer(ITIMER_REAL, &timer, NULL);
}
