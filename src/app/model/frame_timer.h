/* Frame times, averaged over a quarter of a second so that they can be read. */
#ifndef FRAME_TIMER_H
#define FRAME_TIMER_H

#include <stdbool.h>
#include <stddef.h>

enum { FRAME_SAMPLES = 31 };

typedef struct frame_times {
    double detect_ms;
    double work_ms;   /* the whole frame, apart from waiting */
    double period_ms; /* the same with the waiting */
} frame_times;

/* Starts zeroed. */
typedef struct frame_timer {
    bool is_settled; /* a whole quarter of a second has been seen */
    frame_times shown;
    double detect_ms[FRAME_SAMPLES], work_ms[FRAME_SAMPLES]; /* the latest */
    double period_ms;
    size_t frames;
} frame_timer;

void frame_timer_add(frame_timer *self, frame_times frame);

/* Shows the next frame's times at once, because what is being timed has changed. */
void frame_timer_restart(frame_timer *self);

#endif
