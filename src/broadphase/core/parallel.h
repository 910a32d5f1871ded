/* Sharing work through the caller's parallel-for hook. */
#ifndef BP_PARALLEL_H
#define BP_PARALLEL_H

#include "fp_mode.h"
#include "geometry.h"

/* Waking a thread costs about as much as handling this many boxes. */
enum { BP_BOXES_PER_WORKER = 8192 };

static inline uint32_t bp_workers_for(const bp_options *options, size_t boxes) {
    size_t useful = BP_MAX(boxes / BP_BOXES_PER_WORKER, 1);
    return (uint32_t)BP_MIN(useful, options->threads);
}

/* Runs the tasks, each in whatever floating-point mode its thread has. */
static inline void bp_parallel_for(const bp_options *options, uint32_t workers, bp_task_fn *task,
                                   void *context) {
    BP_ASSERT(workers <= options->threads);
    if (workers > 1) {
        options->parallel_for(options->parallel_user, task, context, workers);
    } else {
        task(context, 0);
    }
}

typedef struct bp_task {
    bp_task_fn *task;
    void *context;
} bp_task;

static inline void bp_run_in_default_fp_mode(void *context, uint32_t index) {
    const bp_task *wrapped = context;
    bp_fp_mode caller_mode = bp_reset_fp_mode();
    wrapped->task(wrapped->context, index);
    bp_restore_fp_mode(caller_mode);
}

/* Runs the tasks in the default floating-point mode, which the caller must already be in. */
static inline void bp_run_tasks(const bp_options *options, uint32_t workers, bp_task_fn *task,
                                void *context) {
    if (workers > 1) {
        bp_task wrapped = {.task = task, .context = context};
        bp_parallel_for(options, workers, bp_run_in_default_fp_mode, &wrapped);
    } else {
        task(context, 0);
    }
}

/* Divides `count` items equally among the workers, and returns the index of this worker's first
 * item. Its share ends where the next worker's begins. */
static inline size_t bp_share_start(size_t count, uint32_t worker, uint32_t workers) {
    BP_ASSERT(worker <= workers);
    return (size_t)((uint64_t)count * worker / workers);
}

#endif
