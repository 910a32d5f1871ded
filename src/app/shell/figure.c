#include "figure.h"

#include "card_parts.h"
#include "command_list.h"
#include "commands.h"
#include "links.h"
#include "panels.h"

#include <math.h>

/* The width of the count of checks grows in steps, so that the slider beside it holds still while
 * the digits change. */
enum { MIN_COUNT_WIDTH = 112, COUNT_WIDTH_STEP = 28 };

enum { MIN_SLIDER_WIDTH = 32, MAX_SLIDER_WIDTH = 150, VALUE_WIDTH = 24 };

/* In a figure that is narrower than this, the buttons have a row of their own. */
enum { WIDE_FIGURE = 640 };

/* A tool's picture takes PICTURE_PERCENT of the room: beside the boxes, or else under them. */
enum { MIN_WIDTH_FOR_SIDE_PICTURE = 480, PICTURE_PERCENT = 35 };

/* How far down the word "checks" goes, to stand on the number's baseline. */
enum { UNIT_DROP = 4 };

/* A picture beside the boxes is as tall as they are, but no less than this. */
enum { MIN_PICTURE_HEIGHT = 220 };

/* A pane with a caption leaves this much height for the strip where the sweep method draws each
 * box's interval. */
enum { STRIP_HEIGHT = 56 };

/* The height that the world has when it is fitted to this width. */
static int height_of_world(const app *self, int width) {
    const double aspect = height_per_width(&self->doc->drawing);
    return (int)fmin(ceil(width * aspect), self->ui.screen.h);
}

/* ---- Commands ---- */

void remember_figure_start(app *self) {
    message ignored;
    self->figure_start.size = 0;
    if (!make_link(self, LINK_FOR_STORAGE, &self->figure_start, &ignored)) {
        self->figure_start.size = 0;
    }
}

/* Opens the link that remember_figure_start made. A file with too many boxes has no such link, so
 * it is restarted instead. */
COMMAND(start_over) {
    if (self->figure_start.size == 0) {
        const command restart = command_named(self, "restart");
        restart.run(self, restart.argument);
        return;
    }
    /* Opening a link overwrites figure_start, so move the text out first and put it back after. */
    text_buffer start = self->figure_start;
    self->figure_start = (text_buffer){0};
    const bool is_unsaved = false;
    restore_link(self, start.text, is_unsaved);
    free(self->figure_start.text);
    self->figure_start = start;
}

COMMAND(open_in_full) {
    if (self->is_framed) {
        self->requests.open_in_full = true;
    } else {
        self->is_figure = false;
    }
}

/* A slider acts on the focused pane, so the slider's own pane is given the focus first. */
static void choose_setting_of(app *self, size_t pane_index, int index) {
    choose_pane(self, (int)pane_index);
    choose_setting(self, index);
}

static void choose_first_setting(app *self, int index) {
    choose_setting_of(self, first_shown_pane(self), index);
}

static void choose_second_setting(app *self, int index) {
    choose_setting_of(self, /*pane_index=*/1, index);
}

/* ---- The count and the setting ---- */

static void add_count(app *self, size_t index, rect *row) {
    ui *gui = &self->ui;
    const theme *look = gui->theme;
    const tool_instance mode = tool_in(self, SLOT_MODE);
    const pane *shown = &self->doc->panes[index];
    uint64_t checks = shown->run.counts.checks;
    const char *unit = checks == 1 ? "check" : "checks";
    if (mode.tool->count_checks) {
        checks = mode.tool->count_checks(mode.state, index);
        unit = checks == 1 ? "check" : "checks";
    } else if (shown->run.status != BP_OK) {
        unit = "checks, and gave up";
    }
    const short_string number = format_number(checks);
    const int width = ui_text_width(gui, TEXT_TITLE, number.text) +
                      ui_text_width(gui, TEXT_BODY, unit) + 3 * look->gap;
    const int stepped_width = (width / COUNT_WIDTH_STEP + 1) * COUNT_WIDTH_STEP;
    const int wanted_width = max_int(stepped_width, MIN_COUNT_WIDTH);
    rect area = cut_left(row, min_int(wanted_width, row->w));
    ui_control(gui, area, name_on_card("checks", index).text,
               "A check is one box tested against one box.");
    ui_describe(gui, ROLE_TEXT, "Checks", number.text);
    ui_text_left(gui, &area, TEXT_TITLE, look->text, number.text);
    cut_left(&area, look->gap);
    area.y += UNIT_DROP;
    ui_text_left(gui, &area, TEXT_BODY, look->dim, unit);
}

/* The label is left out where the slider would have no room. */
static void add_setting(app *self, size_t index, rect row) {
    ui *gui = &self->ui;
    const theme *look = gui->theme;
    const method_config *config = &self->doc->panes[index].config;
    const setting_info *setting = config->method->setting;
    if (!setting) {
        return;
    }
    const short_string value = setting->value(&config->options);
    const int value_width = max_int(VALUE_WIDTH, ui_text_width(gui, TEXT_BODY, value.text));
    const int label_width = ui_text_width(gui, TEXT_BODY, setting->label);
    if (row.w >= label_width + MIN_SLIDER_WIDTH + value_width + 3 * look->gap) {
        ui_text_left(gui, &row, TEXT_BODY, look->dim, setting->label);
        cut_left(&row, look->gap * 3 / 2);
    }
    const int slider_width = min_int(row.w - value_width - look->gap, MAX_SLIDER_WIDTH);
    const rect slider = cut_left(&row, max_int(slider_width, 0));
    cut_left(&row, look->gap);
    ui_text_left(gui, &row, TEXT_BODY, look->text, value.text);
    const size_t now = setting->index(&config->options);
    const double last = (double)(setting->count - 1);
    double fraction = (double)now / last;
    const short_string name = name_on_card("setting", index);
    const slider_info described = {
        .name = name.text, .label = setting->label, .value = value.text, .steps = (int)last};
    if (!ui_slider(gui, slider, &described, &fraction)) {
        return;
    }
    const size_t chosen = (size_t)lround(fraction * last);
    if (chosen == now) {
        return;
    }
    if (index == first_shown_pane(self)) {
        queue_command(self, choose_first_setting, (int)chosen);
    } else {
        queue_command(self, choose_second_setting, (int)chosen);
    }
}

static rect cut_row(const app *self, rect *room) {
    rect row = cut_bottom(room, self->ui.theme->control_height);
    cut_left(&row, self->ui.theme->gap / 2);
    return row;
}

void add_figure_caption(app *self, size_t index, rect *room) {
    ui *gui = &self->ui;
    const theme *look = gui->theme;
    const int text_height = look->control_height + look->gap + look->line_heights[TEXT_STRONG];
    const int needed = height_of_world(self, room->w) + STRIP_HEIGHT + text_height;
    *room = centred(*room, room->w, min_int(needed, room->h));
    rect row = cut_row(self, room);
    add_count(self, index, &row);
    add_setting(self, index, row);
    cut_bottom(room, look->gap / 2);
    rect title = cut_top(room, look->line_heights[TEXT_STRONG]);
    cut_left(&title, look->gap / 2);
    ui_text_left(gui, &title, TEXT_BUTTON, look->text,
                 self->doc->panes[index].config.method->title);
}

/* ---- The footer ---- */

static void add_footer_button(app *self, rect *row, const button *shown, command_fn *run) {
    const rect area = cut_right(row, ui_button_width(&self->ui, shown));
    if (ui_button(&self->ui, area, shown)) {
        queue_command(self, run, /*argument=*/0);
    }
}

/* With reduced motion a figure opens paused, so it needs a button that starts it. */
static void add_pause_button(app *self, rect *row) {
    const bool can_move = self->doc->drawing.boxes.motions && !is_frozen(self);
    if (!self->prefers_reduced_motion || !can_move) {
        return;
    }
    const bool is_paused = self->doc->paused;
    const button shown = {.name = "pause",
                          .tooltip = is_paused ? "Play" : "Pause",
                          .before = is_paused ? ICON_PLAY : ICON_PAUSE};
    add_footer_button(self, row, &shown, command_named(self, "pause").run);
}

/* In a guide the footer has only "Open in full", because a guide shows its own count of checks and
 * has its own way to start over. */
void add_figure_footer(app *self, rect *room) {
    static const button full = {.name = "open-in-full", .title = "Open in full", .after = ICON_OUT};
    static const button again = {.name = "start-over", .title = "Start over"};
    const bool is_wide = room->w >= WIDE_FIGURE;
    rect row = cut_row(self, room);
    add_footer_button(self, &row, &full, open_in_full);
    if (!is_in_guide(self)) {
        add_footer_button(self, &row, &again, start_over);
        add_pause_button(self, &row);
    }
    if (!is_in_guide(self) && shown_panes(self) == 1) {
        if (!is_wide) {
            row = cut_row(self, room);
        }
        add_count(self, first_shown_pane(self), &row);
        add_setting(self, first_shown_pane(self), row);
    }
    cut_bottom(room, self->ui.theme->gap);
}

/* ---- For tools ---- */

rect cut_figure_picture(const app *self, rect *room) {
    if (room->w >= MIN_WIDTH_FOR_SIDE_PICTURE) {
        const int width = room->w * PICTURE_PERCENT / 100;
        const int boxes_height = height_of_world(self, room->w - width - gutter(self));
        const int height = max_int(boxes_height, MIN_PICTURE_HEIGHT);
        *room = centred(*room, room->w, min_int(height, room->h));
        return cut_panel(self, room, SIDE_RIGHT, width);
    }
    return cut_panel(self, room, SIDE_BOTTOM, room->h * PICTURE_PERCENT / 100);
}

void add_figure_text(app *self, rect *room, int lines, const char *text) {
    ui *gui = &self->ui;
    const theme *look = gui->theme;
    const int width = room->w - look->gap;
    const int needed = ui_paragraph_height(gui, TEXT_BODY, width, text);
    const int height = lines * look->line_heights[TEXT_BODY];
    const rect area = cut_panel(self, room, SIDE_BOTTOM, height);
    gui->room = centred(area, width, height);
    ui_paragraph(gui, needed <= height ? TEXT_BODY : TEXT_SMALL, look->text, text);
}
