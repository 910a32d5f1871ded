#include "replay.h"

#include "bits.h"
#include "ladder.h"

#include <stdlib.h>

enum { FIRST_SPEED = 20 };

/* Frees the recording, and keeps the controls. */
static void forget(replay *self) {
    free(self->checks);
    free(self->colliding);
    *self = (replay){.paused = self->paused, .speed = self->speed};
}

static void play(replay *self, size_t checks) {
    for (; checks > 0 && self->played < self->count; checks--) {
        const replayed_check *check = &self->checks[self->played++];
        if (check->outcome == BP_OUTCOME_HIT) {
            self->pairs++;
            set_bit(self->colliding, check->a);
            set_bit(self->colliding, check->b);
        }
    }
}

static bool record_check(void *user, uint32_t a, uint32_t b, bp_outcome outcome) {
    replay *self = user;
    if (self->count == MOST_REPLAYED) {
        return false;
    }
    self->checks[self->count++] = (replayed_check){a, b, outcome};
    return true;
}

static bp_status record_search(replay *self, const pane *shown, const world *boxes) {
    forget(self);
    self->world_revision = boxes->revision;
    self->pane_revision = shown->revision;
    self->checks = malloc(MOST_REPLAYED * sizeof *self->checks);
    self->colliding = calloc(words_for_bits(boxes->count), sizeof(uint64_t));
    if (!self->checks || !self->colliding) {
        forget(self);
        return BP_ERROR_MEMORY;
    }
    bp_search search = {.size = sizeof search, .on_check = record_check, .user = self};
    bp_counts counts;
    self->cut_short = finder_search(&shown->finder, &search, &counts) != BP_OK;
    play(self, 1);
    return BP_OK;
}

static bp_status advance(void *tool, lab *state, unsigned steps) {
    replay *self = tool;
    const pane *shown = &state->panes[state->focus];
    const world *boxes = &state->stage.boxes;
    if (!self->checks || self->world_revision != boxes->revision ||
        self->pane_revision != shown->revision) {
        return record_search(self, shown, boxes);
    }
    if (!self->paused) {
        self->owed += self->speed * steps;
        play(self, self->owed / STEPS_PER_SECOND);
        self->owed %= STEPS_PER_SECOND;
    }
    return BP_OK;
}

static void change_speed(lab *state, int direction) {
    replay *self = state->tools[TOOL_REPLAY];
    self->speed = climb_ladder(self->speed, direction);
}

static void toggle_pause(lab *state, int unused) {
    (void)unused;
    replay *self = state->tools[TOOL_REPLAY];
    self->paused = !self->paused;
}

static void step(lab *state, int checks) {
    replay *self = state->tools[TOOL_REPLAY];
    self->paused = true;
    play(self, (size_t)checks);
}

static void begin_again(lab *state, int unused) {
    (void)unused;
    forget(state->tools[TOOL_REPLAY]);
}

static const key_row keys[] = {
    {"up", change_speed, 1, true, "↑ ↓", "speed"},
    {"down", change_speed, -1, true, NULL, NULL},
    {"space", toggle_pause, 0, false, "Space", "pause"},
    {"n", step, 1, true, "N", "one check"},
    {"r", begin_again, 0, false, "R", "again"},
    {0},
};

static void open_replay(void *tool, lab *state) {
    (void)state;
    replay *self = tool;
    self->paused = false;
    self->speed = self->speed ? self->speed : FIRST_SPEED;
}

static void close_replay(void *self, lab *state) {
    (void)state;
    forget(self);
}

static unsigned needs(const void *tool) {
    const replay *self = tool;
    return !self->paused && self->played < self->count ? NEEDS_FRAMES : 0;
}

const tool_row replay_tool = {.key = "t",
                              .label = "T",
                              .help = "replay the checks",
                              .button = "replay",
                              .layer = LAYER_MODE,
                              .freezes = true,
                              .size = sizeof(replay),
                              .open = open_replay,
                              .advance = advance,
                              .keys = keys,
                              .close = close_replay,
                              .needs = needs};
