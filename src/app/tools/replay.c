#include "replay.h"

#include <math.h>

enum { SECONDS = 30, SLOWEST = -4, FASTEST = 12 };

/* In steps a second: the least, and a pace at which each sentence can be read. */
static const double least_pace = 0.6;
static const double reading_pace = 1;

static double duration_of(const replay *self) {
    return fmin(SECONDS, fmax((double)self->played.steps, 1) / least_pace);
}

double search_begins(const replay *self) {
    const replay_log *all = &self->played;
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
    const double built = (double)self->played.build_steps;
    phase made = is_search
                     ? (phase){split, 1 - split, built, .steps = (double)self->played.steps - built}
                     : (phase){0, split, 0, .steps = built};
    made.slowness =
        fmin(reading_pace * made.length * duration_of(self) / fmax(made.steps, 1), 0.99);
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
    return (size_t)fmin(in.first + floor(done) + 1, (double)self->played.steps);
}

/* Goes to the middle of a step's time, or past the last to the end. */
static void go_to_step(replay *self, size_t steps) {
    phase in = phase_of(self, steps > self->played.build_steps);
    double done = ((double)steps - 0.5 - in.first) / in.steps;
    bool is_past = steps == 0 || steps > self->played.steps;
    self->progress = is_past ? 1 : in.start + in.length * time_at(&in, done * distance_at(&in, 1));
    play_to(&self->played, steps);
}

static void go_to_progress(replay *self, double progress) {
    self->progress = fmax(0, fmin(progress, 1));
    play_to(&self->played, steps_at(self, self->progress));
}

static bp_status advance(void *tool, lab *state, unsigned steps) {
    replay *self = tool;
    const pane *shown = &state->panes[state->focus];
    const world *boxes = &state->stage.boxes;
    if (!self->played.moments || self->world_revision != boxes->revision ||
        self->pane_revision != shown->revision) {
        self->world_revision = boxes->revision;
        self->pane_revision = shown->revision;
        bp_status status = record_replay(&self->played, &shown->method_instance, boxes);
        go_to_progress(self, 0);
        return status;
    }
    if (!self->paused) {
        go_to_progress(self, self->progress +
                                 ldexp(steps, self->speed) / STEPS_PER_SECOND / duration_of(self));
    }
    return BP_OK;
}

static void change_speed(lab *state, int direction) {
    replay *self = state->tools[TOOL_REPLAY];
    int speed = self->speed + direction;
    self->speed = speed < SLOWEST || speed > FASTEST ? self->speed : speed;
}

static void toggle_pause(lab *state, int unused) {
    (void)unused;
    replay *self = state->tools[TOOL_REPLAY];
    self->paused = !self->paused;
}

static void take_step(lab *state, int direction) {
    replay *self = state->tools[TOOL_REPLAY];
    size_t now = self->played.now.steps;
    self->paused = true;
    go_to_step(self, direction > 0 ? now + 1 : now - (now > 1 && self->progress < 1));
}

static void begin_again(lab *state, int unused) {
    (void)unused;
    go_to_progress(state->tools[TOOL_REPLAY], 0);
}

static const key_row keys[] = {
    {"space", toggle_pause, 0, false, "Space", "pause"},
    {"b", take_step, -1, true, "B", "back"},
    {"n", take_step, 1, true, "N", "next"},
    {"down", change_speed, -1, true, "↓", "slower"},
    {"up", change_speed, 1, true, "↑", "faster"},
    {"r", begin_again, 0, false, "R", "again"},
    {0},
};

static bool take_pointer(void *tool, lab *state, const gesture *made) {
    (void)state;
    replay *self = tool;
    if (made->kind == GESTURE_SLIDE) {
        self->paused = true;
        go_to_progress(self, made->x);
    }
    return made->kind == GESTURE_SLIDE;
}

static void open_replay(void *tool, lab *state) {
    (void)state;
    ((replay *)tool)->paused = false;
}

static void close_replay(void *tool, lab *state) {
    (void)state;
    replay_log_free(&((replay *)tool)->played);
}

static unsigned needs(const void *tool) {
    const replay *self = tool;
    return !self->paused && self->progress < 1 ? NEEDS_FRAMES : 0;
}

const tool_row replay_tool = {.key = "t",
                              .label = "T",
                              .help = "replay it step by step",
                              .button = "replay",
                              .layer = LAYER_MODE,
                              .freezes = true,
                              .size = sizeof(replay),
                              .open = open_replay,
                              .advance = advance,
                              .keys = keys,
                              .pointer = take_pointer,
                              .close = close_replay,
                              .needs = needs};
