/* Frame times, as medians over a quarter of a second so that they can be read. */
#ifndef METER_H
#define METER_H

#include <stdbool.h>
#include <stddef.h>

enum { METER_HISTORY = 120, METER_SAMPLES = 31 };

typedef struct frame_times {
    double detect_ms;
    double work_ms;   /* the whole frame, apart from waiting */
    double period_ms; /* the same with the waiting */
} frame_times;

/* Starts zeroed. */
typedef struct meter {
    bool settled; /* a whole quarter of a second has been seen */
    frame_times shown;
    double detect_ms[METER_SAMPLES], work_ms[METER_SAMPLES]; /* the latest */
    double period_ms;
    size_t summed;
    float history[METER_HISTORY]; /* work_ms, oldest first */
} meter;

void meter_add(meter *self, frame_times frame);

/* Shows the next frame's times at once, because what is being timed has changed. */
void meter_restart(meter *self);

#endif
