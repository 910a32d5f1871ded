/* The sentence that tells a student what went wrong in a run, and where. */
#ifndef ERROR_DESCRIPTION_H
#define ERROR_DESCRIPTION_H

#include "exercise_runner.h"

typedef struct error_description {
    short_string text; /* empty if the run had no error */
    int line;          /* the first line of the student's file that the text names, or 0 */
    bool is_recursion; /* the same calls repeat on the stack, as in an endless recursion */
} error_description;

error_description describe_error(const exercise_run *run);

#endif
