/* What the files for Windows share. */
#ifndef WINDOWS_OS_H
#define WINDOWS_OS_H

#include "os.h"

#include <io.h>
#include <windows.h>

/* Of a path, in UTF-8. */
enum { PATH_BYTES = 4 * MAX_PATH };

static inline HANDLE handle_of(FILE *stream) {
    return (HANDLE)_get_osfhandle(_fileno(stream)); // NOLINT(performance-no-int-to-ptr)
}

/* Sets errno from GetLastError, and returns false. */
bool note_failure(void);

/* If run_in_child started this process, does its job and never returns. */
void run_child_job_if_any(void);

#endif
