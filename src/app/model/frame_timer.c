#include "frame_timer.h"

#include "timing.h"

enum { WINDOW_MS = 250 };

void frame_timer_add(frame_timer *self, frame_times frame) {
    self->detect_ms[self->frames % FRAME_SAMPLES] = frame.detect_ms;
    self->work_ms[self->frames % FRAME_SAMPLES] = frame.work_ms;
    self->period_ms += frame.period_ms;
    size_t samples = ++self->frames < FRAME_SAMPLES ? self->frames : FRAME_SAMPLES;
    bool full = self->period_ms >= WINDOW_MS;
    if (full || !self->is_settled) {
        self->shown = (frame_times){typical_time(self->detect_ms, samples),
                                    typical_time(self->work_ms, samples),
                                    self->period_ms / (double)self->frames};
    }
    if (full) {
        frame_timer_restart(self);
        self->is_settled = true;
    }
}

void frame_timer_restart(frame_timer *self) {
    self->is_settled = false;
    self->period_ms = 0;
    self->frames = 0;
}
