#include "replay_player.h"

#include <math.h>

enum { SECONDS = 30 };

/* In steps a second: the least, and a pace at which each sentence can be read. */
static const double min_pace = 0.6;
static const double reading_pace = 1;

double replay_duration(const replay *self) {
    return fmin(SECONDS, fmax((double)self->log.steps, 1) / min_pace);
}

double search_begins(const replay *self) {
    const replay_log *all = &self->log;
    double share = all->build_steps ? (double)all->build_steps / (double)all->steps : 0;
    return share == 0 || share == 1 ? share : fmax(0.3, fmin(share, 0.5));
}

/* The build, or the search. Each begins at a reading pace, so that it shows how it works, and in
 * its first third gathers the speed to end on time. */
typedef struct phase {
    double start, length; /* in progress */
    double first, steps;
    double slowness, growth; /* its first speed against its last, and how fast that is made up */
} phase;

static phase phase_of(const replay *self, bool is_search) {
    const double split = search_begins(self);
    const double built = (double)self->log.build_steps;
    phase made = is_search
                     ? (phase){split, 1 - split, built, .steps = (double)self->log.steps - built}
                     : (phase){0, split, 0, .steps = built};
    made.slowness =
        fmin(reading_pace * made.length * replay_duration(self) / fmax(made.steps, 1), 0.99);
    made.growth = -3 * log(made.slowness);
    return made;
}

/* How far a phase has come after a share of its time, on a scale of its own; and the reverse. */
static double distance_at(const phase *in, double time) {
    return log1p(in->slowness * expm1(in->growth * time));
}

static double time_at(const phase *in, double distance) {
    return log1p(expm1(distance) / in->slowness) / in->growth;
}

static size_t steps_at(const replay *self, double progress) {
    phase in = phase_of(self, progress >= search_begins(self) && search_begins(self) < 1);
    double done =
        in.steps * distance_at(&in, (progress - in.start) / in.length) / distance_at(&in, 1);
    return (size_t)fmin(in.first + floor(done) + 1, (double)self->log.steps);
}

void go_to_step(replay *self, size_t steps) {
    phase in = phase_of(self, steps > self->log.build_steps);
    double done = ((double)steps - 0.5 - in.first) / in.steps;
    bool is_past = steps == 0 || steps > self->log.steps;
    self->progress = is_past ? 1 : in.start + in.length * time_at(&in, done * distance_at(&in, 1));
    play_to(&self->log, steps);
}

void go_to_progress(replay *self, double progress) {
    self->progress = fmax(0, fmin(progress, 1));
    play_to(&self->log, steps_at(self, self->progress));
}
