#include "replay_player.h"

#include <math.h>

enum { MAX_SECONDS = 30 };

/* In steps a second: the least, and a pace at which each sentence can be read. */
static const double min_pace = 0.6;
static const double reading_pace = 1;

/* The build's share of the time, when there is both a build and a search. */
static const double min_build_share = 0.3;
static const double max_build_share = 0.5;

/* A phase reaches its full speed in about a third of its time. */
static const double speed_up_rate = 3;

/* At 1 a phase's growth would be 0, and time_at divides by that. */
static const double max_first_speed = 0.99;

double replay_duration(const replay *self) {
    const double steps = fmax((double)self->log.steps, 1);
    return fmin(MAX_SECONDS, steps / min_pace);
}

double search_begins(const replay *self) {
    const replay_log *all = &self->log;
    if (all->build_steps == 0) {
        return 0;
    }
    if (all->build_steps == all->steps) {
        return 1;
    }
    const double share = (double)all->build_steps / (double)all->steps;
    return fmax(min_build_share, fmin(share, max_build_share));
}

/* The build, or the search. Each begins at a reading pace, so that it shows how it works, and then
 * speeds up so as to end on time. */
typedef struct phase {
    double start, length; /* in progress */
    double steps_before, steps;
    double first_speed; /* as a share of its full speed */
    double growth;      /* the rate at which its speed grows exponentially at first */
} phase;

static phase phase_of(const replay *self, bool is_search) {
    const double split = search_begins(self);
    const double build_steps = (double)self->log.build_steps;
    phase made = {.length = split, .steps = build_steps};
    if (is_search) {
        made = (phase){.start = split,
                       .length = 1 - split,
                       .steps_before = build_steps,
                       .steps = (double)self->log.steps - build_steps};
    }
    const double readable_steps = reading_pace * made.length * replay_duration(self);
    made.first_speed = fmin(readable_steps / fmax(made.steps, 1), max_first_speed);
    made.growth = -speed_up_rate * log(made.first_speed);
    return made;
}

/* How far a phase has come after a share of its time. The curve starts as an exponential and ends
 * as a straight line. Divide by distance_at(in, 1) to get a share of the phase's steps. */
static double distance_at(const phase *in, double time) {
    return log1p(in->first_speed * expm1(in->growth * time));
}

/* The inverse of distance_at. */
static double time_at(const phase *in, double distance) {
    return log1p(expm1(distance) / in->first_speed) / in->growth;
}

static size_t steps_at(const replay *self, double progress) {
    const double split = search_begins(self);
    const bool is_search = split < 1 && progress >= split;
    const phase in = phase_of(self, is_search);
    const double time = (progress - in.start) / in.length;
    const double steps_done = in.steps * distance_at(&in, time) / distance_at(&in, 1);
    const double step = in.steps_before + floor(steps_done) + 1;
    return (size_t)fmin(step, (double)self->log.steps);
}

static double progress_in_middle_of(const replay *self, size_t step) {
    const bool is_search = step > self->log.build_steps;
    const phase in = phase_of(self, is_search);
    const double share_done = ((double)step - 0.5 - in.steps_before) / in.steps;
    return in.start + in.length * time_at(&in, share_done * distance_at(&in, 1));
}

void go_to_step(replay *self, size_t steps) {
    if (steps == 0 || steps > self->log.steps) {
        self->progress = 1;
    } else {
        self->progress = progress_in_middle_of(self, steps);
    }
    play_to(&self->log, steps);
}

void go_to_progress(replay *self, double progress) {
    self->progress = fmax(0, fmin(progress, 1));
    play_to(&self->log, steps_at(self, self->progress));
}
