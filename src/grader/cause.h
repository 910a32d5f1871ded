/* Finding the function that holds a mistake. Some of the student's functions are replaced by the
 * answer's, and the fewest with which every mark passes are the wrong ones. */
#ifndef CAUSE_H
#define CAUSE_H

#include "marks.h"

/* Sets the state of each function in the outline of a file that has been marked. Without
 * `has_answer`, or if no replacement helps, those that the student has written stay unjudged. */
void judge_functions(marks *self);

/* The first step that is still to do. NULL if there is none, or if a mistake comes first. */
const outlined_function *next_step(const marks *self);

/* The first mark that fails or, while steps are still to do, the first that fails only because of a
 * wrong function. `count` if none fails. */
size_t mark_to_explain(const marks *self);

/* "to do", "done", "wrong" or "not judged" */
const char *function_state_name(function_state state);

/* Begins the diagnosis of a failed mark with the function that makes it fail, if that is known. */
void name_cause(const marks *self, size_t index, diagnosis *found);

#endif
