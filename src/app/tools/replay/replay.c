/* The replay: a frozen frame, played through the method's own code. The build comes first, and then
 * the search. */
#include "replay_parts.h"
#include "tool_list.h"

#include <math.h>

static bp_status update(void *state, const app *self, unsigned steps) {
    replay *own = state;
    if (!own->log.entries || self->doc->changes) {
        const bp_status status =
            record_replay(&own->log, &focused_pane(self)->instance, &self->doc->drawing.boxes);
        go_to_progress(own, 0);
        if (own->first_step > 0) {
            go_to_step(own, own->first_step);
            own->first_step = 0;
        }
        return status;
    }
    if (!own->paused) {
        const double seconds = steps * ldexp(1, own->speed) / STEPS_PER_SECOND;
        go_to_progress(own, own->progress + seconds / replay_duration(own));
    }
    return BP_OK;
}

static bool is_busy(const void *state) {
    const replay *own = state;
    return !own->paused && !is_over(own);
}

static uint64_t count_checks(const void *state, size_t index) {
    (void)index;
    const replay *own = state;
    return own->log.playhead.checks;
}

static void close_replay(void *state, app *self) {
    (void)self;
    replay *own = state;
    replay_log_free(&own->log);
}

/* ---- In a view. The step after the last is the end ---- */

static void read_view(void *state, app *self, const view *wanted) {
    replay *own = state;
    own->first_step = (size_t)wanted->replay_step;
    own->paused = wanted->replay_step > 0;
    set_replay_speed(self, (int)lround(log2(wanted->replay_speed)));
}

/* One that is playing its first step is left to play. */
static void write_view(const void *state, const document *doc, view *described) {
    (void)doc;
    const replay *own = state;
    described->replay_speed = ldexp(1, own->speed);
    if (own->first_step > 0) {
        described->replay_step = own->first_step;
    } else if (is_over(own)) {
        described->replay_step = own->log.steps + 1;
    } else if (own->paused || own->log.playhead.steps > 1) {
        described->replay_step = own->log.playhead.steps;
    }
}

/* ---- Commands ---- */

void set_replay_speed(app *self, int speed) {
    replay *own = tool_state(self, &replay_tool);
    own->speed = (int)clamp(speed, SLOWEST_SPEED, FASTEST_SPEED);
}

static void change_speed(app *self, int direction) {
    const replay *own = tool_state(self, &replay_tool);
    set_replay_speed(self, own->speed + direction);
}

COMMAND(toggle_pause) {
    replay *own = tool_state(self, &replay_tool);
    own->paused = !own->paused;
}

static void take_step(app *self, int direction) {
    replay *own = tool_state(self, &replay_tool);
    size_t step = own->log.playhead.steps;
    /* The end comes after the last step, so going back from the end shows that step. */
    if (direction > 0) {
        step++;
    } else if (step > 1 && !is_over(own)) {
        step--;
    }
    own->paused = true;
    go_to_step(own, step);
}

COMMAND(start_again) {
    go_to_progress(tool_state(self, &replay_tool), 0);
}

void seek_replay(app *self, int parts) {
    replay *own = tool_state(self, &replay_tool);
    own->paused = true;
    go_to_progress(own, (double)parts / PROGRESS_PARTS);
}

const command replay_commands[] = {
    [REPLAY_BACK] = {.name = "back",
                     .key = "B",
                     .title = "One step back",
                     .run = take_step,
                     .argument = -1,
                     .repeats = true,
                     .works_in_figure = true},
    [REPLAY_PAUSE] = {.name = "pause",
                      .key = "Space",
                      .title = "Pause or play",
                      .run = toggle_pause,
                      .works_in_figure = true},
    [REPLAY_STEP] = {.name = "step",
                     .key = "N",
                     .title = "One step on",
                     .run = take_step,
                     .argument = 1,
                     .repeats = true,
                     .works_in_figure = true},
    [REPLAY_RESTART] = {.name = "restart", .key = "R", .title = "Start again", .run = start_again},
    {.key = "↓", .run = change_speed, .argument = -1, .repeats = true},
    {.key = "↑", .run = change_speed, .argument = 1, .repeats = true},
    {0},
};

const tool replay_tool = {.name = "replay",
                          .key = "T",
                          .title = "Replay",
                          .tooltip = "Watch the method's own code work, step by step.",
                          .section = SECTION_BAR,
                          .slot = SLOT_MODE,
                          .state_size = sizeof(replay),
                          .freezes = true,
                          .hides_bar = true,
                          .commands = replay_commands,
                          .close = close_replay,
                          .read_view = read_view,
                          .write_view = write_view,
                          .add_panels = add_replay_panels,
                          .count_checks = count_checks,
                          .update = update,
                          .is_busy = is_busy,
                          .adjust_viewport = adjust_replay_viewport,
                          .paint_under_boxes = paint_replay_cell,
                          .paint_over_boxes = paint_replay_step};
