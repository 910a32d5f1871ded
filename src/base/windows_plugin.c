/* Loading a plug-in, and running a job in a child process, where a crash cannot end the program.
 * Windows has no fork, so the program starts itself again, and finds the job in shared memory. */
#include "os.h"

#include <errno.h>
#include <io.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

#include <psapi.h>

#define CHILD_JOB_VARIABLE "BROADPHASE_CHILD_JOB"

enum { TICK_MS = 4, START_MS = 20000, ABORT_STATUS = 3, HANDLER_STACK = 1 << 16 };

any_function *load_function(const char *path, const char *name, message *error) {
    /* Given a bare name, Windows would search its own folders first. */
    char full[PATH_BYTES];
    if (_access(path, R_OK) != 0 || !_fullpath(full, path, sizeof full)) {
        set_message(error, "cannot read: %s", strerror(errno));
        return NULL;
    }
    HMODULE library = LoadLibraryExA(full, NULL, LOAD_WITH_ALTERED_SEARCH_PATH);
    if (!library) {
        set_message(error, "cannot load it as a shared library: %s",
                    GetLastError() == ERROR_MOD_NOT_FOUND ? "a DLL that it needs is missing"
                                                          : "it is not a sound 64-bit DLL");
        return NULL;
    }
    any_function *function = (any_function *)GetProcAddress(library, name);
    if (!function) {
        set_message(error, "it has no function %s, or that is static", name);
    }
    return function;
}

/* A function's address, in a form that is valid in another process. */
typedef struct code_address {
    char module[PATH_BYTES]; /* empty for NULL */
    uintptr_t offset;
} code_address;

static code_address locate(any_function *function) {
    code_address found = {.offset = 0};
    const char *address;
    memcpy(&address, &function, sizeof address);
    HMODULE module;
    if (function && GetModuleHandleExA(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS |
                                           GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT,
                                       address, &module)) {
        GetModuleFileNameA(module, found.module, sizeof found.module);
        found.offset = (uintptr_t)address - (uintptr_t)module;
    }
    return found;
}

static any_function *resolve(const code_address *at) {
    const char *module =
        at->module[0] ? (char *)LoadLibraryExA(at->module, NULL, LOAD_WITH_ALTERED_SEARCH_PATH)
                      : NULL;
    const char *address = module ? module + at->offset : NULL;
    any_function *function;
    memcpy(&function, &address, sizeof function);
    return function;
}

typedef struct usage {
    double cpu_seconds;
    size_t peak_bytes;
} usage;

static double in_seconds(FILETIME time) {
    return (double)((uint64_t)time.dwHighDateTime << 32 | time.dwLowDateTime) * 1e-7;
}

static usage usage_of(HANDLE process) {
    FILETIME times[4] = {{0, 0}};
    PROCESS_MEMORY_COUNTERS memory = {.cb = sizeof memory};
    GetProcessTimes(process, &times[0], &times[1], &times[2], &times[3]);
    K32GetProcessMemoryInfo(process, &memory, sizeof memory);
    return (usage){in_seconds(times[2]) + in_seconds(times[3]), memory.PeakWorkingSetSize};
}

/* What the two processes share. */
typedef struct shared_job {
    code_address job, function;
    child_limits limits;
    /* CHILD_NOT_STARTED until the job begins, and then CHILD_EXITED. */
    _Atomic child_status outcome;
    _Alignas(16) char data[];
} shared_job;

static shared_job *own_job;

static _Noreturn void end_child(child_status outcome) {
    own_job->outcome = outcome;
    TerminateProcess(GetCurrentProcess(), 0);
    abort();
}

/* This runs before any other handler, as the search for one is slow after a stack overflow. */
static LONG WINAPI on_exception(EXCEPTION_POINTERS *info) {
    switch (info->ExceptionRecord->ExceptionCode) {
    case EXCEPTION_STACK_OVERFLOW:
        end_child(CHILD_OUT_OF_STACK);
    case EXCEPTION_ACCESS_VIOLATION:
        end_child(CHILD_BAD_ADDRESS);
    case EXCEPTION_INT_DIVIDE_BY_ZERO:
        end_child(CHILD_BAD_DIVISION);
    default:
        return EXCEPTION_CONTINUE_SEARCH;
    }
}

static LONG WINAPI on_unhandled(EXCEPTION_POINTERS *info) {
    (void)info;
    end_child(CHILD_ABORTED);
}

/* Memory is polled, because under a hard limit malloc would fail, which looks like a crash. */
static DWORD WINAPI enforce_limits(void *at_start) {
    const usage *before = at_start;
    for (;; Sleep(TICK_MS)) {
        const usage now = usage_of(GetCurrentProcess());
        if (now.peak_bytes > before->peak_bytes + own_job->limits.bytes) {
            end_child(CHILD_OUT_OF_MEMORY);
        }
        if (now.cpu_seconds > before->cpu_seconds + own_job->limits.cpu_seconds) {
            end_child(CHILD_OUT_OF_TIME);
        }
    }
}

void run_child_job_if_any(void) {
    const char *name = getenv(CHILD_JOB_VARIABLE);
    if (!name) {
        return;
    }
    own_job = MapViewOfFile(OpenFileMappingA(FILE_MAP_WRITE, FALSE, name), FILE_MAP_WRITE, 0, 0, 0);
    if (!own_job) {
        _Exit(EXIT_FAILURE);
    }
    SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
    SetThreadStackGuarantee(&(ULONG){HANDLER_STACK});
    SetUnhandledExceptionFilter(on_unhandled);
    AddVectoredExceptionHandler(TRUE, on_exception);
    (void)setvbuf(stdout, NULL, _IONBF, 0); /* or a crash would lose the last lines */
    (void)setvbuf(stderr, NULL, _IONBF, 0);
    void (*job)(any_function *, void *) = (void (*)(any_function *, void *))resolve(&own_job->job);
    any_function *function = resolve(&own_job->function);
    usage before = usage_of(GetCurrentProcess());
    own_job->outcome = CHILD_EXITED;
    CreateThread(NULL, 0, enforce_limits, &before, 0, NULL);
    job(function, own_job->data);
    (void)fflush(NULL);
    end_child(CHILD_OK);
}

static HANDLE start_child(const char *memory_name, bool shows_output) {
    char program[PATH_BYTES];
    GetModuleFileNameA(NULL, program, sizeof program);
    SECURITY_ATTRIBUTES inherited = {.nLength = sizeof inherited, .bInheritHandle = TRUE};
    HANDLE null_device =
        CreateFileA("NUL", GENERIC_READ | GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_WRITE,
                    &inherited, OPEN_EXISTING, 0, NULL);
    HANDLE output = shows_output ? GetStdHandle(STD_ERROR_HANDLE) : null_device;
    STARTUPINFOA start = {.cb = sizeof start,
                          .dwFlags = STARTF_USESTDHANDLES | STARTF_FORCEOFFFEEDBACK,
                          .hStdInput = null_device,
                          .hStdOutput = output,
                          .hStdError = output};
    PROCESS_INFORMATION child = {.hProcess = NULL};
    SetEnvironmentVariableA(CHILD_JOB_VARIABLE, memory_name);
    if (CreateProcessA(program, NULL, NULL, NULL, TRUE, 0, NULL, NULL, &start, &child)) {
        CloseHandle(child.hThread);
    }
    SetEnvironmentVariableA(CHILD_JOB_VARIABLE, NULL);
    CloseHandle(null_device);
    return child.hProcess;
}

static child_status wait_for(HANDLE child, const shared_job *shared) {
    for (DWORD waited = 0; shared->outcome == CHILD_NOT_STARTED && waited < START_MS &&
                           WaitForSingleObject(child, TICK_MS) == WAIT_TIMEOUT;) {
        waited += TICK_MS;
    }
    /* A job that sleeps or deadlocks uses no processor time, so its own limit never ends it. */
    if (WaitForSingleObject(child, (DWORD)(1000 + 4000 * shared->limits.cpu_seconds)) ==
        WAIT_TIMEOUT) {
        TerminateProcess(child, 0);
        return shared->outcome == CHILD_NOT_STARTED ? CHILD_NOT_STARTED : CHILD_OUT_OF_TIME;
    }
    DWORD status = 0;
    GetExitCodeProcess(child, &status);
    const bool is_abnormal = status == ABORT_STATUS || status >> 30 == 3;
    return shared->outcome == CHILD_EXITED && is_abnormal ? CHILD_ABORTED : shared->outcome;
}

child_status run_in_child(const child_job *work, const child_limits *limits) {
    static unsigned number;
    const short_string name = format("broadphase-%lu-%u", GetCurrentProcessId(), number++);
    HANDLE memory = CreateFileMappingA(INVALID_HANDLE_VALUE, NULL, PAGE_READWRITE, 0,
                                       (DWORD)(sizeof(shared_job) + work->size), name.text);
    shared_job *shared = MapViewOfFile(memory, FILE_MAP_WRITE, 0, 0, 0);
    child_status outcome = CHILD_NOT_STARTED;
    if (shared) {
        shared->job = locate((any_function *)work->job);
        shared->function = locate(work->function);
        shared->limits = *limits;
        shared->outcome = CHILD_NOT_STARTED;
        memcpy(shared->data, work->data, work->size);
        (void)fflush(stdout);
        HANDLE child = start_child(name.text, limits->shows_output);
        if (child) {
            outcome = wait_for(child, shared);
            CloseHandle(child);
        }
        memcpy(work->data, shared->data, outcome == CHILD_OK ? work->size : 0);
        UnmapViewOfFile(shared);
    }
    CloseHandle(memory);
    return outcome;
}
