/* Identifying files, and temporary files. Windows itself deletes a temporary file, however the
 * program ends. The manifest makes every path UTF-8. */
#include "os.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <string.h>
#include <windows.h>

enum { SHARE_ALL = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE };

enum { MAX_SECURITY_BYTES = 4096 };

static HANDLE handle_of(FILE *stream) {
    return (HANDLE)_get_osfhandle(_fileno(stream)); // NOLINT(performance-no-int-to-ptr)
}

/* Sets errno from GetLastError, and returns false. */
static bool fail_with_last_error(void) {
    static const struct {
        DWORD code;
        int cause;
    } causes[] = {{ERROR_FILE_NOT_FOUND, ENOENT},   {ERROR_PATH_NOT_FOUND, ENOENT},
                  {ERROR_FILE_EXISTS, EEXIST},      {ERROR_ALREADY_EXISTS, EEXIST},
                  {ERROR_ACCESS_DENIED, EACCES},    {ERROR_WRITE_PROTECT, EROFS},
                  {ERROR_SHARING_VIOLATION, EBUSY}, {ERROR_DISK_FULL, ENOSPC},
                  {ERROR_INVALID_NAME, EILSEQ},     {ERROR_FILENAME_EXCED_RANGE, ENAMETOOLONG}};
    const DWORD code = GetLastError();
    errno = EIO;
    for (size_t i = 0; i < COUNT_OF(causes); i++) {
        errno = causes[i].code == code ? causes[i].cause : errno;
    }
    return false;
}

const char *errno_text(void) {
    if (errno == EINVAL && _doserrno == ERROR_NO_DATA) {
        return strerror(EPIPE);
    }
    return errno == EBUSY    ? "another program has it open"
           : errno == EILSEQ ? "Windows allows none of <>:\"|?* in a name"
                             : strerror(errno);
}

static file_identity identify_handle(HANDLE file) {
    BY_HANDLE_FILE_INFORMATION info;
    const DWORD type = GetFileType(file);
    if (type != FILE_TYPE_DISK || !GetFileInformationByHandle(file, &info)) {
        return (file_identity){.kind = type == FILE_TYPE_PIPE ? FILE_PIPE : FILE_DEVICE};
    }
    return (file_identity){.kind = info.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? FILE_DEVICE
                                                                                    : FILE_REGULAR,
                           .volume = info.dwVolumeSerialNumber,
                           .node = (uint64_t)info.nFileIndexHigh << 32 | info.nFileIndexLow};
}

file_identity identify_stream(FILE *stream) {
    file_identity found = identify_handle(handle_of(stream));
    found.is_inherited = true;
    return found;
}

/* Unless `real` is NULL, it gets the path of a regular file, with its links followed. */
static file_identity identify_existing(const char *path, char *real) {
    HANDLE file =
        CreateFileA(path, 0, SHARE_ALL, NULL, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
    if (file == INVALID_HANDLE_VALUE) {
        fail_with_last_error();
        return (file_identity){.kind = FILE_UNREACHABLE};
    }
    const file_identity found = identify_handle(file);
    char final[PATH_BYTES];
    if (real && found.kind == FILE_REGULAR) {
        const DWORD length = GetFinalPathNameByHandleA(file, final, sizeof final, 0);
        if (length > 0 && length < sizeof final) {
            memcpy(real, final, length + 1);
        }
    }
    CloseHandle(file);
    return found;
}

file_identity identify_path(const char *path, char resolved[PATH_BYTES]) {
    const DWORD length = GetFullPathNameA(path, PATH_BYTES, resolved, NULL);
    if (length == 0 || length >= PATH_BYTES) {
        errno = length ? ENAMETOOLONG : ENOENT;
        return (file_identity){.kind = FILE_UNREACHABLE};
    }
    /* Opening a named pipe would take its one connection. */
    if (_strnicmp(resolved, "\\\\.\\", 4) == 0) {
        return (file_identity){.kind =
                                   _strnicmp(resolved + 4, "pipe\\", 5) ? FILE_DEVICE : FILE_PIPE};
    }
    file_identity found = identify_existing(resolved, resolved);
    const char *name = strrchr(resolved, '\\') + 1;
    if (found.kind != FILE_UNREACHABLE || errno != ENOENT || !name[0]) {
        return found;
    }
    char folder[PATH_BYTES];
    (void)snprintf(folder, sizeof folder, "%.*s", (int)(name - resolved), resolved);
    found = identify_existing(folder, NULL);
    if (found.kind != FILE_UNREACHABLE) {
        found.kind = FILE_NEW;
        (void)snprintf(found.name, sizeof found.name, "%.255s", name);
        CharLowerA(found.name);
    }
    return found;
}

FILE *open_in_place(const char *path) {
    FILE *stream = fopen(path, "wb");
    if (!stream) {
        fail_with_last_error();
        const DWORD attributes = GetFileAttributesA(path);
        errno = attributes != INVALID_FILE_ATTRIBUTES && attributes & FILE_ATTRIBUTE_DIRECTORY
                    ? EISDIR
                    : errno;
    }
    return stream;
}

/* A file cannot be replaced if it is read-only, or open in a program such as a spreadsheet. */
static bool can_replace(const char *path) {
    HANDLE file =
        CreateFileA(path, GENERIC_WRITE | DELETE, SHARE_ALL, NULL, OPEN_EXISTING, 0, NULL);
    return file == INVALID_HANDLE_VALUE ? fail_with_last_error() : CloseHandle(file);
}

static bool set_delete_on_close(HANDLE file, bool deletes) {
    FILE_DISPOSITION_INFO info = {.DeleteFile = deletes};
    return SetFileInformationByHandle(file, FileDispositionInfo, &info, sizeof info) ||
           fail_with_last_error();
}

/* The new file gets the permissions of `target`, unless that is NULL or does not exist. */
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
        fail_with_last_error();
        return NULL;
    }
    const int descriptor = set_delete_on_close(file, true)
                               ? _open_osfhandle((intptr_t)file, _O_WRONLY | _O_BINARY)
                               : -1;
    FILE *stream = descriptor < 0 ? NULL : _fdopen(descriptor, "wb");
    if (!stream) {
        (void)(descriptor < 0 ? CloseHandle(file) : _close(descriptor));
    }
    return stream;
}

FILE *temp_file_open(temp_file *self, const char *path, bool replaces) {
    static unsigned number;
    self->replaces = replaces;
    (void)snprintf(self->path, sizeof self->path, "%s", path);
    if (!replaces) {
        return create(path, NULL);
    }
    if (!can_replace(path) && errno != ENOENT) {
        return NULL;
    }
    const char *slash = strrchr(path, '\\');
    FILE *stream;
    do {
        (void)snprintf(self->temp_path, sizeof self->temp_path, "%.*s.broadphase-%lu-%u",
                       slash ? (int)(slash - path) + 1 : 0, path, GetCurrentProcessId(), number++);
        stream = create(self->temp_path, path);
    } while (!stream && errno == EEXIST);
    return stream;
}

bool temp_file_commit(temp_file *self, FILE *stream, next_path_fn *next_path, void *user) {
    /* A new file has its name from the start, so no other can take it. */
    (void)next_path;
    (void)user;
    bool ok = fflush(stream) == 0 && _commit(_fileno(stream)) == 0 &&
              set_delete_on_close(handle_of(stream), false);
    ok = fclose(stream) == 0 && ok &&
         (!self->replaces || MoveFileExA(self->temp_path, self->path, MOVEFILE_REPLACE_EXISTING) ||
          fail_with_last_error());
    if (!ok) {
        DeleteFileA(self->replaces ? self->temp_path : self->path);
    }
    return ok;
}

bool absolute_path(const char *path, char absolute[PATH_BYTES]) {
    const bool exists = _fullpath(absolute, path, PATH_BYTES) && _access(absolute, 0) == 0;
    for (char *slash = absolute; exists && (slash = strchr(slash, '\\'));) {
        *slash = '/';
    }
    return exists;
}

bool make_temp_folder(char path[PATH_BYTES]) {
    static LONG number;
    char folder[MAX_PATH + 1];
    GetTempPathA(sizeof folder, folder);
    (void)snprintf(path, PATH_BYTES, "%sbroadphase-%lu-%lu-%ld", folder, GetCurrentProcessId(),
                   GetTickCount(), InterlockedIncrement(&number));
    return mkdir(path) == 0;
}

bool is_newer(const char *path, const char *other) {
    WIN32_FILE_ATTRIBUTE_DATA files[2];
    return GetFileAttributesExA(path, GetFileExInfoStandard, &files[0]) &&
           GetFileAttributesExA(other, GetFileExInfoStandard, &files[1]) &&
           CompareFileTime(&files[0].ftLastWriteTime, &files[1].ftLastWriteTime) > 0;
}

const char *base_name(const char *path) {
    const char *name = path + strlen(path);
    while (name > path && name[-1] != '/' && name[-1] != '\\') {
        name--;
    }
    return name;
}
