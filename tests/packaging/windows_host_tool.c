/* Stands in for gcc.exe and addr2line.exe under Wine, by running the host's MinGW tool of the same
 * name. Wine cannot give its pipes to a host's program, so the output goes through a file. */
#include <stdio.h>
#include <string.h>
#include <windows.h>

enum { MAX_WORDS = 128 };

typedef void any_function(void);
typedef LONG spawn_fn(char **argv, int waits);
typedef char *host_path_fn(const WCHAR *path);

static any_function *wine_function(const char *library, const char *name) {
    return (any_function *)GetProcAddress(GetModuleHandleA(library), name);
}

/* A word with a drive letter is a path. Any other is left as it is. */
static char *for_host(char *word) {
    WCHAR wide[MAX_PATH];
    if (!word[0] || word[1] != ':' || !MultiByteToWideChar(CP_ACP, 0, word, -1, wide, MAX_PATH)) {
        return word;
    }
    return ((host_path_fn *)wine_function("kernel32", "wine_get_unix_file_name"))(wide);
}

/* `last` is one more argument, or NULL. Returns the tool's exit status. */
static int run_tool(int argc, char **argv, char *last) {
    char folder[MAX_PATH];
    char log[MAX_PATH + 32];
    GetTempPathA(sizeof folder, folder);
    (void)snprintf(log, sizeof log, "%stool-%lu.log", folder, GetCurrentProcessId());
    char *words[MAX_WORDS] = {"/bin/sh", "-c", "exec x86_64-w64-mingw32-\"$@\" >\"$0\" 2>&1",
                              for_host(log)};
    int count = 4;
    for (int i = 0; i < argc && count < MAX_WORDS - 2; i++) {
        words[count++] = for_host(argv[i]);
    }
    words[count] = last;
    const int status = ((spawn_fn *)wine_function("ntdll", "__wine_unix_spawnvp"))(words, TRUE);
    FILE *output = fopen(log, "rb");
    if (!output) {
        return 1;
    }
    for (int byte; (byte = getc(output)) != EOF;) {
        (void)putchar(byte);
    }
    (void)fflush(stdout);
    (void)fclose(output);
    (void)remove(log);
    return status;
}

int main(int argc, char **argv) {
    if (strcmp(argv[0], "addr2line") != 0) {
        return run_tool(argc, argv, NULL);
    }
    for (char address[32]; scanf("%31s", address) == 1;) {
        run_tool(argc, argv, address);
    }
    return 0;
}
