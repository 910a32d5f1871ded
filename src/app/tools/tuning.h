/* The focused method's checks and time at each value of its setting, on the boxes in view. */
#ifndef TUNING_H
#define TUNING_H

#include "bench_result.h"
#include "lab.h"

enum { MAX_VALUES = 24 };

typedef struct tuning {
    const method_info *method;
    bench_result values[MAX_VALUES]; /* from the least */
    size_t count;
    size_t turn; /* a value is measured each frame, round after round, and keeps its best time */
    world frame; /* the boxes as they were at the start */
    method_instance method_instance;
} tuning;

bool tuning_is_done(const tuning *self);

#endif
