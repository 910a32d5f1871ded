#include "meter.h"

#include "timing.h"

#include <string.h>

enum { WINDOW_MS = 250 };

void meter_add(meter *self, frame_times frame) {
    memmove(self->history, self->history + 1, sizeof self->history - sizeof self->history[0]);
    self->history[METER_HISTORY - 1] = (float)frame.work_ms;
    self->detect_ms[self->summed % METER_SAMPLES] = frame.detect_ms;
    self->work_ms[self->summed % METER_SAMPLES] = frame.work_ms;
    self->period_ms += frame.period_ms;
    size_t samples = ++self->summed < METER_SAMPLES ? self->summed : METER_SAMPLES;
    bool full = self->period_ms >= WINDOW_MS;
    if (full || !self->settled) {
        self->shown =
            (frame_times){median(self->detect_ms, samples), median(self->work_ms, samples),
                          self->period_ms / (double)self->summed};
    }
    if (full) {
        meter_restart(self);
        self->settled = true;
    }
}

void meter_restart(meter *self) {
    self->settled = false;
    self->period_ms = 0;
    self->summed = 0;
}
