/* The threads and the clock that the program lends to the layers that know nothing of SDL. */
#ifndef THREAD_POOL_H
#define THREAD_POOL_H

#include <stddef.h>
#include <stdint.h>

/* The same types as the library's bp_task_fn and bp_parallel_for_fn. */
typedef void task_fn(void *context, uint32_t share);
typedef void parallel_for_fn(void *user, task_fn *task, void *context, uint32_t shares);

/* Zeroed, it is the calling thread alone. */
typedef struct thread_pool {
    parallel_for_fn *parallel_for;
    void *user;
    uint32_t threads;
} thread_pool;

/* What the layers below SDL borrow from it. */
typedef struct host {
    double (*now_ms)(void);
    thread_pool team;
} host;

/* How many shares a light pass over `items` is worth splitting into. */
static inline uint32_t count_tasks(const thread_pool *team, size_t items) {
    size_t useful = items / 32768 + 1;
    return team->threads <= 1 ? 1 : (uint32_t)(useful < team->threads ? useful : team->threads);
}

static inline void run_tasks(const thread_pool *team, uint32_t shares, task_fn *task,
                             void *context) {
    if (shares > 1) {
        team->parallel_for(team->user, task, context, shares);
    } else {
        task(context, 0);
    }
}

/* Where a share of `items` begins; the next share's start is its end. */
static inline size_t task_start(size_t items, uint32_t share, uint32_t shares) {
    return (size_t)((uint64_t)items * share / shares);
}

#endif
