/* The tasks. Each has a skeleton in tasks/, which is a file with numbered steps for the student to
 * fill in. An answer must be exact, which means that it finds just the right pairs, and must also
 * meet the task's goal for the number of checks. */
#ifndef TASK_H
#define TASK_H

#include "text.h"

typedef enum task_method {
    USES_GRID,
    USES_QUADTREE,
    USES_SWEEP,
    USES_CENTRE_GRID,
    USES_BEST_AXIS,
    USES_LOOSE_QUADTREE,
    USES_BVH
} task_method;

typedef struct task {
    const char *name;
    const char *summary;
    const char *skeleton;
    /* Source text with a correct version of each function that the student must write. */
    const char *answer;
    const char *js_skeleton, *js_answer; /* the same in JavaScript; NULL if the task has none */
    task_method method;
    /* The scene on which the goal is judged. With 1,000 boxes, an answer must make fewer checks
     * than `goal`. */
    const char *scene;
    uint64_t goal;
    uint32_t columns, rows; /* of the grid on that scene; 0 if it does not matter */
} task;

/* These return NULL if there is none. A source names its task with "Task: NAME", as a skeleton
 * does. */
const task *task_at(size_t index);
const task *task_named(const char *name);
const task *task_of_source(const char *source);

/* Lists of names, with commas: of all the tasks, and of those that are in JavaScript too. */
short_string task_names(void);
short_string js_task_names(void);

/* "under 5,000 checks on cross" */
short_string describe_goal(const task *self);

/* Writes `text` to a new file at `path`. Fails if the file exists. */
bool write_skeleton(const char *text, const char *path, message *error);

#endif
