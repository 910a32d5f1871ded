#include "race.h"

enum { WHOLE_ROUND_UP_TO = 2000 /* boxes */ };

static bp_status run_lane(race *self, const host *on) {
    bench_result *lane = &self->lanes[self->next];
    double earlier = lane->result.ms;
    lane->result =
        time_method(on, &self->finders[self->next], &lane->config, &self->frame, SHARED_BUDGET);
    /* The first run also paid for its memory, so a fall by half is taken at once. */
    if (lane->measured && lane->result.ms > earlier / 2) {
        double weight = self->frame.count <= WHOLE_ROUND_UP_TO ? 0.05 : 0.3;
        lane->result.ms = earlier + (lane->result.ms - earlier) * weight;
    }
    lane->measured = true;
    make_room_for(&self->axes, lane);
    return lane->result.status < 0 ? lane->result.status : BP_OK;
}

static void judge(race *self) {
    const bench_result *first = NULL;
    self->agree = true;
    self->judged = false;
    for (size_t i = 0; i < self->lane_count; i++) {
        const bench_result *lane = &self->lanes[i];
        if (finished(lane)) {
            self->judged = first != NULL;
            first = first ? first : lane;
            self->agree = self->agree && same_pairs(first->result.found, lane->result.found);
        }
    }
}

static void close_race(void *tool, lab *state) {
    (void)state;
    race *self = tool;
    for (size_t i = 0; i < self->lane_count; i++) {
        instance_free(&self->finders[i]);
    }
    world_free(&self->frame);
    *self = (race){0};
}

/* Runs every method or, in a large scene, the next one. */
static bp_status advance(void *tool, lab *state, unsigned steps) {
    (void)steps;
    race *self = tool;
    const world *boxes = &state->stage.boxes;
    const bp_options *options = &state->panes[state->focus].config.options;
    if (self->frame.revision < state->stage.replaced_at ||
        !same_options(&self->lanes[0].config.options, options)) {
        close_race(self, state);
        for (; exact_method_at(self->lane_count); self->lane_count++) {
            self->lanes[self->lane_count].config =
                (method_config){exact_method_at(self->lane_count), *options};
        }
    }
    if (self->next == 0) {
        world_free(&self->frame);
        if (!world_copy_still(&self->frame, boxes)) {
            return BP_ERROR_MEMORY;
        }
    }
    do {
        bp_status status = run_lane(self, &state->on);
        if (status != BP_OK) {
            return status;
        }
        self->next = self->next + 1 < self->lane_count ? self->next + 1 : 0;
    } while (self->next != 0 && boxes->count <= WHOLE_ROUND_UP_TO);
    if (self->next == 0) {
        judge(self);
    }
    return BP_OK;
}

static unsigned needs(const void *self) {
    (void)self;
    return NEEDS_FRAMES | NEEDS_BUDGET;
}

const tool_row race_tool = {.key = "tab",
                            .label = "Tab",
                            .help = "race the methods",
                            .button = "race",
                            .layer = LAYER_PANEL,
                            .size = sizeof(race),
                            .advance = advance,
                            .close = close_race,
                            .needs = needs};
