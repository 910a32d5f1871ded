/* How one method did: a row of the race, or of `compare`. */
#ifndef STANDING_H
#define STANDING_H

#include "decades.h"
#include "trial.h"

typedef struct standing {
    settings chosen;
    bool measured;
    trial result;
    size_t bytes;
} standing;

static inline bool finished(const standing *one) {
    return one->measured && one->result.status == BP_OK;
}

static inline double tests_of(const standing *one) {
    return (double)(one->result.counts.checks + one->result.counts.node_tests);
}

/* The axes on which standings are drawn. Starts zeroed. */
typedef struct standing_axes {
    decades checks, ms;
} standing_axes;

static inline void make_room_for(standing_axes *axes, const standing *one) {
    if (finished(one)) {
        widen_decades(&axes->checks, (double)one->result.counts.checks, 1);
        widen_decades(&axes->checks, tests_of(one), 1);
        widen_decades(&axes->ms, one->result.ms, 1e-6);
    }
}

#endif
