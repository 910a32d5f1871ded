/* Exact queries on an opened Chipmunk contender. */
#ifndef BENCH_CHIPMUNK_H
#define BENCH_CHIPMUNK_H

#include "contest.h"

/* The sum of (index + 1) over the boxes that touch the region. */
uint64_t chipmunk_region(const contender *peer, bp_box region);

/* The first box on the segment, or BP_NONE. */
uint32_t chipmunk_ray(const contender *peer, bp_point from, bp_point to);

#endif
