/* Loading a plug-in, and catching its faults. */
#include "os.h"

#include <fcntl.h>
#include <io.h>
#include <signal.h>
#include <stdlib.h>
#include <windows.h>

#include <psapi.h>

enum { TICK_MS = 3, HANDLER_STACK = 1 << 17, MAX_UNWOUND = 4096 };

static struct {
    HMODULE library;
    uint64_t file_base; /* the address that the file was linked for, which addr2line goes by */
    fault_fn *on_fault;
    HANDLE main_thread;
    _Atomic bool is_limited;
    const CONTEXT *_Atomic overflow; /* where the stack ran out */
    double cpu_limit;
    ULONGLONG clock_limit_ms;
    size_t memory_limit;
    int null_device, errors;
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

any_function *load_function(const char *path, const char *const *names, message *error) {
    char full[PATH_BYTES];
    if (own.library) {
        FreeLibrary(own.library);
    }
    own.library = _fullpath(full, path, sizeof full)
                      ? LoadLibraryExA(full, NULL, LOAD_WITH_ALTERED_SEARCH_PATH)
                      : NULL;
    if (!own.library) {
        set_message(error, "cannot load it as a shared library: %s",
                    GetLastError() == ERROR_MOD_NOT_FOUND ? "a DLL that it needs is missing"
                                                          : "it is not a sound 64-bit DLL");
        return NULL;
    }
    own.file_base = read_file_base(path);
    any_function *function = NULL;
    for (const char *const *name = names; *name && !function; name++) {
        function = (any_function *)GetProcAddress(own.library, *name);
    }
    if (!function) {
        set_message(error, "it has no function %s, or that is static", names[0]);
    }
    return function;
}

/* The only signal that gets here is SIGABRT, which Windows delivers as a plain call from abort. */
// NOLINTBEGIN(bugprone-signal-handler,cert-sig30-c)

/* A return address may be on the line after its call, so one is taken off. */
static void unwind(CONTEXT at, stack_trace *trace) {
    trace->count = 0;
    for (int depth = 0; at.Rip && depth < MAX_UNWOUND && trace->count < MAX_STACK_FRAMES; depth++) {
        DWORD64 base = 0;
        DWORD64 frame;
        void *handler_data;
        RUNTIME_FUNCTION *entry = RtlLookupFunctionEntry(at.Rip, &base, NULL);
        if (!entry) {
            return;
        }
        if (base == (uintptr_t)own.library) {
            trace->addresses[trace->count++] = at.Rip - base + own.file_base - (depth > 0);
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

/* This runs before any other handler, as the search for one is slow after a stack overflow. */
static LONG WINAPI on_exception(EXCEPTION_POINTERS *info) {
    const DWORD code = info->ExceptionRecord->ExceptionCode;
    const fault kind = code == EXCEPTION_STACK_OVERFLOW        ? FAULT_OUT_OF_STACK
                       : code == EXCEPTION_ACCESS_VIOLATION    ? FAULT_BAD_ADDRESS
                       : code == EXCEPTION_INT_DIVIDE_BY_ZERO  ? FAULT_BAD_DIVISION
                       : code == EXCEPTION_ILLEGAL_INSTRUCTION ? FAULT_TRAP
                                                               : FAULT_NONE;
    if (kind) {
        own.is_limited = false;
        if (kind == FAULT_OUT_OF_STACK) {
            /* The other thread reports it, as Wine leaves this one less than a page of stack. */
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

static double cpu_seconds_used(void) {
    FILETIME times[4] = {{0, 0}};
    double seconds = 0;
    GetProcessTimes(GetCurrentProcess(), &times[0], &times[1], &times[2], &times[3]);
    for (size_t i = 2; i < 4; i++) {
        seconds +=
            (double)((uint64_t)times[i].dwHighDateTime << 32 | times[i].dwLowDateTime) * 1e-7;
    }
    return seconds;
}

size_t peak_memory(void) {
    PROCESS_MEMORY_COUNTERS memory = {.cb = sizeof memory};
    K32GetProcessMemoryInfo(GetCurrentProcess(), &memory, sizeof memory);
    return memory.PeakWorkingSetSize;
}

/* Memory is polled, because under a hard limit malloc would fail, which looks like a crash. */
static DWORD WINAPI enforce_limits(void *unused) {
    (void)unused;
    for (;; Sleep(TICK_MS)) {
        if (own.overflow) {
            report(FAULT_OUT_OF_STACK, own.overflow);
        }
        const fault kind =
            !own.is_limited                    ? FAULT_NONE
            : peak_memory() > own.memory_limit ? FAULT_OUT_OF_MEMORY
            : cpu_seconds_used() > own.cpu_limit || GetTickCount64() > own.clock_limit_ms
                ? FAULT_OUT_OF_TIME
                : FAULT_NONE;
        CONTEXT at = {.ContextFlags = CONTEXT_FULL};
        if (kind && SuspendThread(own.main_thread) != (DWORD)-1) {
            if (GetThreadContext(own.main_thread, &at) && own.is_limited) {
                report(kind, &at);
            }
            ResumeThread(own.main_thread);
        }
    }
    return 0;
}

void prepare_plugin_process(fault_fn *on_fault, int *input, int *output) {
    own.on_fault = on_fault;
    own.main_thread = OpenThread(THREAD_ALL_ACCESS, FALSE, GetCurrentThreadId());
    own.null_device = _open("NUL", _O_RDWR);
    own.errors = _dup(2);
    *input = _dup(0);
    *output = _dup(1);
    _dup2(own.null_device, 0);
    SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
    SetThreadStackGuarantee(&(ULONG){HANDLER_STACK});
    AddVectoredExceptionHandler(TRUE, on_exception);
    (void)signal(SIGABRT, on_abort);
    (void)atexit(on_exit_call);
    CreateThread(NULL, 0, enforce_limits, NULL, 0, NULL);
}

void show_plugin_output(bool is_shown) {
    _dup2(is_shown && own.errors >= 0 ? own.errors : own.null_device, 1);
    _dup2(1, 2);
}

void set_limits(double cpu_seconds, size_t bytes) {
    own.is_limited = false;
    own.cpu_limit = cpu_seconds_used() + cpu_seconds;
    own.clock_limit_ms = GetTickCount64() + (ULONGLONG)(1000 + 4000 * cpu_seconds);
    own.memory_limit = peak_memory() + bytes;
    own.is_limited = cpu_seconds > 0;
}
