/* Child processes. */
#include "os.h"

#include "array.h"

#include <errno.h>
#include <windows.h>

enum { PIPE_BYTES = 1 << 20 };

/* child_read polls this many times before it starts to sleep between polls. */
enum { QUICK_POLLS = 2000 };

const char default_compiler[] = "gcc";
const char plugin_link_flags[] = "";

struct child_process {
    HANDLE process, input, output;
};

/* Whether the character at `at` needs a backslash before it. A quote does. So does each backslash
 * in a run that ends at a quote, or at the end of the argument, where a quote will be added. */
static bool needs_escape(const char *at) {
    const char after_backslashes = at[strspn(at, "\\")];
    return after_backslashes == '"' || after_backslashes == '\0';
}

/* Appends an argument in quotes. Windows passes a single command line, which the child splits
 * again. */
static bool append_argument(text_buffer *line, const char *argument) {
    if (!append_text(line, "\"")) {
        return false;
    }
    for (const char *at = argument; *at; at++) {
        if (needs_escape(at) && !append_text(line, "\\")) {
            return false;
        }
        if (!append_bytes(line, at, 1)) {
            return false;
        }
    }
    return append_text(line, "\" ");
}

static bool make_command_line(text_buffer *line, const char *const *argv) {
    char own_program[PATH_BYTES];
    GetModuleFileNameA(NULL, own_program, sizeof own_program);
    const bool starts_own_program = argv[0][0] == '\0';
    const char *program = starts_own_program ? own_program : argv[0];
    if (!append_argument(line, program)) {
        return false;
    }
    for (size_t i = 1; argv[i]; i++) {
        if (!append_argument(line, argv[i])) {
            return false;
        }
    }
    return true;
}

/* Puts the child's ends of the two pipes in `start`. The parent's ends are made uninheritable. */
static bool open_pipes(child_process *self, STARTUPINFOA *start) {
    SECURITY_ATTRIBUTES inherited = {.nLength = sizeof inherited, .bInheritHandle = TRUE};
    if (!CreatePipe(&start->hStdInput, &self->input, &inherited, PIPE_BYTES) ||
        !CreatePipe(&self->output, &start->hStdOutput, &inherited, PIPE_BYTES)) {
        return false;
    }
    if (!SetHandleInformation(self->input, HANDLE_FLAG_INHERIT, 0)) {
        return false;
    }
    return SetHandleInformation(self->output, HANDLE_FLAG_INHERIT, 0);
}

static bool spawn(child_process *self, char *line, bool captures_errors) {
    /* Without the lock, another thread's child could inherit these pipes. */
    static SRWLOCK lock = SRWLOCK_INIT;
    STARTUPINFOA start = {.cb = sizeof start,
                          .dwFlags = STARTF_USESTDHANDLES | STARTF_FORCEOFFFEEDBACK};
    PROCESS_INFORMATION started = {.hProcess = NULL};
    bool ok = false;
    AcquireSRWLockExclusive(&lock);
    if (open_pipes(self, &start)) {
        start.hStdError = captures_errors ? start.hStdOutput : GetStdHandle(STD_ERROR_HANDLE);
        ok = CreateProcessA(NULL, line, NULL, NULL, TRUE, 0, NULL, NULL, &start, &started);
    }
    CloseHandle(start.hStdInput);
    CloseHandle(start.hStdOutput);
    ReleaseSRWLockExclusive(&lock);
    if (ok) {
        CloseHandle(started.hThread);
        self->process = started.hProcess;
    }
    return ok;
}

child_process *child_start(const char *const *argv, bool captures_errors) {
    child_process *self = calloc(1, sizeof *self);
    if (!self) {
        return NULL;
    }
    text_buffer line = {0};
    bool ok = make_command_line(&line, argv);
    if (ok) {
        ok = spawn(self, line.text, captures_errors);
    }
    free(line.text);
    if (!ok) {
        child_finish(self, false); /* no child started, so this only cleans up */
        errno = ENOENT;
        return NULL;
    }
    return self;
}

bool child_write(child_process *self, const void *data, size_t size) {
    if (size == 0) {
        return true;
    }
    DWORD written;
    return WriteFile(self->input, data, (DWORD)size, &written, NULL);
}

/* A pipe cannot be waited for, so it is polled: quickly at first, as most answers come at once. */
long child_read(child_process *self, void *data, size_t size, int timeout_ms) {
    const ULONGLONG until = GetTickCount64() + (ULONGLONG)timeout_ms;
    for (int polls = 0;; polls++) {
        DWORD waiting = 0;
        if (!PeekNamedPipe(self->output, NULL, 0, NULL, &waiting, NULL)) {
            return 0;
        }
        if (waiting > 0) {
            const DWORD wanted = waiting < size ? waiting : (DWORD)size;
            DWORD got;
            if (!ReadFile(self->output, data, wanted, &got, NULL)) {
                return 0;
            }
            return (long)got;
        }
        if (GetTickCount64() > until) {
            return -1;
        }
        Sleep(polls < QUICK_POLLS ? 0 : 1);
    }
}

bool child_finish(child_process *self, bool kills) {
    DWORD status = 1;
    if (kills) {
        TerminateProcess(self->process, 1);
    }
    CloseHandle(self->input);
    CloseHandle(self->output);
    WaitForSingleObject(self->process, INFINITE);
    GetExitCodeProcess(self->process, &status);
    CloseHandle(self->process);
    free(self);
    return status == 0;
}
