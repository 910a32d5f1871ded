/* Threads that share the tasks of one parallel loop at a time. This header also includes clock.h,
 * for now_ms. */
#ifndef THREAD_POOL_H
#define THREAD_POOL_H

#include "clock.h"
#include "text.h"

/* The same types as the library's bp_task_fn and bp_parallel_for_fn. */
typedef void task_fn(void *context, uint32_t task);
typedef void parallel_for_fn(void *user, task_fn *run, void *context, uint32_t tasks);

/* A zeroed pool runs everything on the calling thread. */
typedef struct thread_pool {
    parallel_for_fn *parallel_for;
    void *user;
    uint32_t threads; /* how many threads run tasks, including the calling thread */
} thread_pool;

bool thread_pool_open(thread_pool *self, uint32_t threads, message *error);
void thread_pool_close(thread_pool *self);

/* Pauses the calling thread. `ms` must be less than 1000. */
void sleep_ms(long ms);

/* Returns how many tasks to use for a loop that does a little work on each of `items` items. */
static inline uint32_t count_tasks(const thread_pool *pool, size_t items) {
    enum { ITEMS_PER_TASK = 32768 };
    if (pool->threads <= 1) {
        return 1;
    }
    const size_t useful = items / ITEMS_PER_TASK + 1;
    return useful < pool->threads ? (uint32_t)useful : pool->threads;
}

static inline void run_tasks(const thread_pool *pool, uint32_t tasks, task_fn *run, void *context) {
    if (tasks > 1) {
        pool->parallel_for(pool->user, run, context, tasks);
    } else {
        run(context, 0);
    }
}

/* Where task `index` starts when `items` items are divided evenly among `tasks` tasks. Each task
 * ends where the next one starts. */
static inline size_t task_start(size_t items, uint32_t index, uint32_t tasks) {
    return (size_t)((uint64_t)items * index / tasks);
}

#endif
