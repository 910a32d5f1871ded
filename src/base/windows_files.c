/* Identifying files, and temporary files. Windows itself deletes a temporary file, however the
 * program ends. The program's manifest tells Windows that every path is UTF-8. */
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
        if (causes[i].code == code) {
            errno = causes[i].cause;
        }
    }
    return false;
}

const char *errno_text(void) {
    /* The C runtime reports a write to a closed pipe as EINVAL. */
    if (errno == EINVAL && _doserrno == ERROR_NO_DATA) {
        return strerror(EPIPE);
    }
    if (errno == EBUSY) {
        return "another program has it open";
    }
    if (errno == EILSEQ) {
        return "Windows allows none of <>:\"|?* in a name";
    }
    return strerror(errno);
}

static file_identity identify_handle(HANDLE file) {
    BY_HANDLE_FILE_INFORMATION info;
    const DWORD type = GetFileType(file);
    if (type != FILE_TYPE_DISK || !GetFileInformationByHandle(file, &info)) {
        return (file_identity){.kind = type == FILE_TYPE_PIPE ? FILE_PIPE : FILE_DEVICE};
    }
    const bool is_folder = info.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY;
    return (file_identity){.kind = is_folder ? FILE_DEVICE : FILE_REGULAR,
                           .volume = info.dwVolumeSerialNumber,
                           .node = (uint64_t)info.nFileIndexHigh << 32 | info.nFileIndexLow};
}

file_identity identify_stream(FILE *stream) {
    file_identity found = identify_handle(handle_of(stream));
    found.is_inherited = true;
    return found;
}

/* Identifies a file or folder that exists. If it is a regular file and `real` is not NULL, its path
 * is written to `real`, with links followed. */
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

/* Ignores case, as Windows does in a path. */
static bool starts_with(const char *path, const char *prefix) {
    return _strnicmp(path, prefix, strlen(prefix)) == 0;
}

file_identity identify_path(const char *path, char resolved[PATH_BYTES]) {
    const DWORD length = GetFullPathNameA(path, PATH_BYTES, resolved, NULL);
    if (length == 0 || length >= PATH_BYTES) {
        errno = length ? ENAMETOOLONG : ENOENT;
        return (file_identity){.kind = FILE_UNREACHABLE};
    }
    /* Opening a named pipe would take its one connection. */
    if (starts_with(resolved, "\\\\.\\pipe\\")) {
        return (file_identity){.kind = FILE_PIPE};
    }
    if (starts_with(resolved, "\\\\.\\")) {
        return (file_identity){.kind = FILE_DEVICE};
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
        if (attributes != INVALID_FILE_ATTRIBUTES && (attributes & FILE_ATTRIBUTE_DIRECTORY)) {
            errno = EISDIR;
        }
    }
    return stream;
}

/* A file cannot be replaced if it is read-only, or open in a program such as a spreadsheet. */
static bool can_replace(const char *path) {
    HANDLE file =
        CreateFileA(path, GENERIC_WRITE | DELETE, SHARE_ALL, NULL, OPEN_EXISTING, 0, NULL);
    if (file == INVALID_HANDLE_VALUE) {
        return fail_with_last_error();
    }
    CloseHandle(file);
    return true;
}

static bool set_delete_on_close(HANDLE file, bool deletes) {
    FILE_DISPOSITION_INFO info = {.DeleteFile = deletes};
    if (!SetFileInformationByHandle(file, FileDispositionInfo, &info, sizeof info)) {
        return fail_with_last_error();
    }
    return true;
}

/* The new file gets the permissions of `target`, unless that is NULL or does not exist. */
static FILE *create(const char *path, const char *target) {
    _Alignas(void *) char rights[MAX_SECURITY_BYTES];
    DWORD needed;
    SECURITY_ATTRIBUTES security = {.nLength = sizeof security};
    if (target &&
        GetFileSecurityA(target, DACL_SECURITY_INFORMATION, rights, sizeof rights, &needed)) {
        security.lpSecurityDescriptor = rights;
    }
    HANDLE file = CreateFileA(path, GENERIC_WRITE | DELETE, 0, &security, CREATE_NEW,
                              FILE_ATTRIBUTE_NORMAL, NULL);
    if (file == INVALID_HANDLE_VALUE) {
        fail_with_last_error();
        return NULL;
    }
    int descriptor = -1;
    if (set_delete_on_close(file, true)) {
        descriptor = _open_osfhandle((intptr_t)file, _O_WRONLY | _O_BINARY);
    }
    if (descriptor < 0) {
        CloseHandle(file);
        return NULL;
    }
    FILE *stream = _fdopen(descriptor, "wb");
    if (!stream) {
        _close(descriptor);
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
    const int folder_length = slash ? (int)(slash - path) + 1 : 0;
    FILE *stream;
    do {
        (void)snprintf(self->temp_path, sizeof self->temp_path, "%.*s.broadphase-%lu-%u",
                       folder_length, path, GetCurrentProcessId(), number);
        number++;
        stream = create(self->temp_path, path);
    } while (!stream && errno == EEXIST);
    return stream;
}

/* Writes the file to the disk, and closes it without deleting it. */
static bool close_and_keep(FILE *stream) {
    if (fflush(stream) != 0 || _commit(_fileno(stream)) != 0 ||
        !set_delete_on_close(handle_of(stream), false)) {
        (void)fclose(stream);
        return false;
    }
    return fclose(stream) == 0;
}

bool temp_file_commit(temp_file *self, FILE *stream, next_path_fn *next_path, void *user) {
    /* A new file has its name from the start, so no other file can take that name. */
    (void)next_path;
    (void)user;
    if (!close_and_keep(stream)) {
        DeleteFileA(self->replaces ? self->temp_path : self->path);
        return false;
    }
    if (self->replaces && !MoveFileExA(self->temp_path, self->path, MOVEFILE_REPLACE_EXISTING)) {
        fail_with_last_error();
        DeleteFileA(self->temp_path);
        return false;
    }
    return true;
}

bool absolute_path(const char *path, char absolute[PATH_BYTES]) {
    if (!_fullpath(absolute, path, PATH_BYTES) || _access(absolute, 0) != 0) {
        return false;
    }
    for (char *at = absolute; *at; at++) {
        if (*at == '\\') {
            *at = '/';
        }
    }
    return true;
}

bool make_temp_folder(char path[PATH_BYTES]) {
    static LONG number;
    char folder[MAX_PATH + 1];
    GetTempPathA(sizeof folder, folder);
    const LONG own_number = InterlockedIncrement(&number);
    (void)snprintf(path, PATH_BYTES, "%sbroadphase-%lu-%lu-%ld", folder, GetCurrentProcessId(),
                   GetTickCount(), own_number);
    return mkdir(path) == 0;
}

/* Subfolders are not handled, because no compiler for Windows makes one in the temporary folder. */
void remove_temp_folder(const char *path) {
    char inner[PATH_BYTES];
    (void)snprintf(inner, sizeof inner, "%s/*", path);
    WIN32_FIND_DATAA found;
    HANDLE search = FindFirstFileA(inner, &found);
    if (search == INVALID_HANDLE_VALUE) {
        return;
    }
    do {
        (void)snprintf(inner, sizeof inner, "%s/%s", path, found.cFileName);
        DeleteFileA(inner);
    } while (FindNextFileA(search, &found));
    FindClose(search);
    RemoveDirectoryA(path);
}

bool forbids_programs(const char *folder) {
    (void)folder;
    return false;
}

bool is_newer(const char *path, const char *other) {
    WIN32_FILE_ATTRIBUTE_DATA file;
    WIN32_FILE_ATTRIBUTE_DATA other_file;
    if (!GetFileAttributesExA(path, GetFileExInfoStandard, &file) ||
        !GetFileAttributesExA(other, GetFileExInfoStandard, &other_file)) {
        return false;
    }
    return CompareFileTime(&file.ftLastWriteTime, &other_file.ftLastWriteTime) > 0;
}

const char *base_name(const char *path) {
    const char *name = path + strlen(path);
    while (name > path && name[-1] != '/' && name[-1] != '\\') {
        name--;
    }
    return name;
}
