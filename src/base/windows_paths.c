/* Where a path leads, and opening what is there. The manifest makes every path UTF-8. */
#include "windows_os.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { SHARE_ALL = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE };

bool note_failure(void) {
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
    BY_HANDLE_FILE_INFORMATION about;
    const DWORD type = GetFileType(file);
    if (type != FILE_TYPE_DISK || !GetFileInformationByHandle(file, &about)) {
        return (file_identity){.kind = type == FILE_TYPE_PIPE ? FILE_PIPE : FILE_DEVICE};
    }
    return (file_identity){.kind = about.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? FILE_DEVICE
                                                                                     : FILE_REGULAR,
                           .volume = about.dwVolumeSerialNumber,
                           .node = (uint64_t)about.nFileIndexHigh << 32 | about.nFileIndexLow};
}

file_identity identify_stream(FILE *stream) {
    file_identity found = identify_handle(handle_of(stream));
    found.is_inherited = true;
    return found;
}

/* Of something that exists. Unless `real` is NULL, a regular file's path without links goes there.
 */
static file_identity identify_existing(const char *path, char *real) {
    HANDLE file =
        CreateFileA(path, 0, SHARE_ALL, NULL, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
    if (file == INVALID_HANDLE_VALUE) {
        note_failure();
        return (file_identity){.kind = FILE_UNREACHABLE};
    }
    const file_identity found = identify_handle(file);
    char resolved[PATH_BYTES];
    if (real && found.kind == FILE_REGULAR) {
        const DWORD length = GetFinalPathNameByHandleA(file, resolved, sizeof resolved, 0);
        if (length > 0 && length < sizeof resolved) {
            memcpy(real, resolved, length + 1);
        }
    }
    CloseHandle(file);
    return found;
}

static const char *name_in(const char *full_path) {
    return strrchr(full_path, '\\') + 1;
}

static file_identity identify(const char *path, char full[PATH_BYTES]) {
    const DWORD length = GetFullPathNameA(path, PATH_BYTES, full, NULL);
    if (length == 0 || length >= PATH_BYTES) {
        errno = length ? ENAMETOOLONG : ENOENT;
        return (file_identity){.kind = FILE_UNREACHABLE};
    }
    /* Opening a named pipe would use it up. */
    if (_strnicmp(full, "\\\\.\\", 4) == 0) {
        return (file_identity){.kind = _strnicmp(full + 4, "pipe\\", 5) ? FILE_DEVICE : FILE_PIPE};
    }
    file_identity found = identify_existing(full, full);
    const char *name = name_in(full);
    if (found.kind != FILE_UNREACHABLE || errno != ENOENT || !name[0]) {
        return found;
    }
    char folder[PATH_BYTES];
    (void)snprintf(folder, sizeof folder, "%.*s", (int)(name - full), full);
    found = identify_existing(folder, NULL);
    if (found.kind != FILE_UNREACHABLE) {
        found.kind = FILE_NEW;
        (void)snprintf(found.name, sizeof found.name, "%.255s", name);
        CharLowerA(found.name);
    }
    return found;
}

file_identity identify_path(const char *path) {
    char full[PATH_BYTES];
    return identify(path, full);
}

FILE *open_in_place(const char *path) {
    FILE *stream = fopen(path, "wb");
    if (!stream) {
        note_failure();
        const DWORD attributes = GetFileAttributesA(path);
        errno = attributes != INVALID_FILE_ATTRIBUTES && attributes & FILE_ATTRIBUTE_DIRECTORY
                    ? EISDIR
                    : errno;
    }
    return stream;
}

/* Not if it is read-only, or open in a program such as a spreadsheet. */
static bool can_replace(const char *path) {
    HANDLE file =
        CreateFileA(path, GENERIC_WRITE | DELETE, SHARE_ALL, NULL, OPEN_EXISTING, 0, NULL);
    return file == INVALID_HANDLE_VALUE ? note_failure() : CloseHandle(file);
}

FILE *open_replacement(const char *path, temp_file **made) {
    char full[PATH_BYTES];
    const file_kind kind = identify(path, full).kind;
    if (kind == FILE_PIPE || kind == FILE_DEVICE) {
        return open_in_place(path);
    }
    if (kind == FILE_UNREACHABLE || (kind == FILE_REGULAR && !can_replace(full))) {
        return NULL;
    }
    return temp_file_open(full, true, made);
}
