/* Child processes. */
#include "os.h"

#include "array.h"

#include <errno.h>
#include <windows.h>

enum { PIPE_BYTES = 1 << 20, SPINS = 2000 };

const char default_compiler[] = "gcc";
const char plugin_link_flags[] = "";

struct child_process {
    HANDLE process, input, output;
};

/* Windows passes one line, which the child splits again. Backslashes are doubled before a quote. */
static bool append_argument(text_buffer *line, const char *argument) {
    bool ok = append_text(line, "\"");
    for (; ok && *argument; argument++) {
        const char after = argument[strspn(argument, "\\")];
        ok = (*argument != '"' && (*argument != '\\' || (after && after != '"'))) ||
             append_text(line, "\\");
        ok = ok && append_bytes(line, argument, 1);
    }
    return ok && append_text(line, "\" ");
}

child_process *child_start(const char *const *argv, bool hears_errors) {
    /* Or another thread's child could inherit these pipes. */
    static SRWLOCK lock = SRWLOCK_INIT;
    child_process *self = calloc(1, sizeof *self);
    char program[PATH_BYTES];
    text_buffer line = {0};
    GetModuleFileNameA(NULL, program, sizeof program);
    bool ok = self;
    for (const char *const *each = argv; ok && *each; each++) {
        ok = append_argument(&line, each == argv && !argv[0][0] ? program : *each);
    }
    SECURITY_ATTRIBUTES inherited = {.nLength = sizeof inherited, .bInheritHandle = TRUE};
    STARTUPINFOA start = {.cb = sizeof start,
                          .dwFlags = STARTF_USESTDHANDLES | STARTF_FORCEOFFFEEDBACK};
    PROCESS_INFORMATION started = {.hProcess = NULL};
    AcquireSRWLockExclusive(&lock);
    ok = ok && CreatePipe(&start.hStdInput, &self->input, &inherited, PIPE_BYTES) &&
         CreatePipe(&self->output, &start.hStdOutput, &inherited, PIPE_BYTES) &&
         SetHandleInformation(self->input, HANDLE_FLAG_INHERIT, 0) &&
         SetHandleInformation(self->output, HANDLE_FLAG_INHERIT, 0);
    start.hStdError = hears_errors ? start.hStdOutput : GetStdHandle(STD_ERROR_HANDLE);
    ok = ok && CreateProcessA(NULL, line.text, NULL, NULL, TRUE, 0, NULL, NULL, &start, &started);
    CloseHandle(start.hStdInput);
    CloseHandle(start.hStdOutput);
    ReleaseSRWLockExclusive(&lock);
    free(line.text);
    if (ok) {
        CloseHandle(started.hThread);
        self->process = started.hProcess;
        return self;
    }
    if (self) {
        child_finish(self, false);
    }
    errno = ENOENT;
    return NULL;
}

bool child_write(child_process *self, const void *data, size_t size) {
    DWORD written;
    return size == 0 || WriteFile(self->input, data, (DWORD)size, &written, NULL);
}

/* A pipe cannot be waited for, so it is polled: quickly at first, as most answers come at once. */
long child_read(child_process *self, void *data, size_t size, int timeout_ms) {
    const ULONGLONG until = GetTickCount64() + (ULONGLONG)timeout_ms;
    DWORD waiting = 0;
    for (int polls = 0; PeekNamedPipe(self->output, NULL, 0, NULL, &waiting, NULL); polls++) {
        if (waiting > 0) {
            return ReadFile(self->output, data, waiting < size ? waiting : (DWORD)size, &waiting,
                            NULL)
                       ? (long)waiting
                       : 0;
        }
        if (GetTickCount64() > until) {
            return -1;
        }
        Sleep(polls < SPINS ? 0 : 1);
    }
    return 0;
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
