#include "figure.h"

#include "card_parts.h"
#include "command_list.h"
#include "commands.h"
#include "links.h"
#include "panels.h"

#include <math.h>

/* The count has this width at the least, so that the slider holds still while the count changes. */
enum { COUNT_WIDTH = 112, MIN_SLIDER_WIDTH = 32, MAX_SLIDER_WIDTH = 150, VALUE_WIDTH = 24 };

/* In a narrower figure the buttons have a row of their own, and a picture goes under the boxes. */
enum { WIDE_FIGURE = 640, MIN_WIDTH_FOR_SIDE_PICTURE = 480, PICTURE_PERCENT = 35 };

/* How far down the word "checks" goes, to stand on the number's baseline. */
enum { UNIT_DROP = 4 };

/* A picture beside the boxes is as tall as they are, but no less than this. */
enum { MIN_PICTURE_HEIGHT = 220 };

/* A pane with a caption leaves this much for a sweep's strip of intervals. */
enum { STRIP_HEIGHT = 56 };

/* Of the world, when it is fitted to this width. */
static int height_of_world(const app *self, int width) {
    const bp_box all = self->doc->drawing.boxes.bounds;
    const double aspect =
        ((double)all.max_y - all.min_y) / fmax((double)all.max_x - all.min_x, 1e-30);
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

/* A file with too many boxes for a link is still at hand, and is restarted. */
COMMAND(start_over) {
    if (self->figure_start.size == 0) {
        const command restart = command_named(self, "restart");
        restart.run(self, restart.argument);
        return;
    }
    text_buffer start = self->figure_start;
    self->figure_start = (text_buffer){0};
    restore_link(self, start.text, false);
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

/* A slider acts on the focused pane, so a press on the other pane's must first choose that one. */
static void choose_setting_of(app *self, size_t pane_index, int index) {
    choose_pane(self, (int)pane_index);
    choose_setting(self, index);
}

static void choose_first_setting(app *self, int index) {
    choose_setting_of(self, first_shown_pane(self), index);
}

static void choose_second_setting(app *self, int index) {
    choose_setting_of(self, 1, index);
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
    /* A width that goes up in steps seldom changes, though the digits do. */
    const int stepped_width = (width / (COUNT_WIDTH / 4) + 1) * (COUNT_WIDTH / 4);
    rect area = cut_left(row, min_int(max_int(stepped_width, COUNT_WIDTH), row->w));
    ui_control(gui, area, name_on_card("checks", index).text,
               "A check is one box tested against one box.");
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
    if (!ui_slider(gui, slider, name_on_card("setting", index).text, &fraction)) {
        return;
    }
    const size_t chosen = (size_t)lround(fraction * last);
    const bool is_first = index == first_shown_pane(self);
    if (chosen != now) {
        queue_command(self, is_first ? choose_first_setting : choose_second_setting, (int)chosen);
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
        queue_command(self, run, 0);
    }
}

/* A guide has its own count, and its own way to start over. */
void add_figure_footer(app *self, rect *room) {
    static const button full = {.name = "open-in-full", .title = "Open in full", .after = ICON_OUT};
    static const button again = {.name = "start-over", .title = "Start over"};
    const bool is_wide = room->w >= WIDE_FIGURE;
    rect row = cut_row(self, room);
    add_footer_button(self, &row, &full, open_in_full);
    if (!is_in_guide(self)) {
        add_footer_button(self, &row, &again, start_over);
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
        const int height = height_of_world(self, room->w - width - gutter(self));
        *room = centred(*room, room->w, min_int(max_int(height, MIN_PICTURE_HEIGHT), room->h));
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
    gui->room = centred(cut_panel(self, room, SIDE_BOTTOM, height), width, height);
    ui_paragraph(gui, needed <= height ? TEXT_BODY : TEXT_SMALL, look->text, text);
}
