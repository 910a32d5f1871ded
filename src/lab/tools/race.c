#include "race.h"

#include "finder.h"

enum { WHOLE_ROUND_UP_TO = 2000 /* boxes */ };

static bp_status run_lane(race *self, const host *on, const bp_options *options) {
    standing *lane = &self->lanes[self->next];
    bp_detector **detector = &self->detectors[self->next];
    lane->method = (int)self->next + 1;
    lane->options = *options;
    bp_status status =
        *detector ? BP_OK : create_detector(on, lane->method, *options, &self->frame, detector);
    if (status != BP_OK) {
        return status;
    }
    double earlier = lane->result.ms;
    lane->result = run_trial(on, *detector, self->frame.boxes, self->frame.count, SHARED_BUDGET);
    /* The first run also paid for its memory, so a fall by half is taken at once. */
    if (lane->measured && lane->result.ms > earlier / 2) {
        double weight = self->frame.count <= WHOLE_ROUND_UP_TO ? 0.05 : 0.3;
        lane->result.ms = earlier + (lane->result.ms - earlier) * weight;
    }
    lane->measured = true;
    return lane->result.status < 0 ? lane->result.status : BP_OK;
}

static void judge(race *self) {
    const standing *first = NULL;
    self->agree = true;
    self->judged = false;
    for (size_t i = 0; i < LIBRARY_METHODS; i++) {
        const standing *lane = &self->lanes[i];
        if (finished(lane)) {
            self->judged = first != NULL;
            first = first ? first : lane;
            self->agree = self->agree && same_pairs(first->result.found, lane->result.found);
        }
    }
}

bp_status race_advance(race *self, const host *on, const bp_options *options, const world *boxes) {
    if (self->next == 0) {
        world_free(&self->frame);
        world still = {.bounds = boxes->bounds, .count = boxes->count, .boxes = boxes->boxes};
        if (!world_copy(&self->frame, &still)) {
            return BP_ERROR_MEMORY;
        }
    }
    do {
        bp_status status = run_lane(self, on, options);
        if (status != BP_OK) {
            return status;
        }
        self->next = (self->next + 1) % LIBRARY_METHODS;
    } while (self->next != 0 && boxes->count <= WHOLE_ROUND_UP_TO);
    if (self->next == 0) {
        judge(self);
    }
    return BP_OK;
}

void race_reset(race *self) {
    for (size_t i = 0; i < LIBRARY_METHODS; i++) {
        bp_destroy(self->detectors[i]);
    }
    world_free(&self->frame);
    *self = (race){0};
}
