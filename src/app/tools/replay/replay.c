/* The replay freezes the boxes, and shows the method's own code working on them step by step: first
 * building its structure, and then searching it. */
#include "replay_parts.h"
#include "tool_list.h"

#include <math.h>

static bp_status record(replay_state *replay, const app *self) {
    method_instance *instance = &focused_pane(self)->instance;
    const world *boxes = &self->doc->drawing.boxes;
    replay->mistake.error = PAIR_RIGHT;
    const bp_status status = record_replay(&replay->log, instance, boxes);
    go_to_progress(replay, 0);
    if (replay->first_step > 0) {
        go_to_step(replay, replay->first_step);
        replay->first_step = 0;
    }
    const bool may_be_wrong =
        instance->config.method->inexact || instance->config.method->is_plugin;
    if (status != BP_OK || !may_be_wrong || is_cut_short(&replay->log)) {
        return status;
    }
    return find_wrong_pair(&replay->log, boxes, &replay->mistake);
}

static bp_status update(void *state, const app *self, unsigned steps) {
    replay_state *replay = state;
    bp_status status = BP_OK;
    if (!replay->log.entries || self->doc->changes) {
        status = record(replay, self);
    } else if (!replay->paused) {
        const double speed_factor = ldexp(1, replay->speed); /* 2 to the power of speed */
        const double seconds = steps * speed_factor / STEPS_PER_SECOND;
        go_to_progress(replay, replay->progress + seconds / replay_duration(replay));
    }
    update_inspected_box(replay, self->doc);
    return status;
}

static bool is_busy(const void *state) {
    return is_playing(state);
}

static uint64_t count_checks(const void *state, size_t index) {
    (void)index;
    const replay_state *replay = state;
    return replay->log.playhead.checks;
}

static void close_replay(void *state, app *self) {
    (void)self;
    replay_state *replay = state;
    replay_log_free(&replay->log);
}

/* ---- In a view, where the step after the last one stands for the end of the replay ---- */

static void read_view(void *state, app *self, const view *wanted) {
    replay_state *replay = state;
    replay->first_step = (size_t)wanted->replay_step;
    replay->paused = wanted->replay_step > 0 || self->prefers_reduced_motion;
    set_replay_speed(self, (int)lround(log2(wanted->replay_speed)));
}

/* A replay that is playing its first step writes no step, so that its link starts it playing. */
static void write_view(const void *state, const document *doc, view *described) {
    (void)doc;
    const replay_state *replay = state;
    described->replay_speed = ldexp(1, replay->speed);
    if (replay->first_step > 0) {
        described->replay_step = replay->first_step;
    } else if (is_over(replay)) {
        described->replay_step = replay->log.steps + 1; /* stands for the end */
    } else if (replay->paused || replay->log.playhead.steps > 1) {
        described->replay_step = replay->log.playhead.steps;
    }
}

/* ---- Commands ---- */

void set_replay_speed(app *self, int speed) {
    replay_state *replay = tool_state(self, &replay_tool);
    replay->speed = (int)clamp(speed, SLOWEST_SPEED, FASTEST_SPEED);
}

static void change_speed(app *self, int direction) {
    const replay_state *replay = tool_state(self, &replay_tool);
    set_replay_speed(self, replay->speed + direction);
}

COMMAND(toggle_pause) {
    replay_state *replay = tool_state(self, &replay_tool);
    replay->paused = is_playing(replay); /* a replay that is paused or over starts to play */
    if (is_over(replay)) {
        go_to_progress(replay, 0);
    }
}

static void take_step(app *self, int direction) {
    replay_state *replay = tool_state(self, &replay_tool);
    size_t step = replay->log.playhead.steps;
    /* The end comes after the last step, so going back from the end shows that step. */
    if (direction > 0) {
        step++;
    } else if (step > 1 && !is_over(replay)) {
        step--;
    }
    replay->paused = true;
    go_to_step(replay, step);
}

COMMAND(start_again) {
    go_to_progress(tool_state(self, &replay_tool), 0);
}

void seek_replay(app *self, int parts) {
    replay_state *replay = tool_state(self, &replay_tool);
    replay->paused = true;
    go_to_progress(replay, (double)parts / PROGRESS_PARTS);
}

void show_replay_structure(app *self, int is_shown) {
    replay_state *replay = tool_state(self, &replay_tool);
    replay->shows_structure = is_shown;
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
                          .state_size = sizeof(replay_state),
                          .freezes = true,
                          .hides_bar = true,
                          .commands = replay_commands,
                          .on_box_picked = pause_to_inspect,
                          .on_boxes_key = inspect_by_key,
                          .list_boxes_keys = list_replay_keys,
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
