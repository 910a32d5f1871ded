/* Loading a plug-in, and catching its faults. */
#include "os.h"

#include <fcntl.h>
#include <io.h>
#include <signal.h>
#include <stdlib.h>
#include <windows.h>

#include <psapi.h>

enum { TICK_MS = 3, HANDLER_STACK_BYTES = 1 << 17, MAX_UNWOUND_FRAMES = 4096 };

static struct {
    HMODULE library;
    uint64_t file_base; /* the base address in the DLL file; addr2line's addresses include it */
    fault_fn *on_fault;
    HANDLE main_thread;
    _Atomic bool is_limited;
    const CONTEXT *_Atomic overflow; /* where the stack ran out */
    double cpu_limit;
    ULONGLONG clock_limit_ms;
    size_t memory_limit;
    int null_device, original_stderr; /* file descriptors */
} own;

static uint64_t read_file_base(const char *path) {
    IMAGE_NT_HEADERS64 headers = {0};
    FILE *stream = fopen(path, "rb");
    if (stream) {
        (void)fseek(stream, ((const IMAGE_DOS_HEADER *)own.library)->e_lfanew, SEEK_SET);
        (void)fread(&headers, sizeof headers, 1, stream);
        (void)fclose(stream);
    }
    return headers.OptionalHeader.ImageBase;
}

any_function *loaded_function(const char *name) {
    return (any_function *)GetProcAddress(own.library, name);
}

static void on_abort(int number);

/* Windows has two C runtimes, UCRT and MSVCRT, each with its own signal handlers. A plug-in may use
 * UCRT while this program uses MSVCRT, so the handler for abort is installed in UCRT too. */
static void catch_abort_in_ucrt(void) {
    typedef void handler_fn(int number);
    typedef handler_fn *signal_fn(int number, handler_fn *handler);
    HMODULE ucrt = GetModuleHandleA("ucrtbase.dll");
    if (ucrt) {
        any_function *set_handler = (any_function *)GetProcAddress(ucrt, "signal");
        ((signal_fn *)set_handler)(SIGABRT, on_abort);
    }
}

any_function *load_function(const char *path, const char *const *names, message *error) {
    char full[PATH_BYTES];
    if (own.library) {
        FreeLibrary(own.library);
    }
    own.library = NULL;
    if (_fullpath(full, path, sizeof full)) {
        own.library = LoadLibraryExA(full, NULL, LOAD_WITH_ALTERED_SEARCH_PATH);
    }
    if (!own.library) {
        set_message(error, "cannot load it as a shared library: %s",
                    GetLastError() == ERROR_MOD_NOT_FOUND ? "a DLL that it needs is missing"
                                                          : "it is not a sound 64-bit DLL");
        return NULL;
    }
    own.file_base = read_file_base(path);
    catch_abort_in_ucrt();
    any_function *function = NULL;
    for (const char *const *name = names; *name && !function; name++) {
        function = loaded_function(*name);
    }
    if (!function) {
        set_message(error, "it has no function %s, or that is static", names[0]);
    }
    return function;
}

/* The only signal that gets here is SIGABRT, which Windows delivers as a plain call from abort. */
// NOLINTBEGIN(bugprone-signal-handler,cert-sig30-c)

static void unwind(CONTEXT at, stack_trace *trace) {
    trace->count = 0;
    for (int depth = 0; at.Rip && depth < MAX_UNWOUND_FRAMES && trace->count < MAX_STACK_FRAMES;
         depth++) {
        DWORD64 base = 0;
        DWORD64 frame;
        void *handler_data;
        RUNTIME_FUNCTION *entry = RtlLookupFunctionEntry(at.Rip, &base, NULL);
        if (!entry) {
            return;
        }
        if (base == (uintptr_t)own.library) {
            uint64_t address = at.Rip - base + own.file_base;
            if (depth > 0) {
                address--; /* a return address may be on the line after its call */
            }
            trace->addresses[trace->count++] = address;
        }
        RtlVirtualUnwind(0, base, at.Rip, entry, &at, &handler_data, &frame, NULL);
    }
}

void trace_stack(stack_trace *trace) {
    CONTEXT here;
    RtlCaptureContext(&here);
    unwind(here, trace);
}

// NOLINTEND(bugprone-signal-handler,cert-sig30-c)

static void report(fault kind, const CONTEXT *at) {
    static stack_trace trace;
    if (at) {
        unwind(*at, &trace);
    } else {
        trace_stack(&trace);
    }
    own.on_fault(kind, &trace);
}

static fault fault_of_exception(DWORD code) {
    switch (code) {
    case EXCEPTION_STACK_OVERFLOW:
        return FAULT_OUT_OF_STACK;
    case EXCEPTION_ACCESS_VIOLATION:
        return FAULT_BAD_ADDRESS;
    case EXCEPTION_INT_DIVIDE_BY_ZERO:
        return FAULT_BAD_DIVISION;
    case EXCEPTION_ILLEGAL_INSTRUCTION:
        return FAULT_TRAP;
    default:
        return FAULT_NONE;
    }
}

/* This handler runs first, because Windows' usual search for a handler is slow after a stack
 * overflow. */
static LONG WINAPI on_exception(EXCEPTION_POINTERS *info) {
    const fault kind = fault_of_exception(info->ExceptionRecord->ExceptionCode);
    if (kind != FAULT_NONE) {
        own.is_limited = false;
        if (kind == FAULT_OUT_OF_STACK) {
            /* The enforce_limits thread reports the overflow, because under Wine this thread has
             * less than a page of stack left. */
            own.overflow = info->ContextRecord;
            Sleep(INFINITE);
        }
        report(kind, info->ContextRecord);
    }
    return EXCEPTION_CONTINUE_SEARCH;
}

static void on_abort(int number) {
    (void)number;
    report(FAULT_ABORT, NULL);
}

static void on_exit_call(void) {
    report(FAULT_EXIT, NULL);
}

/* A FILETIME counts tenths of a microsecond. */
static double to_seconds(FILETIME time) {
    const uint64_t ticks = ((uint64_t)time.dwHighDateTime << 32) | time.dwLowDateTime;
    return (double)ticks * 1e-7;
}

static double cpu_seconds_used(void) {
    FILETIME created;
    FILETIME exited;
    FILETIME in_kernel = {0};
    FILETIME in_user = {0};
    GetProcessTimes(GetCurrentProcess(), &created, &exited, &in_kernel, &in_user);
    return to_seconds(in_kernel) + to_seconds(in_user);
}

size_t peak_memory(void) {
    PROCESS_MEMORY_COUNTERS memory = {.cb = sizeof memory};
    K32GetProcessMemoryInfo(GetCurrentProcess(), &memory, sizeof memory);
    return memory.PeakWorkingSetSize;
}

/* Memory is polled, because under a hard limit malloc would fail, which looks like a crash. */
static fault exceeded_limit(void) {
    if (!own.is_limited) {
        return FAULT_NONE;
    }
    if (peak_memory() > own.memory_limit) {
        return FAULT_OUT_OF_MEMORY;
    }
    if (cpu_seconds_used() > own.cpu_limit || GetTickCount64() > own.clock_limit_ms) {
        return FAULT_OUT_OF_TIME;
    }
    return FAULT_NONE;
}

/* Stops the main thread, to report where it is. */
static void interrupt_main_thread(fault kind) {
    if (SuspendThread(own.main_thread) == (DWORD)-1) {
        return;
    }
    CONTEXT at = {.ContextFlags = CONTEXT_FULL};
    if (GetThreadContext(own.main_thread, &at) && own.is_limited) {
        report(kind, &at);
    }
    ResumeThread(own.main_thread);
}

static DWORD WINAPI enforce_limits(void *unused) {
    (void)unused;
    for (;;) {
        if (own.overflow) {
            report(FAULT_OUT_OF_STACK, own.overflow);
        }
        const fault kind = exceeded_limit();
        if (kind != FAULT_NONE) {
            interrupt_main_thread(kind);
        }
        Sleep(TICK_MS);
    }
    return 0;
}

/* When this process ends, so does the job, and with it any process that the plug-in started. */
static void join_own_job(void) {
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {.BasicLimitInformation.LimitFlags =
                                                       JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE};
    HANDLE job = CreateJobObjectA(NULL, NULL);
    SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof limits);
    AssignProcessToJobObject(job, GetCurrentProcess());
}

_Noreturn void end_plugin_process(void) {
    _exit(EXIT_SUCCESS);
}

void prepare_plugin_process(fault_fn *on_fault, int *input, int *output) {
    own.on_fault = on_fault;
    join_own_job();
    own.main_thread = OpenThread(THREAD_ALL_ACCESS, FALSE, GetCurrentThreadId());
    own.null_device = _open("NUL", _O_RDWR);
    own.original_stderr = _dup(STDERR_FILENO);
    *input = _dup(STDIN_FILENO);
    *output = _dup(STDOUT_FILENO);
    _dup2(own.null_device, STDIN_FILENO);
    SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
    SetThreadStackGuarantee(&(ULONG){HANDLER_STACK_BYTES});
    AddVectoredExceptionHandler(TRUE, on_exception);
    (void)signal(SIGABRT, on_abort);
    (void)atexit(on_exit_call);
    CreateThread(NULL, 0, enforce_limits, NULL, 0, NULL);
}

void show_plugin_output(bool is_shown) {
    const bool has_stderr = own.original_stderr >= 0;
    _dup2(is_shown && has_stderr ? own.original_stderr : own.null_device, STDOUT_FILENO);
    _dup2(STDOUT_FILENO, STDERR_FILENO);
}

void set_limits(double cpu_seconds, size_t bytes) {
    own.is_limited = false;
    own.cpu_limit = cpu_seconds_used() + cpu_seconds;
    own.clock_limit_ms = GetTickCount64() + (ULONGLONG)(1000 * clock_seconds_allowed(cpu_seconds));
    own.memory_limit = peak_memory() + bytes;
    own.is_limited = cpu_seconds > 0;
}
