/* The console, and drafts. Windows itself removes a draft, however the program ends. */
#include "windows_os.h"

#include <errno.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

enum { GRACE_MS = 3000, MAX_SECURITY_BYTES = 4096 };

struct temp_file {
    char *target; /* NULL, or after `path` in the same block */
    char path[];
};

static UINT old_code_page;
static atomic_bool catching;
static atomic_ullong grace_ends; /* 0 until a stop is asked for */

static void restore_console(void) {
    SetConsoleOutputCP(old_code_page);
}

/* This runs on a thread of its own. */
static BOOL WINAPI on_console_event(DWORD event) {
    if (catching && grace_ends == 0) {
        grace_ends = GetTickCount64() + GRACE_MS;
    }
    if (GetTickCount64() >= grace_ends) {
        restore_console();
        return FALSE;
    }
    /* Once the console is closed, the program ends as soon as this returns. */
    Sleep(event == CTRL_C_EVENT || event == CTRL_BREAK_EVENT ? 0 : GRACE_MS);
    return TRUE;
}

void prepare_process(void) {
    for (int descriptor = 0; descriptor <= 2; descriptor++) {
        (void)_setmode(descriptor, _O_BINARY);
    }
    /* A damaged plug-in is an error to report, and no cause for a dialogue box. */
    SetErrorMode(SEM_FAILCRITICALERRORS);
    run_child_job_if_any();
    old_code_page = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    (void)atexit(restore_console);
    SetConsoleCtrlHandler(on_console_event, TRUE);
}

void catch_stop_signals(bool on) {
    catching = on;
}

bool stop_requested(void) {
    return grace_ends != 0;
}

static bool remove_on_closing(HANDLE file, bool removes) {
    FILE_DISPOSITION_INFO wish = {.DeleteFile = removes};
    return SetFileInformationByHandle(file, FileDispositionInfo, &wish, sizeof wish) ||
           note_failure();
}

/* A replacement is open to the same people as the file that it replaces. */
static FILE *create(const char *path, const char *target) {
    _Alignas(void *) char rights[MAX_SECURITY_BYTES];
    DWORD needed;
    const bool has_rights = target && GetFileSecurityA(target, DACL_SECURITY_INFORMATION, rights,
                                                       sizeof rights, &needed);
    SECURITY_ATTRIBUTES security = {.nLength = sizeof security,
                                    .lpSecurityDescriptor = has_rights ? rights : NULL};
    HANDLE file = CreateFileA(path, GENERIC_WRITE | DELETE, 0, &security, CREATE_NEW,
                              FILE_ATTRIBUTE_NORMAL, NULL);
    if (file == INVALID_HANDLE_VALUE) {
        note_failure();
        return NULL;
    }
    const int descriptor =
        remove_on_closing(file, true) ? _open_osfhandle((intptr_t)file, _O_WRONLY | _O_BINARY) : -1;
    FILE *stream = descriptor < 0 ? NULL : _fdopen(descriptor, "wb");
    if (!stream) {
        (void)(descriptor < 0 ? CloseHandle(file) : _close(descriptor));
    }
    return stream;
}

static FILE *open_named(const char *path, const char *target, temp_file **made) {
    const size_t path_size = strlen(path) + 1;
    const size_t target_size = target ? strlen(target) + 1 : 0;
    temp_file *self = malloc(sizeof *self + path_size + target_size);
    FILE *stream = self ? create(path, target) : NULL;
    if (!stream) {
        free(self);
        return NULL;
    }
    memcpy(self->path, path, path_size);
    self->target = target ? memcpy(self->path + path_size, target, target_size) : NULL;
    *made = self;
    return stream;
}

FILE *temp_file_open(const char *path, bool replaces, temp_file **made) {
    static unsigned number;
    if (!replaces) {
        return open_named(path, NULL, made);
    }
    const char *slash = strrchr(path, '\\');
    const int folder_length = slash ? (int)(slash - path) + 1 : 0;
    for (;;) {
        char spare[PATH_BYTES + 48];
        (void)snprintf(spare, sizeof spare, "%.*s.broadphase-%lu-%u", folder_length, path,
                       GetCurrentProcessId(), number++);
        FILE *stream = open_named(spare, path, made);
        if (stream || errno != EEXIST) {
            return stream;
        }
    }
}

bool temp_file_commit(temp_file *self, FILE *stream, next_path_fn *next_path, void *user) {
    /* A new file has its name from the start, so no other can take it. */
    (void)next_path;
    (void)user;
    bool kept = fflush(stream) == 0 && _commit(_fileno(stream)) == 0 &&
                remove_on_closing(handle_of(stream), false);
    kept = fclose(stream) == 0 && kept &&
           (!self->target || MoveFileExA(self->path, self->target, MOVEFILE_REPLACE_EXISTING) ||
            note_failure());
    if (!kept) {
        DeleteFileA(self->path);
    }
    free(self);
    return kept;
}

void temp_file_discard(temp_file *self, FILE *stream) {
    (void)fclose(stream);
    free(self);
}
