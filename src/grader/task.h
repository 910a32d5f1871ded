/* The tasks. Each is a skeleton in tasks/, with a goal that an exact answer must also meet. */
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
    const char *answer;                  /* the function of each step */
    const char *js_skeleton, *js_answer; /* the same in JavaScript; NULL if the task has none */
    task_method method;
    const char *scene; /* of 1,000 boxes, on which it must make fewer checks than `goal` */
    uint64_t goal;
    uint32_t columns, rows; /* of the grid for that; 0 if it does not matter */
} task;

/* These return NULL if there is none. A source names its task with "Task: NAME", as a skeleton
 * does. */
const task *task_at(size_t index);
const task *task_named(const char *name);
const task *task_of_source(const char *source);

/* With commas: all the tasks, and those that are in JavaScript too. */
short_string task_names(void);
short_string js_task_names(void);

/* "under 5,000 checks on cross" */
short_string describe_goal(const task *self);

/* Fails if the file exists. */
bool write_skeleton(const char *text, const char *path, message *error);

#endif
