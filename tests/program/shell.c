#include "shell.h"

#include <signal.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

static char folder[] = "/tmp/broadphase-test-XXXXXX";

static void read_file(const char *path, char *text, size_t size) {
    FILE *stream = fopen(path, "rb");
    size_t length = stream ? fread(text, 1, size - 1, stream) : 0;
    text[length] = '\0';
    if (stream) {
        (void)fclose(stream);
    }
}

const outcome *shell(const char *format, ...) {
    static outcome result;
    char command[2048];
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(command, sizeof command, format, arguments);
    va_end(arguments);
    require(length < (int)sizeof command, "too long: %s", command);
    assert_int_equal(setenv("TEST_COMMAND", command, 1), 0);
    /* Without --posix, -e is off inside $(...). */
    // NOLINTNEXTLINE(cert-env33-c): running a shell is this file's job
    int status = system("bash --posix -e -o pipefail -c \"$TEST_COMMAND\" >.out 2>.err </dev/null");
    result.status = WIFEXITED(status) ? WEXITSTATUS(status) : -1;
    read_file(".out", result.out, sizeof result.out);
    read_file(".err", result.err, sizeof result.err);
    return &result;
}

const char *check_success(const outcome *result) {
    require(result->status == 0, "exit %d: %s%s", result->status, result->err, result->out);
    return result->out;
}

int enter_scratch_folder(void **unused) {
    /* The program would inherit these as ignored, if the tests were started under nohup. */
    (void)signal(SIGHUP, SIG_DFL);
    (void)signal(SIGINT, SIG_DFL);
    (void)unused;
    return !mkdtemp(folder) || chdir(folder) != 0 || unsetenv("DISPLAY") ||
           unsetenv("WAYLAND_DISPLAY");
}

int leave_scratch_folder(void **unused) {
    (void)unused;
    return shell("rm -r %s", folder)->status;
}
