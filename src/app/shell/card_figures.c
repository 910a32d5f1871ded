/* The top of a card: the method's name, its pairs and checks, and its times. */
#include "card_parts.h"
#include "menus.h"

#include <math.h>

enum { METER_HEIGHT = 6 };

short_string describe_pairs(const pane *shown) {
    if (shown->run.status != BP_OK) {
        return format("– pairs");
    }
    return format_count(shown->run.counts.pairs, "pair", "pairs");
}

void add_pairs_figure(app *self, size_t index, rect row) {
    ui *gui = &self->ui;
    const pane *shown = &self->doc->panes[index];
    const bool has_finished = shown->run.status == BP_OK;
    ui_control(gui, row, name_on_card("pairs", index).text, "A pair is two boxes that collide.");
    ui_describe(gui, ROLE_TEXT, "Pairs",
                has_finished ? format_number(shown->run.counts.pairs).text : "–");
    ui_text_right(gui, &row, TEXT_BODY, gui->theme->dim, describe_pairs(shown).text);
}

void add_card_title(app *self, size_t index) {
    ui *gui = &self->ui;
    const theme *look = gui->theme;
    const pane *shown = &self->doc->panes[index];
    const bool has_chooser = self->doc->pane_count > 1;
    const int height = has_chooser ? look->row_height : look->line_heights[TEXT_STRONG];
    rect row = ui_row(gui, height);
    if (has_chooser) {
        const short_string name = name_on_card("pane-method", index);
        const button chooser = {.name = name.text,
                                .title = shown->config.method->title,
                                .after = ICON_DOWN,
                                .look = BUTTON_RAISED};
        const rect area = cut_left(&row, ui_button_width(gui, &chooser));
        add_menu_button(self, area, &chooser, MENU_METHOD);
    } else {
        ui_text_left(gui, &row, TEXT_STRONG, look->text, shown->config.method->title);
        ui_mark_heading(gui);
    }
    add_pairs_figure(self, index, row);
}

rect add_large_figure(ui *gui, const char *number, const char *unit) {
    const theme *look = gui->theme;
    const rect area = ui_row(gui, look->line_heights[TEXT_FIGURE] + look->gap / 2);
    const int width =
        ui_text_width(gui, TEXT_FIGURE, number) + look->gap + ui_text_width(gui, TEXT_BODY, unit);
    const bool fits = width <= area.w;
    rect row = area;
    ui_text_left(gui, &row, fits ? TEXT_FIGURE : TEXT_TITLE, look->text, number);
    cut_left(&row, look->gap);
    row.y += fits ? DROP_BESIDE_FIGURE : DROP_BESIDE_TITLE;
    ui_text_left(gui, &row, TEXT_BODY, look->dim, unit);
    return area;
}

void add_checks_figure(app *self, size_t index) {
    const uint64_t checks = self->doc->panes[index].run.counts.checks;
    const char *unit = checks == 1 ? "check" : "checks";
    const rect area = add_large_figure(&self->ui, format_number(checks).text, unit);
    ui_control(&self->ui, area, name_on_card("checks", index).text,
               "A check is one box tested against one box.");
    ui_describe(&self->ui, ROLE_TEXT, "Checks", format_number(checks).text);
}

/* ---- Against brute force ---- */

static void add_meter(ui *gui, double share, colour paint) {
    const rect track = ui_row(gui, METER_HEIGHT);
    rect filled = track;
    filled.w = (int)clamp(track.w * share, METER_HEIGHT, track.w);
    ui_rect(gui, track, METER_HEIGHT / 2.0, gui->theme->raised);
    ui_rect(gui, filled, METER_HEIGHT / 2.0, paint);
}

/* "14× fewer" or, if the two counts are close, "120 fewer". */
static short_string describe_difference(double checks, double brute) {
    const char *direction = checks < brute ? "fewer" : "more";
    const double smaller = fmin(brute, checks);
    const double ratio = fmax(brute, checks) / fmax(smaller, 1);
    if (ratio < 2 || smaller == 0) {
        return format("%s %s", format_number((uint64_t)fabs(brute - checks)).text, direction);
    }
    const double rounds_to_ten = 9.95; /* from here on, "%.1f" would print "10.0" */
    if (ratio < rounds_to_ten) {
        return format("%.1f× %s", ratio, direction);
    }
    return format("%s× %s", format_number((uint64_t)(ratio + 0.5)).text, direction);
}

static double brute_force_checks(const app *self) {
    const double boxes = (double)self->doc->drawing.boxes.count;
    return boxes * (boxes - 1) / 2;
}

rect add_comparison(app *self, const pane *shown) {
    ui *gui = &self->ui;
    const theme *look = gui->theme;
    const double brute = brute_force_checks(self);
    const double checks = (double)shown->run.counts.checks;
    const bool gave_up = shown->run.status != BP_OK;
    rect row = ui_row(gui, look->line_heights[TEXT_STRONG]);
    if (gave_up) {
        const char *cause = shown->instance.error.text[0] ? " after an error" : ": too much work";
        ui_text_left(gui, &row, TEXT_BUTTON, look->bad, "Gave up");
        ui_text_left(gui, &row, TEXT_BODY, look->dim, cause);
    } else if (brute == 0 && checks == 0) {
        ui_text_left(gui, &row, TEXT_BODY, look->dim, "Nothing to check");
    } else if (shown->config.method->baseline) {
        ui_text_left(gui, &row, TEXT_BUTTON, look->accent, "Every box");
        ui_text_left(gui, &row, TEXT_BODY, look->dim, " against every other");
    } else if (checks == brute) {
        ui_text_left(gui, &row, TEXT_BUTTON, look->accent, "As many");
        ui_text_left(gui, &row, TEXT_BODY, look->dim, " as brute force");
    } else {
        const char *rest = " than brute force";
        ui_text_left(gui, &row, TEXT_BUTTON, look->accent, describe_difference(checks, brute).text);
        const bool fits = ui_text_width(gui, TEXT_BODY, rest) <= row.w;
        ui_text_left(gui, &row, fits ? TEXT_BODY : TEXT_SMALL, look->dim, rest);
    }
    return row;
}

int share_meter_height(const theme *look) {
    return METER_HEIGHT + 2 * (look->gap / 2);
}

void add_share_meter(app *self, const pane *shown) {
    ui *gui = &self->ui;
    const theme *look = gui->theme;
    const double checks = (double)shown->run.counts.checks;
    ui_row(gui, look->gap / 2);
    if (shown->run.status != BP_OK) {
        add_meter(gui, /*share=*/1, look->bad);
    } else {
        add_meter(gui, checks / fmax(brute_force_checks(self), 1), look->accent);
    }
    ui_row(gui, look->gap / 2);
}

void add_share_of_brute_force(app *self, const pane *shown) {
    add_share_meter(self, shown);
    add_comparison(self, shown);
}

/* ---- Times ---- */

static void add_small_figure(app *self, rect area, const char *label, const char *value,
                             const char *tooltip) {
    ui *gui = &self->ui;
    const theme *look = gui->theme;
    ui_control(gui, area, label, tooltip);
    ui_describe(gui, ROLE_TEXT, label, value);
    const rect above = cut_top(&area, look->line_heights[TEXT_SMALL]);
    ui_label(gui, above, ALIGN_LEFT, TEXT_SMALL, look->dim, label);
    if (strcmp(value, MEASURING_TEXT) == 0) {
        ui_label(gui, area, ALIGN_LEFT, TEXT_SMALL, look->dim, value);
    } else {
        ui_label(gui, area, ALIGN_LEFT, TEXT_BUTTON, look->text, value);
    }
}

/* Returns `figure`, or a dash if there is no such time, or MEASURING_TEXT until it settles. */
static short_string timed_figure(const app *self, const pane *shown, bool applies,
                                 short_string figure) {
    if (!has_times(self) || !applies) {
        return format("–");
    }
    return shown->times.is_settled ? figure : format(MEASURING_TEXT);
}

void add_detection_time(app *self, const pane *shown, rect row) {
    if (!has_times(self) || shown->run.status != BP_OK) {
        return;
    }
    ui *gui = &self->ui;
    const short_string time =
        timed_figure(self, shown, /*applies=*/true, format_duration(shown->times.shown.detect_ms));
    const bool fits = ui_text_width(gui, TEXT_BODY, format(" · %s", time.text).text) <= row.w;
    const text_style style = fits ? TEXT_BODY : TEXT_SMALL;
    ui_begin_passage(gui);
    ui_text_left(gui, &row, style, gui->theme->dim, " · ");
    ui_text_left(gui, &row, style, gui->theme->dim, time.text);
    ui_end_passage(gui, PASSAGE_LABEL, format("· detection: %s", time.text).text);
}

static short_string format_rate(double period_ms) {
    const double per_second = period_ms > 0 ? 1000 / period_ms : 0;
    const int decimals = per_second < 10 ? 1 : 0;
    return format("%.*f", decimals, per_second);
}

/* Adds a row of small figures: the detection time, the frame time, and the node tests or the FPS.
 * With two panes, the frame time and the FPS are left out. */
void add_times(app *self, const pane *shown) {
    /* Width moved from the "frame" column to the last one, to fit a count of node tests. */
    enum { EXTRA_LAST_WIDTH = 6 };
    ui *gui = &self->ui;
    const theme *look = gui->theme;
    const frame_times *times = &shown->times.shown;
    const bool has_finished = shown->run.status == BP_OK;
    const bool is_only_pane = self->doc->pane_count == 1;
    ui_row(gui, look->gap / 2);
    rect row = ui_row(gui, look->line_heights[TEXT_SMALL] + look->line_heights[TEXT_BUTTON]);
    const int columns = is_only_pane ? 3 : 2;
    const int width = row.w / columns;
    const short_string detection =
        timed_figure(self, shown, has_finished, format_duration(times->detect_ms));
    add_small_figure(self, cut_left(&row, width), "detection", detection.text,
                     "The time to build the structure and find the pairs.");
    if (is_only_pane) {
        const short_string frame =
            timed_figure(self, shown, /*applies=*/true, format_duration(times->work_ms));
        add_small_figure(
            self, cut_left(&row, width - EXTRA_LAST_WIDTH), "frame", frame.text,
            "The time to move, detect and draw. At 60 frames a second there are 16.7 ms.");
    }
    if (shown->run.counts.node_tests > 0) {
        add_small_figure(self, row, "node tests", format_number(shown->run.counts.node_tests).text,
                         "A node test is a box or a node tested against a node of the tree.");
    } else if (is_only_pane) {
        const short_string rate =
            timed_figure(self, shown, are_boxes_moving(self), format_rate(times->period_ms));
        add_small_figure(self, row, "FPS", rate.text,
                         "Frames shown each second, while the boxes move.");
    }
}
