/* This is linked into the checked build of a student's file, and is no part of the program. The
 * compiler puts a call of the function below in every block of the student's code. */
#include <stdint.h>

/* This struct must match the one in plugin_protocol.h. */
typedef struct step_counter {
    uint64_t steps, limit;
    void (*on_limit)(void);
} step_counter;

static step_counter counter = {.limit = UINT64_MAX};

#ifdef _WIN32
__declspec(dllexport)
#endif
    step_counter *broadphase_step_counter(void);

step_counter *broadphase_step_counter(void) {
    return &counter;
}

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the compiler names it
#ifndef _WIN32
__attribute__((visibility("hidden")))
#endif
void __sanitizer_cov_trace_pc(void);

void __sanitizer_cov_trace_pc(void) {
    counter.steps++;
    if (counter.steps > counter.limit) {
        counter.on_limit();
    }
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
