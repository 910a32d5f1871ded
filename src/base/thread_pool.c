#include "thread_pool.h"

#include <assert.h>
#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <time.h>

/* A frame's loops follow each other within microseconds, and waking a sleeping thread takes far
 * longer, so a thread polls for this long before it sleeps. */
static const double poll_ms = 0.3;

typedef struct workers {
    pthread_mutex_t lock;
    pthread_cond_t has_work;
    task_fn *run;
    void *context;
    atomic_uint waiting;    /* tasks that no thread has taken; it changes only under the lock */
    atomic_uint unfinished; /* tasks that are waiting or running */
    bool is_closing;
    uint32_t thread_count;
    pthread_t threads[];
} workers;

/* The caller holds the lock, which is released while each task runs. */
static void run_waiting_tasks(workers *self) {
    while (self->waiting > 0) {
        self->waiting--;
        const uint32_t task = self->waiting;
        pthread_mutex_unlock(&self->lock);
        self->run(self->context, task);
        self->unfinished--;
        pthread_mutex_lock(&self->lock);
    }
}

static void *work(void *user) {
    workers *self = user;
    bool is_open = true;
    while (is_open) {
        const double poll_until = now_ms() + poll_ms;
        while (self->waiting == 0 && now_ms() < poll_until) {
            sched_yield();
        }
        pthread_mutex_lock(&self->lock);
        if (self->waiting == 0 && !self->is_closing) {
            pthread_cond_wait(&self->has_work, &self->lock);
        }
        run_waiting_tasks(self);
        is_open = !self->is_closing;
        pthread_mutex_unlock(&self->lock);
    }
    return NULL;
}

static void parallel_for(void *user, task_fn *run, void *context, uint32_t tasks) {
    workers *self = user;
    pthread_mutex_lock(&self->lock);
    assert(self->unfinished == 0 && "a pool runs one loop at a time");
    self->run = run;
    self->context = context;
    self->unfinished = tasks;
    self->waiting = tasks;
    pthread_cond_broadcast(&self->has_work);
    run_waiting_tasks(self);
    pthread_mutex_unlock(&self->lock);
    while (self->unfinished > 0) {
        sched_yield();
    }
}

bool thread_pool_open(thread_pool *self, uint32_t threads, message *error) {
    workers *all = calloc(1, sizeof *all + threads * sizeof(pthread_t));
    *self = (thread_pool){.parallel_for = parallel_for, .user = all, .threads = threads};
    if (!all) {
        return fail(error, "out of memory");
    }
    pthread_mutex_init(&all->lock, NULL);
    pthread_cond_init(&all->has_work, NULL);
    /* The caller's thread runs tasks too, so one fewer is started. */
    while (all->thread_count + 1 < threads) {
        if (pthread_create(&all->threads[all->thread_count], NULL, work, all) != 0) {
            thread_pool_close(self);
            return fail(error, "cannot start %u threads", threads);
        }
        all->thread_count++;
    }
    return true;
}

void thread_pool_close(thread_pool *self) {
    workers *all = self->user;
    pthread_mutex_lock(&all->lock);
    all->is_closing = true;
    pthread_cond_broadcast(&all->has_work);
    pthread_mutex_unlock(&all->lock);
    for (uint32_t i = 0; i < all->thread_count; i++) {
        pthread_join(all->threads[i], NULL);
    }
    pthread_cond_destroy(&all->has_work);
    pthread_mutex_destroy(&all->lock);
    free(all);
    *self = (thread_pool){0};
}

void sleep_ms(long ms) {
    nanosleep(&(struct timespec){.tv_nsec = ms * 1000000}, NULL);
}
