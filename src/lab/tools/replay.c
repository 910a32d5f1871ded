#include "replay.h"

#include "bits.h"

#include <stdlib.h>

static bool record_check(void *user, uint32_t a, uint32_t b, bp_outcome outcome) {
    replay *self = user;
    if (self->count == MOST_REPLAYED) {
        return false;
    }
    self->checks[self->count++] = (replayed_check){a, b, outcome};
    return true;
}

bp_status replay_record(replay *self, const finder *method, size_t box_count) {
    replay_forget(self);
    self->checks = malloc(MOST_REPLAYED * sizeof *self->checks);
    self->colliding = calloc(words_for_bits(box_count), sizeof(uint64_t));
    if (!self->checks || !self->colliding) {
        replay_forget(self);
        return BP_ERROR_MEMORY;
    }
    bp_search search = {.size = sizeof search, .on_check = record_check, .user = self};
    bp_counts counts;
    self->cut_short = finder_search(method, &search, &counts) != BP_OK;
    replay_advance(self, 1);
    return BP_OK;
}

void replay_advance(replay *self, size_t checks) {
    for (; checks > 0 && self->played < self->count; checks--) {
        const replayed_check *check = &self->checks[self->played++];
        if (check->outcome == BP_OUTCOME_HIT) {
            self->pairs++;
            set_bit(self->colliding, check->a);
            set_bit(self->colliding, check->b);
        }
    }
}

void replay_tick(replay *self, unsigned steps) {
    if (!self->paused) {
        self->owed += self->speed * steps;
        replay_advance(self, self->owed / STEPS_PER_SECOND);
        self->owed %= STEPS_PER_SECOND;
    }
}

void replay_forget(replay *self) {
    free(self->checks);
    free(self->colliding);
    *self = (replay){.on = self->on, .paused = self->paused, .speed = self->speed};
}
