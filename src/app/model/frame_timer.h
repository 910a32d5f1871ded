/* Frame times. Once they have settled they are renewed four times a second, so that the numbers on
 * screen change slowly enough to read. */
#ifndef FRAME_TIMER_H
#define FRAME_TIMER_H

#include "time_samples.h"

typedef struct frame_times {
    double detect_ms;
    double work_ms;   /* the whole frame, apart from waiting */
    double period_ms; /* the whole frame, including the waiting */
} frame_times;

/* Starts zeroed. */
typedef struct frame_timer {
    bool is_settled; /* until this is true, `shown` is all zero */
    frame_times shown;
    time_samples detect, work;
    double period_ms; /* the total period of the frames counted in `frames` */
    size_t frames;    /* how many frames there have been since `shown` was renewed */
} frame_timer;

void frame_timer_add(frame_timer *self, frame_times frame);

/* Discards all times. Call it when what is being timed has changed. */
void frame_timer_restart(frame_timer *self);

#endif
