/* Running the built program from a shell, in a scratch folder. `broadphase` is on the PATH. */
#ifndef SHELL_H
#define SHELL_H

#include "testing.h"

typedef struct outcome {
    int status;
    char out[8192], err[2048];
} outcome;

/* Stops at the first command that fails, even on the left of a pipe. Bash still overlooks a failure
 * in `a && b; c`, `! a; c`, `c $(a)` and `a &`, so write `a; b; c`, `x=$(a); c $x` and `wait $!`.
 * The result is valid until the next call. */
PRINTF_LIKE(1, 2) const outcome *shell(const char *format, ...);

/* Runs a command that must succeed, and returns its standard output. */
#define succeed(...) check_success(shell(__VA_ARGS__))
const char *check_success(const outcome *result);

/* cmocka's group setup and teardown. */
int enter_scratch_folder(void **unused);
int leave_scratch_folder(void **unused);

#endif
