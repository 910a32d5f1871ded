/* What the files for Windows share. */
#ifndef WINDOWS_PARTS_H
#define WINDOWS_PARTS_H

#include "platform.h"

#include <io.h>
#include <windows.h>

/* Of a path, in UTF-8. */
enum { PATH_BYTES = 4 * MAX_PATH };

static inline HANDLE handle_of(FILE *stream) {
    return (HANDLE)_get_osfhandle(_fileno(stream)); // NOLINT(performance-no-int-to-ptr)
}

/* Sets errno from GetLastError, and returns false. */
bool note_failure(void);

/* If run_apart started this process, does its job and never returns. */
void do_any_errand(void);

#endif
