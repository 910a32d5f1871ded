/* The replay's bar: its buttons, and the sliders for progress and speed. */
#include "panels.h"
#include "replay_parts.h"

#include <math.h>

enum { SPEED_WIDTH = 170 };

/* A small screen has a button in place of the speed slider. It cycles through these speeds, which
 * are exponents of two: -2 is a quarter of the usual pace. */
static const int button_speeds[] = {-2, -1, 0, 1, 2, 4};

/* For PageUp and PageDown, the progress slider is divided into this many steps. */
enum { PROGRESS_KEY_STEPS = 100 };

/* The tick on the progress slider, where the search begins. */
enum { TICK_WIDTH = 2, TICK_HEIGHT = 10, TICK_RADIUS = 1 };

/* A slider is as high as a line of small text, and has one such line above it and one below. */
static int slider_height(const theme *look) {
    return 3 * look->line_heights[TEXT_SMALL];
}

static short_string describe_step_number(const replay_log *log) {
    return format("step %s of %s%s", format_number(log->playhead.steps).text,
                  is_cut_short(log) ? "the first " : "", format_number(log->steps).text);
}

static short_string describe_progress(const replay_log *log) {
    const short_string checks = format_count(log->playhead.checks, "check", "checks");
    const short_string pairs = format_count(log->playhead.pairs, "pair", "pairs");
    return format("%s · %s · %s", describe_step_number(log).text, checks.text, pairs.text);
}

static void add_progress_slider(const replay_state *replay, app *self, rect area) {
    double progress = replay->progress;
    const short_string value = describe_progress(&replay->log);
    const slider_info shown = {
        .name = "progress", .label = "Progress", .value = value.text, .steps = PROGRESS_KEY_STEPS};
    if (!ui_slider(&self->ui, area, &shown, &progress)) {
        return;
    }
    /* An arrow key moves by one step of the replay, however long the replay is. */
    if (self->ui.slid.steps == 1) {
        self->queued = replay_commands[REPLAY_STEP];
    } else if (self->ui.slid.steps == -1) {
        self->queued = replay_commands[REPLAY_BACK];
    } else {
        queue_command(self, seek_replay, (int)ceil(progress * PROGRESS_PARTS));
    }
}

/* The slider, with a tick where the search begins. The slider may be taller than `track`. */
static void add_track(const replay_state *replay, app *self, rect track) {
    const theme *look = self->ui.theme;
    const int build_width = (int)(track.w * search_begins(replay));
    if (build_width > 0 && build_width < track.w) {
        const rect boundary = {track.x + build_width, track.y, 0, track.h};
        ui_rect(&self->ui, centred(boundary, TICK_WIDTH, TICK_HEIGHT), TICK_RADIUS, look->line);
    }
    add_progress_slider(replay, self, centred(track, track.w, look->row_height));
}

/* The checks and the pairs are left out where they would not fit. */
static void add_counts(const replay_log *log, ui *gui, rect row) {
    short_string words = describe_progress(log);
    if (ui_text_width(gui, TEXT_SMALL, words.text) > row.w) {
        words = describe_step_number(log);
    }
    ui_label(gui, row, ALIGN_LEFT, TEXT_SMALL, gui->theme->dim, words.text);
}

/* "Build" and "Search", each above its part of the track. */
static void add_phases(const replay_state *replay, ui *gui, rect row) {
    const theme *look = gui->theme;
    const bool builds = is_building(&replay->log);
    const int build_width = (int)(row.w * search_begins(replay));
    const bool has_search = build_width < row.w;
    ui_begin_passage(gui);
    if (build_width > 0) {
        const int least = ui_text_width(gui, TEXT_SMALL, "Build") + look->gap;
        const int most = row.w - ui_text_width(gui, TEXT_SMALL, "Search");
        const rect label = cut_left(&row, (int)clamp(build_width, least, most));
        ui_label(gui, label, ALIGN_LEFT, TEXT_SMALL, builds ? look->accent : look->dim, "Build");
    }
    if (has_search) {
        ui_label(gui, row, ALIGN_LEFT, TEXT_SMALL, builds ? look->dim : look->accent, "Search");
    }
    ui_end_passage(gui, PASSAGE_PARAGRAPH, builds ? "Phase: build" : "Phase: search");
}

static void add_progress(const replay_state *replay, app *self, rect area) {
    const int line_height = self->ui.theme->line_heights[TEXT_SMALL];
    add_phases(replay, &self->ui, cut_top(&area, line_height));
    add_track(replay, self, cut_top(&area, line_height));
    add_counts(&replay->log, &self->ui, area);
}

static short_string describe_speed(int doublings) {
    if (doublings < 0) {
        return format("1/%d×", 1 << -doublings);
    }
    return format("%d×", 1 << doublings);
}

static void add_speed(const replay_state *replay, app *self, rect area) {
    ui *gui = &self->ui;
    const theme *look = gui->theme;
    rect inside = centred(area, area.w - 2 * look->padding, slider_height(look));
    rect label = cut_top(&inside, look->line_heights[TEXT_SMALL]);
    const rect track = cut_top(&inside, look->line_heights[TEXT_SMALL]);
    const rect slider = centred(track, track.w, look->row_height);
    ui_begin_passage(gui);
    ui_text_left(gui, &label, TEXT_SMALL, look->dim,
                 format("Speed  %s", ui_key_name(gui, "↓↑")).text);
    ui_text_right(gui, &label, TEXT_SMALL, look->text, describe_speed(replay->speed).text);
    ui_end_passage(gui, PASSAGE_LABEL, ""); /* hides these labels from a screen reader */
    const int range = FASTEST_SPEED - SLOWEST_SPEED;
    double fraction = (double)(replay->speed - SLOWEST_SPEED) / range;
    const short_string value = describe_speed(replay->speed);
    const slider_info shown = {
        .name = "speed", .label = "Speed", .value = value.text, .steps = range};
    if (ui_slider(gui, slider, &shown, &fraction)) {
        queue_command(self, set_replay_speed, SLOWEST_SPEED + (int)lround(fraction * range));
    }
}

static void add_icon_button(app *self, rect *row, replay_button which, icon picture,
                            button_look style) {
    const command *action = &replay_commands[which];
    const bool hides_key = self->is_figure || is_small_screen(self);
    const button shown = {.name = action->name,
                          .key = hides_key ? NULL : action->key,
                          .tooltip = action->title,
                          .before = picture,
                          .look = style};
    const rect area = cut_left(row, ui_button_width(&self->ui, &shown));
    if (ui_button(&self->ui, area, &shown)) {
        self->queued = *action;
    }
}

static void add_step_buttons(const replay_state *replay, app *self, rect *row) {
    add_icon_button(self, row, REPLAY_BACK, ICON_BACK, BUTTON_PLAIN);
    add_icon_button(self, row, REPLAY_PAUSE, is_playing(replay) ? ICON_PAUSE : ICON_PLAY,
                    BUTTON_SOLID);
    add_icon_button(self, row, REPLAY_STEP, ICON_NEXT, BUTTON_PLAIN);
}

void add_replay_buttons_to_figure(const replay_state *replay, app *self, rect *room) {
    const theme *look = self->ui.theme;
    rect row = cut_bottom(room, look->control_height);
    cut_bottom(room, look->gap / 2);
    add_step_buttons(replay, self, &row);
    add_progress_slider(replay, self, centred(row, row.w - 2 * look->gap, row.h));
}

void add_replay_bar(const replay_state *replay, app *self, rect *room) {
    ui *gui = &self->ui;
    const theme *look = gui->theme;
    ui_begin_panel(gui, "replay-bar", *room, ANCHOR_BOTTOM, look->gap * 3 / 2);
    ui_describe(gui, ROLE_PANEL, "Replay controls", NULL);
    const rect row = ui_row(gui, slider_height(look));
    rect buttons = centred(row, row.w, look->control_height);
    add_close_button(self, &buttons, SLOT_MODE);
    add_step_buttons(replay, self, &buttons);
    add_icon_button(self, &buttons, REPLAY_RESTART, ICON_RESTART, BUTTON_PLAIN);

    rect sliders = centred(buttons, buttons.w, row.h);
    add_speed(replay, self, cut_right(&sliders, SPEED_WIDTH));
    add_progress(replay, self, centred(sliders, sliders.w - 2 * look->gap, sliders.h));
    const rect placed = ui_end_panel(gui);
    cut_bottom(room, placed.h + gutter(self));
}

/* ---- On a small screen ---- */

/* The progress area holds the slider's track, with the phase and the counts under it. */
enum { SMALL_PROGRESS_HEIGHT = 46, SMALL_TRACK_HEIGHT = 16, PHASE_WIDTH = 48 };

static int next_button_speed(int speed) {
    for (size_t i = 0; i < COUNT_OF(button_speeds); i++) {
        if (button_speeds[i] > speed) {
            return button_speeds[i];
        }
    }
    return button_speeds[0];
}

static void add_speed_button(const replay_state *replay, app *self, rect *row) {
    const short_string speed = describe_speed(replay->speed);
    const short_string label = format("Speed %s", speed.text);
    const button shown = {
        .name = "speed", .title = speed.text, .label = label.text, .tooltip = "Change the speed"};
    const rect area = cut_right(row, ui_button_width(&self->ui, &shown));
    if (ui_button(&self->ui, area, &shown)) {
        queue_command(self, set_replay_speed, next_button_speed(replay->speed));
    }
}

static void add_structure_button(const replay_state *replay, app *self, rect *row) {
    const char *kind = replay->log.is_tree ? "Tree" : "List";
    const char *other = replay->log.source ? "Code" : "Text";
    const char *title = replay->shows_structure ? other : kind;
    const short_string label = format("Show: %s", title);
    const button shown = {
        .name = "show-structure", .title = title, .label = label.text, .look = BUTTON_RAISED};
    const rect area = cut_left(row, ui_button_width(&self->ui, &shown));
    if (ui_button(&self->ui, area, &shown)) {
        queue_command(self, show_replay_structure, !replay->shows_structure);
    }
}

static void add_small_progress(const replay_state *replay, app *self, rect area) {
    ui *gui = &self->ui;
    const theme *look = gui->theme;
    cut_bottom(&area, look->gap / 2);
    rect counts = cut_bottom(&area, look->line_heights[TEXT_SMALL]);
    add_track(replay, self, cut_bottom(&area, SMALL_TRACK_HEIGHT));
    const char *phase = is_building(&replay->log) ? "Build" : "Search";
    const int step_width = ui_text_width(gui, TEXT_SMALL, describe_step_number(&replay->log).text);
    if (PHASE_WIDTH + step_width <= counts.w) {
        ui_label(gui, cut_left(&counts, PHASE_WIDTH), ALIGN_LEFT, TEXT_SMALL, look->accent, phase);
    }
    add_counts(&replay->log, gui, counts);
}

int small_replay_bar_height(const theme *look) {
    return SMALL_PROGRESS_HEIGHT + look->control_height + 2 * look->gap;
}

void add_small_replay_bar(const replay_state *replay, app *self, rect *room,
                          bool offers_structure) {
    ui *gui = &self->ui;
    const theme *look = gui->theme;
    const rect area = cut_panel(self, room, SIDE_BOTTOM, small_replay_bar_height(look));
    ui_begin_panel(gui, "replay-bar", area, ANCHOR_FILL, look->gap);
    ui_describe(gui, ROLE_PANEL, "Replay controls", NULL);
    const rect progress = ui_row(gui, SMALL_PROGRESS_HEIGHT);
    add_small_progress(replay, self,
                       centred(progress, progress.w - 2 * look->text_inset, progress.h));

    rect sides = ui_row(gui, look->control_height);
    const int icon_width = ui_button_width(gui, &(button){.before = ICON_PLAY});
    rect middle = centred(sides, 3 * icon_width, sides.h);
    if (offers_structure) {
        add_structure_button(replay, self, &sides);
    }
    const bool has_room_for_restart = middle.x - sides.x >= icon_width;
    if (has_room_for_restart) {
        add_icon_button(self, &sides, REPLAY_RESTART, ICON_RESTART, BUTTON_PLAIN);
    }
    middle.x = max_int(middle.x, sides.x);
    add_step_buttons(replay, self, &middle);
    add_speed_button(replay, self, &sides);
    ui_end_panel(gui);
}
