/* Each method's cost against the number of boxes, measured a point at a time for the chart. */
#ifndef SCALING_H
#define SCALING_H

#include "scenes.h"
#include "settings.h"

/* Starts zeroed. Point i of a curve is for ladder_rung(i) boxes. */
typedef struct scaling {
    double cost[LIBRARY_METHODS][LADDER_RUNGS]; /* ms, or checks and node tests */
    size_t points[LIBRARY_METHODS];
    bool stopped[LIBRARY_METHODS]; /* its next point would stall the window */
    bool done;
    size_t rung, lane; /* the next point */
    world boxes;
    bp_detector *detector;
} scaling;

typedef struct scaling_task {
    const host *on;
    const bp_options *options;
    scene_recipe recipe;
    const world *file; /* if not NULL, even samples of it are used in place of the scene */
    bool timed;        /* false: count checks and node tests, which repeat exactly */
} scaling_task;

/* Does a frame's worth of measuring. Call scaling_reset first if the task has changed. */
bp_status scaling_advance(scaling *self, const scaling_task *task);

/* The first rung from which some other method always beats brute force, or LADDER_RUNGS. */
size_t brute_loses_from(const scaling *self);

void scaling_reset(scaling *self);

#endif
