/* A student's compiled exercise. It only ever runs in a child process, which is started when it is
 * needed, so whatever it does, the program goes on. */
#ifndef PLUGIN_PROCESS_H
#define PLUGIN_PROCESS_H

#include "exercise_runner.h"

#include <stdatomic.h>

/* The program is started again with this argument and the plug-in's path. */
#define SERVE_PLUGIN_ARGUMENT "--serve-plugin"

/* Set `path`; the rest starts zeroed. One thread uses it at a time. */
typedef struct plugin {
    char path[PATH_BYTES];    /* absolute */
    double max_seconds;       /* if not 0, for runs that set no limit of their own */
    bool hides_output;        /* in every run */
    atomic_bool is_cancelled; /* any thread may set this, to end its runs at once */

    /* While `answered` is not 0, it goes to each run, and the build with the task's answer in it
     * runs. */
    uint32_t answered;
    char path_with_answer[PATH_BYTES];

    child_process *process;
    bool is_answer_loaded; /* in that process */
    char *buffer;
    size_t start, end; /* of the part of it that is unread */
} plugin;

/* As run_exercise. */
bp_status run_plugin(plugin *self, exercise_run *run);

/* Ends its process, if it has one. */
void stop_plugin(plugin *self);

/* The child's side. It answers requests until its input ends. */
_Noreturn void serve_plugin(const char *path);

#endif
