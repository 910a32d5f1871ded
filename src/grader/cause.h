/* Finding which of the student's functions holds a mistake. The file is marked again with some of
 * its functions replaced by those of the task's answer. The smallest set whose replacement makes
 * every mark pass is taken to be the wrong functions. A "step" here is a function that the task's
 * skeleton leaves for the student to write. */
#ifndef CAUSE_H
#define CAUSE_H

#include "marks.h"

/* Sets the state of each function in the outline of a file that has been marked. Without
 * `has_answer`, or if no replacement helps, the functions that the student has written stay
 * unjudged. */
void judge_functions(marks *self);

/* The first step that is still to do. NULL if there is none, or if a mistake comes first. */
const outlined_function *next_step(const marks *self);

/* The index of the mark to explain, which is usually the first that fails. If a function is wrong
 * while steps are still to do, it prefers the first mark that fails only because of a wrong
 * function. Returns self->count if no mark fails. */
size_t mark_to_explain(const marks *self);

/* "to do", "done", "wrong" or "not judged" */
const char *function_state_name(function_state state);

/* Begins the diagnosis of a failed mark with the function that makes it fail, if that is known. */
void name_cause(const marks *self, size_t index, diagnosis *found);

#endif
