/* A plug-in is a student's compiled exercise. It runs only in a child process, so that the program
 * survives if the plug-in crashes or hangs. The process is started when it is first needed. */
#ifndef PLUGIN_PROCESS_H
#define PLUGIN_PROCESS_H

#include "exercise_runner.h"

#include <stdatomic.h>

/* The program is started again with this argument and the plug-in's path. */
#define SERVE_PLUGIN_ARGUMENT "--serve-plugin"

/* Set `path`; the rest starts zeroed. One thread uses it at a time. */
typedef struct plugin {
    char path[PATH_BYTES]; /* absolute */
    /* Time limit for runs that set none of their own; 0 for the default. */
    double max_seconds;
    bool hides_output;        /* discard what the plug-in prints, in every run */
    atomic_bool is_cancelled; /* any thread may set this, to end its runs at once */

    /* See exercise_run.answered. While this is not 0, runs use `path_with_answer`, a build that
     * also holds the task's answer. */
    uint32_t answered;
    char path_with_answer[PATH_BYTES];

    child_process *process;
    bool is_answer_loaded; /* `process` was started with path_with_answer */
    char *buffer;
    size_t start, end; /* of the unread part of the buffer */
} plugin;

/* Does what run_exercise does, but in the plug-in's process. */
bp_status run_plugin(plugin *self, exercise_run *run);

/* Ends the plug-in's process, if one is running. */
void stop_plugin(plugin *self);

/* The main loop of the child process. It answers requests until its input ends. */
_Noreturn void serve_plugin(const char *path);

#endif
