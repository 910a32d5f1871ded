/* Each method's cost against the number of boxes, measured a point at a time. */
#ifndef CHART_H
#define CHART_H

#include "lab.h"
#include "round_numbers.h"

/* Point i is for round_number(i) boxes. */
typedef struct curve {
    method_config config;
    double cost[ROUND_NUMBERS]; /* ms or, with no timings, checks and node tests */
    size_t points;
    bool stopped; /* its next point would stall the window */
} curve;

typedef struct chart {
    curve curves[MAX_METHODS];
    size_t curve_count;
    uint64_t begun_at; /* the world's revision */
    bool done;
    size_t rung, lane; /* the next point */
    world boxes;       /* the scene at that rung, or an even sample of the file */
    method_instance method_instance;
} chart;

/* The first rung from which some other curve always beats this one, or ROUND_NUMBERS. */
size_t loses_from(const chart *self, const curve *loser);

#endif
