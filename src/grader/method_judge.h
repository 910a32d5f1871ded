/* Whether an answer uses its task's method. What it draws must be that method's cells or sweep, and
 * the pairs that it checks must be those which that drawing brings together. */
#ifndef METHOD_JUDGE_H
#define METHOD_JUDGE_H

#include "diagnosis.h"
#include "task.h"

/* The method's name as it reads in a sentence, such as "a quadtree". */
const char *name_of_method(task_method method);

/* Runs the plug-in on the boxes of the task's goal. If it does not use the method, `why` gets a
 * headline and a detail. If that shows only on other boxes, those and their cells replace the ones
 * in `why`. MISTAKE_UNTRIED is left in `run` if memory runs out. */
bool uses_method(const task *wanted, test_run *run, diagnosis *why);

#endif
