#include "host.h"

#include <SDL.h>
#include <broadphase.h>
#include <stdatomic.h>
#include <stdlib.h>

typedef struct pool {
    SDL_sem *start, *done; /* one count for each helper that is asked to join in */
    SDL_Thread *helpers[BP_MAX_THREADS];
    uint32_t helper_count;
    double spin_ms;   /* 0 if the threads must share processors */
    bp_task_fn *task; /* NULL tells the helpers to leave */
    void *context;
    uint32_t count;
    atomic_uint next;
} pool;

static double now_ms(void) {
    return (double)SDL_GetPerformanceCounter() * 1000 / (double)SDL_GetPerformanceFrequency();
}

static void take_tasks(pool *self) {
    for (uint32_t index; (index = atomic_fetch_add(&self->next, 1)) < self->count;) {
        self->task(self->context, index);
    }
}

/* A frame's passes follow each other within microseconds, and waking a sleeping thread takes far
 * longer, so it pays to spin for a moment first. A wait fails only when it is interrupted. */
static void wait_for(const pool *self, SDL_sem *semaphore) {
    for (double until = now_ms() + self->spin_ms; now_ms() < until;) {
        if (SDL_SemTryWait(semaphore) == 0) {
            return;
        }
    }
    while (SDL_SemWait(semaphore) != 0) {
    }
}

static int help(void *user) {
    pool *self = user;
    for (wait_for(self, self->start); self->task; wait_for(self, self->start)) {
        take_tasks(self);
        SDL_SemPost(self->done);
    }
    return 0;
}

static void parallel_for(void *user, bp_task_fn *task, void *context, uint32_t count) {
    pool *self = user;
    self->task = task;
    self->context = context;
    self->count = count;
    self->next = 0;
    for (uint32_t i = 1; i < count; i++) {
        SDL_SemPost(self->start);
    }
    take_tasks(self);
    /* A helper that has not woken yet has nothing left to do: take its invitation back. */
    uint32_t joined = count - 1;
    while (joined > 0 && SDL_SemTryWait(self->start) == 0) {
        joined--;
    }
    for (; joined > 0; joined--) {
        wait_for(self, self->done);
    }
}

bool host_open(host *opened, uint32_t threads, message *error) {
    *opened = (host){.now_ms = now_ms, .team.threads = 1};
    if (threads <= 1) {
        return true;
    }
    pool *self = calloc(1, sizeof *self);
    if (!self) {
        return fail(error, "out of memory");
    }
    opened->team = (thread_pool){parallel_for, self, threads};
    self->spin_ms = (int)threads <= SDL_GetCPUCount() ? 0.3 : 0;
    self->start = SDL_CreateSemaphore(0);
    self->done = SDL_CreateSemaphore(0);
    while (self->start && self->done && self->helper_count + 1 < threads &&
           (self->helpers[self->helper_count] = SDL_CreateThread(help, "broadphase", self))) {
        self->helper_count++;
    }
    if (self->helper_count + 1 < threads) {
        set_message(error, "cannot start %u threads: %s", threads, SDL_GetError());
        host_close(opened);
        return false;
    }
    return true;
}

void host_close(host *opened) {
    pool *self = opened->team.user;
    opened->team = (thread_pool){.threads = 1};
    if (!self) {
        return;
    }
    self->task = NULL;
    for (uint32_t i = 0; i < self->helper_count; i++) {
        SDL_SemPost(self->start);
    }
    for (uint32_t i = 0; i < self->helper_count; i++) {
        SDL_WaitThread(self->helpers[i], NULL);
    }
    if (self->start) {
        SDL_DestroySemaphore(self->start);
    }
    if (self->done) {
        SDL_DestroySemaphore(self->done);
    }
    free(self);
}
