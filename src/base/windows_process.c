/* Start-up, and the console events that ask the program to stop. */
#include "os.h"

#include <fcntl.h>
#include <io.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <windows.h>

/* A console event within this many milliseconds of the first counts as the same request to stop. */
enum { GRACE_MS = 3000 };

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
    /* If the console is closing, Windows ends the program as soon as this handler returns. Sleeping
     * gives the main thread time to finish. */
    if (event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT) {
        Sleep(GRACE_MS);
    }
    return TRUE;
}

const bool is_web_page = false;

void prepare_process(void) {
    SetEnvironmentVariableA("LC_ALL", "C"); /* for the compiler; Windows itself ignores it */
    for (int descriptor = 0; descriptor <= 2; descriptor++) {
        (void)_setmode(descriptor, _O_BINARY);
    }
    /* This stops Windows from showing a dialogue box when a plug-in is damaged. */
    SetErrorMode(SEM_FAILCRITICALERRORS);
    old_code_page = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    (void)atexit(restore_console);
    SetConsoleCtrlHandler(on_console_event, TRUE);
}

void catch_stop_signals(bool on) {
    catching = on;
}

uint32_t core_count(void) {
    SYSTEM_INFO info;
    GetSystemInfo(&info);
    return info.dwNumberOfProcessors;
}

bool stop_requested(void) {
    return grace_ends != 0;
}
