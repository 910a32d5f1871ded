/* Loading someone else's code, and running it where it cannot take the program down. Windows has no
 * fork, so the program starts itself again, and finds its errand in shared memory. */
#include "windows_os.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include <psapi.h>

#define ERRAND_VARIABLE "BROADPHASE_ERRAND"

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

/* A function, as another process can find it. */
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

static any_function *find_again(const code_address *at) {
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
typedef struct noticeboard {
    code_address job, subject;
    child_limits limits;
    _Atomic child_status how; /* CHILD_NOT_STARTED until the job begins, and then CHILD_EXITED */
    _Alignas(16) char data[];
} noticeboard;

static noticeboard *own_errand;

static _Noreturn void end_child(child_status how) {
    own_errand->how = how;
    TerminateProcess(GetCurrentProcess(), 0);
    abort();
}

/* This is asked first, as the search for a handler would be slow in a stack that has overflowed. */
static LONG WINAPI on_exception(EXCEPTION_POINTERS *about) {
    switch (about->ExceptionRecord->ExceptionCode) {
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

static LONG WINAPI on_unhandled(EXCEPTION_POINTERS *about) {
    (void)about;
    end_child(CHILD_ABORTED);
}

/* Memory is watched and not capped, because under a cap malloc fails and that looks like a crash.
 */
static DWORD WINAPI watch(void *at_start) {
    const usage *before = at_start;
    for (;; Sleep(TICK_MS)) {
        const usage now = usage_of(GetCurrentProcess());
        if (now.peak_bytes > before->peak_bytes + own_errand->limits.bytes) {
            end_child(CHILD_OUT_OF_MEMORY);
        }
        if (now.cpu_seconds > before->cpu_seconds + own_errand->limits.cpu_seconds) {
            end_child(CHILD_OUT_OF_TIME);
        }
    }
}

void run_child_job_if_any(void) {
    const char *name = getenv(ERRAND_VARIABLE);
    if (!name) {
        return;
    }
    own_errand =
        MapViewOfFile(OpenFileMappingA(FILE_MAP_WRITE, FALSE, name), FILE_MAP_WRITE, 0, 0, 0);
    if (!own_errand) {
        _Exit(EXIT_FAILURE);
    }
    SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
    SetThreadStackGuarantee(&(ULONG){HANDLER_STACK});
    SetUnhandledExceptionFilter(on_unhandled);
    AddVectoredExceptionHandler(TRUE, on_exception);
    (void)setvbuf(stdout, NULL, _IONBF, 0); /* or a crash would lose the last lines */
    (void)setvbuf(stderr, NULL, _IONBF, 0);
    void (*job)(any_function *, void *) =
        (void (*)(any_function *, void *))find_again(&own_errand->job);
    any_function *subject = find_again(&own_errand->subject);
    usage before = usage_of(GetCurrentProcess());
    own_errand->how = CHILD_EXITED;
    CreateThread(NULL, 0, watch, &before, 0, NULL);
    job(subject, own_errand->data);
    (void)fflush(NULL);
    end_child(CHILD_OK);
}

static HANDLE start_child(const char *errand_name, bool shows_output) {
    char program[PATH_BYTES];
    GetModuleFileNameA(NULL, program, sizeof program);
    SECURITY_ATTRIBUTES inherited = {.nLength = sizeof inherited, .bInheritHandle = TRUE};
    HANDLE nowhere =
        CreateFileA("NUL", GENERIC_READ | GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_WRITE,
                    &inherited, OPEN_EXISTING, 0, NULL);
    HANDLE output = shows_output ? GetStdHandle(STD_ERROR_HANDLE) : nowhere;
    STARTUPINFOA start = {.cb = sizeof start,
                          .dwFlags = STARTF_USESTDHANDLES | STARTF_FORCEOFFFEEDBACK,
                          .hStdInput = nowhere,
                          .hStdOutput = output,
                          .hStdError = output};
    PROCESS_INFORMATION child = {.hProcess = NULL};
    SetEnvironmentVariableA(ERRAND_VARIABLE, errand_name);
    if (CreateProcessA(program, NULL, NULL, NULL, TRUE, 0, NULL, NULL, &start, &child)) {
        CloseHandle(child.hThread);
    }
    SetEnvironmentVariableA(ERRAND_VARIABLE, NULL);
    CloseHandle(nowhere);
    return child.hProcess;
}

static child_status wait_for(HANDLE child, const noticeboard *board) {
    for (DWORD waited = 0; board->how == CHILD_NOT_STARTED && waited < START_MS &&
                           WaitForSingleObject(child, TICK_MS) == WAIT_TIMEOUT;) {
        waited += TICK_MS;
    }
    /* A job that sleeps or deadlocks uses no processor time, so its own watch never ends it. */
    if (WaitForSingleObject(child, (DWORD)(1000 + 4000 * board->limits.cpu_seconds)) ==
        WAIT_TIMEOUT) {
        TerminateProcess(child, 0);
        return board->how == CHILD_NOT_STARTED ? CHILD_NOT_STARTED : CHILD_OUT_OF_TIME;
    }
    DWORD status = 0;
    GetExitCodeProcess(child, &status);
    const bool is_abnormal = status == ABORT_STATUS || status >> 30 == 3;
    return board->how == CHILD_EXITED && is_abnormal ? CHILD_ABORTED : board->how;
}

child_status run_in_child(const child_job *work, const child_limits *limits) {
    static unsigned number;
    const short_string name = format("broadphase-%lu-%u", GetCurrentProcessId(), number++);
    HANDLE memory = CreateFileMappingA(INVALID_HANDLE_VALUE, NULL, PAGE_READWRITE, 0,
                                       (DWORD)(sizeof(noticeboard) + work->size), name.text);
    noticeboard *board = MapViewOfFile(memory, FILE_MAP_WRITE, 0, 0, 0);
    child_status how = CHILD_NOT_STARTED;
    if (board) {
        board->job = locate((any_function *)work->job);
        board->subject = locate(work->subject);
        board->limits = *limits;
        board->how = CHILD_NOT_STARTED;
        memcpy(board->data, work->data, work->size);
        (void)fflush(stdout);
        HANDLE child = start_child(name.text, limits->shows_output);
        if (child) {
            how = wait_for(child, board);
            CloseHandle(child);
        }
        memcpy(work->data, board->data, how == CHILD_OK ? work->size : 0);
        UnmapViewOfFile(board);
    }
    CloseHandle(memory);
    return how;
}
