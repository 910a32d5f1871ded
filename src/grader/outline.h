/* The functions of a task's skeleton, as they stand in a student's file. Each language has its own
 * way to fill this in, and the rest of the grader knows the file only through it. */
#ifndef OUTLINE_H
#define OUTLINE_H

#include <stdbool.h>
#include <stddef.h>

enum { MAX_FUNCTIONS = 16, FUNCTION_NAME_BYTES = 32 };

typedef enum function_state {
    FUNCTION_UNJUDGED,
    FUNCTION_TO_DO, /* a step that is still as the skeleton gave it */
    FUNCTION_DONE,
    FUNCTION_WRONG
} function_state;

typedef struct outlined_function {
    char name[FUNCTION_NAME_BYTES];
    /* Its step number in the task, or 0 if the skeleton gives the function complete. */
    int step;
    int line, last_line;
    bool is_unchanged;    /* it matches the skeleton, apart from comments and spaces */
    bool calls_own_code;  /* it uses a function or macro that the student has added */
    function_state state; /* set by judge_functions */
} outlined_function;

/* The functions are in the skeleton's order, so their step numbers ascend. Function i has bit i of
 * exercise_run.answered. If the student's file lacks any of the skeleton's functions, `count` is
 * 0. */
typedef struct outline {
    size_t count;
    outlined_function of[MAX_FUNCTIONS];
} outline;

/* The steps are listed to the student, and so is any other function that is wrong. */
static inline bool is_listed(const outlined_function *function) {
    return function->step > 0 || function->state == FUNCTION_WRONG;
}

#endif
