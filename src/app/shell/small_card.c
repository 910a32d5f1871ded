/* The card of a small screen. The bar names the method, so the card has no title. The controls come
 * first, and the row of times and the legend follow where there is room. Without that row, the
 * detection time follows the comparison with brute force. */
#include "card_parts.h"
#include "introduction.h"

/* The rows of the boxes' controls: Boxes, Size and Scene. */
enum { BOXES_ROWS = 3 };

/* A wide card that is shorter than this has two columns. */
enum { ONE_COLUMN_HEIGHT = 280 };

static bool has_two_columns(const ui *gui) {
    return gui->room.w >= gui->theme->dialog_width && gui->room.h < ONE_COLUMN_HEIGHT;
}

static bool has_room_for(const ui *gui, int bottom, int height) {
    return gui->room.y + height <= bottom;
}

/* The checks, with the pairs at the right if both fit. */
static void add_counts(app *self, size_t index) {
    ui *gui = &self->ui;
    const theme *look = gui->theme;
    const pane *shown = &self->doc->panes[index];
    const short_string checks = format_number(shown->run.counts.checks);
    const short_string pairs = describe_pairs(shown);
    const int checks_width = ui_text_width(gui, TEXT_FIGURE, checks.text) + 2 * look->gap +
                             ui_text_width(gui, TEXT_BODY, "checks");
    const int pairs_width = ui_text_width(gui, TEXT_BODY, pairs.text);
    const rect whole = gui->room;
    if (checks_width + pairs_width > whole.w) {
        add_checks_figure(self, index);
        add_pairs_figure(self, index, ui_row(gui, look->line_heights[TEXT_STRONG]));
        return;
    }
    rect corner = cut_right(&gui->room, pairs_width);
    add_checks_figure(self, index);
    gui->room.w = whole.w;
    corner.h = gui->room.y - whole.y;
    cut_top(&corner, 2 * DROP_BESIDE_FIGURE); /* onto the baseline of the word "checks" */
    add_pairs_figure(self, index, corner);
}

static int times_height(const theme *look) {
    return look->gap / 2 + look->line_heights[TEXT_SMALL] + look->line_heights[TEXT_BUTTON];
}

static void add_legend_if_it_fits(app *self, int bottom) {
    const theme *look = self->ui.theme;
    const int legend_height = 2 * look->gap + look->line_heights[TEXT_SMALL];
    if (has_room_for(&self->ui, bottom, legend_height)) {
        add_legend(self);
    }
}

static void add_notes_and_line(app *self, size_t index) {
    const int before = self->ui.room.y;
    add_notes(self, index);
    if (self->ui.room.y > before) {
        ui_separator(&self->ui);
    }
}

static void fill_one_column(app *self, size_t index, int bottom) {
    ui *gui = &self->ui;
    const theme *look = gui->theme;
    const pane *shown = &self->doc->panes[index];
    int rows = BOXES_ROWS;
    if (shown->config.method->setting) {
        rows++;
    }
    const int controls_height = rows * look->row_height;
    add_counts(self, index);
    const int spare_height =
        bottom - gui->room.y - look->line_heights[TEXT_STRONG] - controls_height;
    /* The meter and a gap take up the room that is too low for the Size slider. */
    int unused_height = 0;
    if (spare_height < 0 && is_inviting(self)) {
        unused_height = max_int(spare_height + look->row_height, 0);
    }
    if (unused_height >= share_meter_height(look)) {
        add_share_meter(self, shown);
        unused_height -= share_meter_height(look);
    }
    const rect rest_of_row = add_comparison(self, shown);
    if (spare_height >= times_height(look) + look->gap) {
        add_times(self, shown);
        ui_row(gui, look->gap);
    } else {
        add_detection_time(self, shown, rest_of_row);
        ui_row(gui, unused_height / 2);
    }
    add_notes_and_line(self, index);
    /* While the invitation is on show, the Size slider is left out if it does not fit. */
    const bool with_size = has_room_for(gui, bottom, controls_height) || !is_inviting(self);
    add_pane_setting(self, index);
    add_boxes_controls(self, with_size);
    add_legend_if_it_fits(self, bottom);
}

/* Starts two columns, and makes the left one the room. Returns the right one. */
static rect begin_columns(ui *gui) {
    const rect right = cut_right(&gui->room, gui->room.w / 2);
    cut_right(&gui->room, 2 * gui->theme->padding);
    return right;
}

/* Makes the right column the room. Returns where the left one has ended. */
static int next_column(ui *gui, rect right) {
    const int end = gui->room.y;
    gui->room = right;
    return end;
}

static void fill_two_columns(app *self, size_t index, int bottom) {
    ui *gui = &self->ui;
    const pane *shown = &self->doc->panes[index];
    const rect right = begin_columns(gui);
    add_counts(self, index);
    const rect rest_of_row = add_comparison(self, shown);
    add_notes(self, index);
    if (has_room_for(gui, bottom, times_height(gui->theme))) {
        add_times(self, shown);
    } else {
        add_detection_time(self, shown, rest_of_row);
    }
    add_legend_if_it_fits(self, bottom);
    const int left_end = next_column(gui, right);
    add_pane_setting(self, index);
    const bool with_size = true;
    add_boxes_controls(self, with_size);
    gui->room.y = max_int(gui->room.y, left_end);
}

/* With two panes their captions have the counts, so the card has only controls and notes. */
static void fill_for_two_panes(app *self, size_t index, bool is_wide) {
    ui *gui = &self->ui;
    rect right = {0};
    int left_end = 0;
    if (is_wide) {
        right = begin_columns(gui);
    }
    /* This card is short, so the note on a chosen box comes first. */
    if (tool_in(self, SLOT_INSPECTOR).state) {
        add_notes_and_line(self, index);
        add_pane_setting(self, index);
    } else {
        add_pane_setting(self, index);
        add_notes(self, index);
    }
    if (is_wide) {
        left_end = next_column(gui, right);
    }
    const bool with_size = true;
    add_boxes_controls(self, with_size);
    ui_paragraph(gui, TEXT_SMALL, gui->theme->dim,
                 "Choose a pane, and the bar changes its method.");
    gui->room.y = max_int(gui->room.y, left_end);
}

void add_small_card(app *self, rect area) {
    ui *gui = &self->ui;
    const theme *look = gui->theme;
    const size_t index = self->doc->focus;
    ui_begin_panel(gui, name_on_card("card", index).text, area, ANCHOR_FILL, look->gap);
    ui_describe(gui, ROLE_PANEL, "Figures and settings", /*value=*/NULL);
    gui->room = centred(gui->room, gui->room.w - 2 * look->gap, gui->room.h);
    const int bottom = gui->room.y + gui->room.h;
    const bool is_wide = has_two_columns(gui);
    if (shown_panes(self) > 1) {
        fill_for_two_panes(self, index, is_wide);
    } else if (is_wide) {
        fill_two_columns(self, index, bottom);
    } else {
        fill_one_column(self, index, bottom);
    }
    ui_end_panel(gui);
}

void add_card_under_toolbar(app *self) {
    ui *gui = &self->ui;
    const size_t index = self->doc->focus;
    rect right = {0};
    int left_end = 0;
    const bool is_wide = has_two_columns(gui);
    if (is_wide) {
        right = begin_columns(gui);
    }
    add_notes(self, index);
    ui_separator(gui);
    if (shown_panes(self) == 1) {
        add_counts(self, index);
    }
    add_pane_setting(self, index);
    if (is_wide) {
        left_end = next_column(gui, right);
        ui_separator(gui);
    }
    const bool with_size = true;
    add_boxes_controls(self, with_size);
    gui->room.y = max_int(gui->room.y, left_end);
}
