#include "replay_player.h"

#include <math.h>

enum { MAX_SECONDS = 30 };

/* Both paces are in steps a second. min_pace is the slowest average pace of a replay, and
 * reading_pace is slow enough to read each step's sentence. */
static const double min_pace = 0.6;
static const double reading_pace = 1;

/* Limits on the build's share of the replay's time, when there is both a build and a search. */
static const double min_build_share = 0.3;
static const double max_build_share = 0.5;

/* A phase reaches its full speed in about a third of its time. */
static const double speed_up_rate = 3;

/* A first speed of 1 would make a phase's growth 0, and time_at divides by the growth. */
static const double max_first_speed = 0.99;

double replay_duration(const replay_state *self) {
    const double steps = fmax((double)self->log.steps, 1);
    return fmin(MAX_SECONDS, steps / min_pace);
}

double search_begins(const replay_state *self) {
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

/* A phase of the replay: the build, or the search. Each begins slowly enough to read, so that the
 * user sees how the method works, and then speeds up so as to end on time. */
typedef struct phase {
    double start, length; /* as shares of the whole replay's duration, like replay_state.progress */
    double steps_before, steps;
    double first_speed; /* as a share of its full speed */
    double growth;      /* the rate at which its speed grows exponentially at first */
} phase;

static phase phase_of(const replay_state *self, bool is_search) {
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

/* How far a phase has come at `time`, which runs from 0 to 1 within the phase. The result is
 *
 *     log(1 + first_speed * (e^(growth * time) - 1))
 *
 * Its slope is the speed, which starts at first_speed times the full speed, grows exponentially,
 * and then levels off. Divide by distance_at(part, 1) to get a share of the phase's steps. */
static double distance_at(const phase *part, double time) {
    return log1p(part->first_speed * expm1(part->growth * time));
}

/* The inverse of distance_at. */
static double time_at(const phase *part, double distance) {
    return log1p(expm1(distance) / part->first_speed) / part->growth;
}

static size_t step_at(const replay_state *self, double progress) {
    const double split = search_begins(self);
    const bool is_search = split < 1 && progress >= split;
    const phase part = phase_of(self, is_search);
    const double time = (progress - part.start) / part.length;
    const double steps_done = part.steps * distance_at(&part, time) / distance_at(&part, 1);
    const double step = part.steps_before + floor(steps_done) + 1; /* steps count from 1 */
    return (size_t)fmin(step, (double)self->log.steps);
}

static double progress_in_middle_of(const replay_state *self, size_t step) {
    const bool is_search = step > self->log.build_steps;
    const phase part = phase_of(self, is_search);
    const double share_done = ((double)step - 0.5 - part.steps_before) / part.steps;
    return part.start + part.length * time_at(&part, share_done * distance_at(&part, 1));
}

void go_to_step(replay_state *self, size_t step) {
    if (step == 0 || step > self->log.steps) {
        self->progress = 1;
    } else {
        self->progress = progress_in_middle_of(self, step);
    }
    play_to(&self->log, step);
}

void go_to_progress(replay_state *self, double progress) {
    self->progress = fmax(0, fmin(progress, 1));
    play_to(&self->log, step_at(self, self->progress));
}
