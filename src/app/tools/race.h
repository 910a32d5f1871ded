/* Every exact method, measured on the live frame. */
#ifndef RACE_H
#define RACE_H

#include "bench_result.h"
#include "lab.h"

typedef struct race {
    bench_result lanes[MAX_METHODS]; /* times are smoothed */
    size_t lane_count;
    result_axes axes;
    bool judged, agree; /* of the last full round */
    method_instance finders[MAX_METHODS];
    size_t next;
    world frame; /* a copy, so that a round that takes several frames runs on the same boxes */
} race;

#endif
