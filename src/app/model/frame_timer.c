#include "frame_timer.h"

enum { RENEWAL_INTERVAL_MS = 250 };

void frame_timer_add(frame_timer *self, frame_times frame) {
    add_time_sample(&self->detect, frame.detect_ms);
    add_time_sample(&self->work, frame.work_ms);
    /* The first frame's period includes the work of whatever changed before it. */
    if (self->detect.runs == 1) {
        return;
    }
    self->period_ms += frame.period_ms;
    self->frames++;
    if (!self->detect.is_settled) {
        return;
    }
    if (self->is_settled && self->period_ms < RENEWAL_INTERVAL_MS) {
        return;
    }
    self->shown = (frame_times){.detect_ms = typical_sample(&self->detect),
                                .work_ms = typical_sample(&self->work),
                                .period_ms = self->period_ms / (double)self->frames};
    self->is_settled = true;
    self->period_ms = 0;
    self->frames = 0;
}

void frame_timer_restart(frame_timer *self) {
    *self = (frame_timer){0};
}
