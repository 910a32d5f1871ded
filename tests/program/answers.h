/* A student's file, at any step of a task: the skeleton, with answers from src/grader/answers. */
#ifndef ANSWERS_H
#define ANSWERS_H

#include <stdbool.h>

enum { ALL_STEPS = 99 };

/* Writes mine.c with the first steps done. False if the task has fewer. */
bool write_answer(const char *task, int steps);

/* Replaces the one place in mine.c that has `old`. Returns its line. */
int edit_answer(const char *old, const char *replacement);

#endif
