#include "meter.h"

#include <string.h>

enum { WINDOW_MS = 250 };

void meter_add(meter *self, frame_times frame) {
    memmove(self->history, self->history + 1, sizeof self->history - sizeof self->history[0]);
    self->history[METER_HISTORY - 1] = (float)frame.work_ms;
    self->sum.detect_ms += frame.detect_ms;
    self->sum.work_ms += frame.work_ms;
    self->sum.period_ms += frame.period_ms;
    double frames = (double)++self->summed;
    bool full = self->sum.period_ms >= WINDOW_MS;
    if (full || !self->settled) {
        self->shown = (frame_times){self->sum.detect_ms / frames, self->sum.work_ms / frames,
                                    self->sum.period_ms / frames};
    }
    if (full) {
        meter_restart(self);
        self->settled = true;
    }
}

void meter_restart(meter *self) {
    self->settled = false;
    self->sum = (frame_times){0};
    self->summed = 0;
}
