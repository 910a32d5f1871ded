#include "frame_timer.h"

#include "timing.h"

#include <assert.h>

enum { WINDOW_MS = 250 };

static frame_times typical_times(frame_timer *self) {
    assert(self->frames > 0);
    const size_t samples = self->frames < FRAME_SAMPLES ? self->frames : FRAME_SAMPLES;
    return (frame_times){.detect_ms = typical_time(self->detect_ms, samples),
                         .work_ms = typical_time(self->work_ms, samples),
                         .period_ms = self->period_ms / (double)self->frames};
}

void frame_timer_add(frame_timer *self, frame_times frame) {
    const size_t slot = self->frames % FRAME_SAMPLES;
    self->detect_ms[slot] = frame.detect_ms;
    self->work_ms[slot] = frame.work_ms;
    self->period_ms += frame.period_ms;
    self->frames++;
    const bool is_window_full = self->period_ms >= WINDOW_MS;
    if (is_window_full || !self->is_settled) {
        self->shown = typical_times(self);
    }
    if (is_window_full) {
        frame_timer_restart(self);
        self->is_settled = true;
    }
}

void frame_timer_restart(frame_timer *self) {
    self->is_settled = false;
    self->period_ms = 0;
    self->frames = 0;
}
