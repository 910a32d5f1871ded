/* How one method did: a row of the race, or of `compare`. */
#ifndef BENCH_RESULT_H
#define BENCH_RESULT_H

#include "decades.h"
#include "timing.h"

typedef struct bench_result {
    method_config config;
    bool measured;
    timed_run result;
    size_t bytes;
} bench_result;

static inline bool finished(const bench_result *one) {
    return one->measured && one->result.status == BP_OK;
}

static inline double tests_of(const bench_result *one) {
    return (double)(one->result.counts.checks + one->result.counts.node_tests);
}

/* The axes on which standings are drawn. Starts zeroed. */
typedef struct result_axes {
    decades checks, ms;
} result_axes;

static inline void make_room_for(result_axes *axes, const bench_result *one) {
    if (finished(one)) {
        widen_decades(&axes->checks, (double)one->result.counts.checks, 1);
        widen_decades(&axes->checks, tests_of(one), 1);
        widen_decades(&axes->ms, one->result.ms, 1e-6);
    }
}

#endif
