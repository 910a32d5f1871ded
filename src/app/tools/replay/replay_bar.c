/* The replay's bar: its buttons, and the sliders for progress and speed. */
#include "panels.h"
#include "replay_parts.h"

#include <math.h>

/* The speed slider is narrow, or left out, if there is too little room. */
enum {
    SPEED_WIDTH = 170,
    ROOM_FOR_SPEED = 510, /* the sliders' row must be wider than this for SPEED_WIDTH */
    NARROW_SPEED_WIDTH = 127,
    ROOM_FOR_NARROW_SPEED = 113 /* the buttons must leave more than this for the narrow one */
};

/* The tick on the progress slider, where the search begins. */
enum { TICK_WIDTH = 2, TICK_HEIGHT = 10, TICK_RADIUS = 1 };

/* A slider is as high as a line of small text, and has one such line above it and one below. */
static int slider_height(const theme *look) {
    return 3 * look->line_heights[TEXT_SMALL];
}

static short_string describe_progress(const replay_log *log) {
    const short_string checks = format_count(log->playhead.checks, "check", "checks");
    const short_string pairs = format_count(log->playhead.pairs, "pair", "pairs");
    return format("step %s of %s%s · %s · %s", format_number(log->playhead.steps).text,
                  is_cut_short(log) ? "the first " : "", format_number(log->steps).text,
                  checks.text, pairs.text);
}

static void add_progress_slider(const replay *own, app *self, rect area) {
    double progress = own->progress;
    if (ui_slider(&self->ui, area, "progress", &progress)) {
        queue_command(self, seek_replay, (int)ceil(progress * PROGRESS_PARTS));
    }
}

static void add_progress(const replay *own, app *self, rect area) {
    ui *gui = &self->ui;
    const theme *look = gui->theme;
    const replay_log *log = &own->log;
    rect phases = cut_top(&area, look->line_heights[TEXT_SMALL]);
    const rect counts = cut_bottom(&area, look->line_heights[TEXT_SMALL]);
    const int build_width = (int)(area.w * search_begins(own));
    const bool has_build = build_width > 0;
    const bool has_search = build_width < area.w;
    if (has_build) {
        const rect label = cut_left(&phases, build_width);
        ui_label(gui, label, ALIGN_LEFT, TEXT_SMALL, is_building(log) ? look->accent : look->dim,
                 "Build");
    }
    if (has_search) {
        ui_label(gui, phases, ALIGN_LEFT, TEXT_SMALL, is_building(log) ? look->dim : look->accent,
                 "Search");
    }
    if (has_build && has_search) {
        const rect boundary = {phases.x, area.y, 0, area.h};
        ui_rect(gui, centred(boundary, TICK_WIDTH, TICK_HEIGHT), TICK_RADIUS, look->line);
    }
    add_progress_slider(own, self, area);
    ui_label(gui, counts, ALIGN_LEFT, TEXT_SMALL, look->dim, describe_progress(log).text);
}

static short_string describe_speed(int doublings) {
    if (doublings < 0) {
        return format("1/%d×", 1 << -doublings);
    }
    return format("%d×", 1 << doublings);
}

static void add_speed(const replay *own, app *self, rect area) {
    ui *gui = &self->ui;
    const theme *look = gui->theme;
    rect inside = centred(area, area.w - 2 * look->padding, slider_height(look));
    rect label = cut_top(&inside, look->line_heights[TEXT_SMALL]);
    const rect slider = cut_top(&inside, look->line_heights[TEXT_SMALL]);
    ui_text_left(gui, &label, TEXT_SMALL, look->dim, "Speed  ↓↑");
    ui_text_right(gui, &label, TEXT_SMALL, look->text, describe_speed(own->speed).text);
    const int range = FASTEST_SPEED - SLOWEST_SPEED;
    double fraction = (double)(own->speed - SLOWEST_SPEED) / range;
    if (ui_slider(gui, slider, "speed", &fraction)) {
        queue_command(self, set_replay_speed, SLOWEST_SPEED + (int)lround(fraction * range));
    }
}

static void add_icon_button(app *self, rect *row, replay_button which, icon picture,
                            button_look style) {
    const command *action = &replay_commands[which];
    const button shown = {.name = action->name,
                          .key = self->is_figure ? NULL : action->key,
                          .tooltip = action->title,
                          .before = picture,
                          .look = style};
    const rect area = cut_left(row, ui_button_width(&self->ui, &shown));
    if (ui_button(&self->ui, area, &shown)) {
        self->queued = *action;
    }
}

static void add_step_buttons(const replay *own, app *self, rect *row) {
    add_icon_button(self, row, REPLAY_BACK, ICON_BACK, BUTTON_PLAIN);
    add_icon_button(self, row, REPLAY_PAUSE, own->paused ? ICON_PLAY : ICON_PAUSE, BUTTON_SOLID);
    add_icon_button(self, row, REPLAY_STEP, ICON_NEXT, BUTTON_PLAIN);
}

void add_replay_buttons_to_figure(const replay *own, app *self, rect *room) {
    const theme *look = self->ui.theme;
    rect row = cut_bottom(room, look->control_height);
    cut_bottom(room, look->gap / 2);
    add_step_buttons(own, self, &row);
    add_progress_slider(own, self, centred(row, row.w - 2 * look->gap, row.h));
}

void add_replay_bar(const replay *own, app *self, rect *room) {
    ui *gui = &self->ui;
    const theme *look = gui->theme;
    const bool has_two_rows = room->w < WIDE_REPLAY;
    ui_begin_panel(gui, "replay-bar", *room, ANCHOR_BOTTOM, look->gap * 3 / 2);
    rect sliders = ui_row(gui, slider_height(look));
    rect buttons = centred(sliders, sliders.w, look->control_height);
    if (has_two_rows) {
        buttons = ui_row(gui, look->control_height);
    }

    add_close_button(self, &buttons, SLOT_MODE);
    add_step_buttons(own, self, &buttons);
    add_icon_button(self, &buttons, REPLAY_RESTART, ICON_RESTART, BUTTON_PLAIN);
    if (!has_two_rows) {
        sliders = centred(buttons, buttons.w, slider_height(look));
    }

    if (sliders.w > ROOM_FOR_SPEED) {
        const rect area = cut_right(&sliders, SPEED_WIDTH);
        add_speed(own, self, area);
    } else if (buttons.w > ROOM_FOR_NARROW_SPEED) {
        rect *row = has_two_rows ? &buttons : &sliders;
        const rect area = cut_right(row, NARROW_SPEED_WIDTH);
        add_speed(own, self, area);
    }
    add_progress(own, self, centred(sliders, sliders.w - 2 * look->gap, sliders.h));
    const rect placed = ui_end_panel(gui);
    cut_bottom(room, placed.h + gutter(self));
}
