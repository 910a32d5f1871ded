/* The focused method's checks and time at each value of its setting, on the boxes in view. */
#include "chart_panel.h"
#include "charts.h"
#include "commands.h"
#include "panels.h"
#include "tool_list.h"

enum { ROUNDS = 3, SAMPLING_MS = 4 };

enum { COLUMN_RADIUS = 4, CURVE_WIDTH = 2, MIN_PLOT_ROWS = 6 };
static const double dot_radius = 3;
static const double best_dot_radius = 5.5;

typedef struct chart {
    const method_info *method;
    bench_result values[MAX_SETTING_VALUES];
    size_t count;
    size_t turn; /* one value is measured in each frame, round after round */
    world boxes; /* as they were at the start */
    method_instance instance;
} chart;

static void reset(chart *own) {
    instance_free(&own->instance);
    world_free(&own->boxes);
    *own = (chart){0};
}

static void close_tool(void *state, app *self) {
    (void)self;
    reset(state);
}

static bool is_busy(const void *state) {
    const chart *own = state;
    return !own->method || own->turn < ROUNDS * own->count;
}

static bool start_chart(chart *own, const method_config *config, const world *boxes) {
    reset(own);
    own->method = config->method;
    const setting_info *setting = config->method->setting;
    own->count = setting ? setting->count : 0;
    for (size_t i = 0; i < own->count; i++) {
        own->values[i].config = *config;
        setting->set(&own->values[i].config.options, i);
    }
    return world_copy_still(&own->boxes, boxes);
}

static bp_status update(void *state, const app *self, unsigned steps) {
    (void)steps;
    chart *own = state;
    const document *doc = self->doc;
    if (!own->method || doc->changes & (CHANGED_METHOD | CHANGED_ALL_BOXES | CHANGED_BY_HAND)) {
        if (!start_chart(own, &focused_pane(self)->config, &doc->drawing.boxes)) {
            return BP_ERROR_MEMORY;
        }
    }
    if (!is_busy(own)) {
        return BP_OK;
    }
    bench_result *next = &own->values[own->turn % own->count];
    own->turn++;
    const bool has_given_up = next->runs > 0 && !finished(next);
    if (has_given_up) {
        return BP_OK;
    }
    return sample_method(next, &own->instance, &own->boxes, SAMPLING_MS);
}

static short_string label_of(const chart *own, size_t index) {
    return own->method->setting->value(&own->values[index].config.options);
}

static double cost_of(const bench_result *value, bool is_time) {
    return is_time ? value->run.ms : total_tests(value);
}

static rect column_of(const chart *own, rect plot, size_t index) {
    const int count = max_int((int)own->count, 1);
    const int left = plot.w * (int)index / count;
    const int right = plot.w * ((int)index + 1) / count;
    return (rect){plot.x + left, plot.y, right - left, plot.h};
}

static point point_of(const chart *own, rect plot, const log_axis *axis, size_t index) {
    const double share = axis_share(axis, cost_of(&own->values[index], axis->is_time));
    return (point){centre_of(column_of(own, plot, index)).x, plot.y + plot.h * (1 - share)};
}

/* An automatic value is a point apart from the curve. */
static bool is_on_curve(const chart *own, size_t index) {
    const bool is_automatic = own->method->setting->last_is_auto && index + 1 == own->count;
    return !is_automatic && finished(&own->values[index]);
}

/* The index of the curve's lowest point, or own->count if it has none. */
static size_t best_value(const chart *own, bool is_time) {
    size_t best = own->count;
    for (size_t i = 0; i < own->count; i++) {
        if (!is_on_curve(own, i)) {
            continue;
        }
        if (best == own->count ||
            cost_of(&own->values[i], is_time) < cost_of(&own->values[best], is_time)) {
            best = i;
        }
    }
    return best;
}

static short_string describe_value(const chart *own, size_t index, bool is_time) {
    const double cost = cost_of(&own->values[index], is_time);
    const short_string figure = is_time ? format_duration(cost) : format_number((uint64_t)cost);
    return format("%s at %s", figure.text, label_of(own, index).text);
}

static int curve_title_height(const theme *look) {
    return look->control_height + look->gap;
}

static void add_curve(const chart *own, ui *gui, rect area, bool is_time) {
    const theme *look = gui->theme;
    const size_t best = best_value(own, is_time);
    rect title = cut_top(&area, curve_title_height(look));
    ui_text_left(gui, &title, TEXT_BUTTON, look->text, is_time ? "Time" : "Checks and node tests");
    if (best < own->count) {
        ui_text_right(gui, &title, TEXT_BODY, look->accent,
                      describe_value(own, best, is_time).text);
    }

    log_axis axis = {.is_time = is_time};
    for (size_t i = 0; i < own->count; i++) {
        if (finished(&own->values[i])) {
            widen_axis(&axis, cost_of(&own->values[i], is_time));
        }
    }
    const rect plot = add_vertical_axis(gui, area, &axis);

    for (size_t i = 0; i < own->count; i++) {
        if (!finished(&own->values[i])) {
            continue;
        }
        const point at = point_of(own, plot, &axis, i);
        const bool joins_previous = i > 0 && is_on_curve(own, i - 1) && is_on_curve(own, i);
        const point from = joins_previous ? point_of(own, plot, &axis, i - 1) : at;
        ui_line(gui, from, at, CURVE_WIDTH, look->dim);
        ui_dot(gui, at, dot_radius, look->dim);
    }
    if (best < own->count) {
        ui_dot(gui, point_of(own, plot, &axis, best), best_dot_radius, look->accent);
    }
}

/* A click sets that value, and the one that is set is marked. Labels are placed from right to left,
 * and one that would run into the last is left out. */
static void add_columns(const chart *own, app *self, rect plot, rect labels) {
    ui *gui = &self->ui;
    const theme *look = gui->theme;
    const size_t chosen = own->method->setting->index(&focused_pane(self)->config.options);
    int right_limit = labels.x + labels.w + look->padding;
    for (size_t left = own->count; left > 0; left--) {
        const size_t i = left - 1;
        const rect area = column_of(own, plot, i);
        const short_string name = format("value-%zu", i + 1);
        const short_string label = label_of(own, i);
        if (i == chosen || ui_is_hovered(gui, name.text)) {
            ui_rect(gui, area, COLUMN_RADIUS, look->raised);
        }
        if (ui_control(gui, area, name.text, format("Set it to %s", label.text).text)) {
            queue_command(self, choose_setting, (int)i);
        }
        const rect under_column = {area.x, labels.y, area.w, labels.h};
        const rect text =
            centred(under_column, ui_text_width(gui, TEXT_SMALL, label.text), labels.h);
        if (text.x + text.w + look->gap <= right_limit) {
            ui_label(gui, text, ALIGN_CENTRE, TEXT_SMALL, look->dim, label.text);
            right_limit = text.x - look->padding;
        }
    }
}

static void add_chart(const chart *own, app *self) {
    ui *gui = &self->ui;
    const theme *look = gui->theme;
    const rect title_row = ui_row(gui, look->row_height);
    const int free_height = gui->room.h - 2 * look->row_height; /* above the labels and the note */
    rect area = ui_row(gui, max_int(free_height, MIN_PLOT_ROWS * look->row_height));
    const rect labels_row = ui_row(gui, look->row_height);
    const rect note_row = ui_row(gui, look->row_height);

    const short_string title =
        format("%s at each %s", own->method->title, own->method->setting->name);
    ui_label(gui, title_row, ALIGN_LEFT, TEXT_STRONG, look->text, title.text);
    const int top = curve_title_height(look);
    const rect columns = {area.x + AXIS_LABEL_WIDTH, area.y + top, area.w - AXIS_LABEL_WIDTH,
                          area.h - top};
    add_columns(own, self, columns, labels_row);
    if (has_times(self)) {
        const rect lower_half = cut_bottom(&area, area.h / 2);
        add_curve(own, gui, lower_half, true);
    }
    add_curve(own, gui, area, false);
    const char *note = is_busy(own) ? "Measuring…" : "Lower is better. Click to set that value.";
    ui_label(gui, note_row, ALIGN_LEFT, TEXT_SMALL, look->dim, note);
}

static void add_panels(const void *state, app *self, rect *room) {
    const chart *own = state;
    ui *gui = &self->ui;
    const method_info *method = focused_pane(self)->config.method;
    begin_chart_panel(self, room);
    if (!method->setting) {
        const short_string text =
            format("%s has no setting to chart. Choose Grid, Quadtree or Sweep.", method->title);
        ui_paragraph(gui, TEXT_BODY, gui->theme->dim, text.text);
    } else if (method == own->method) {
        add_chart(own, self);
    }
    ui_end_panel(gui);
}

const tool setting_chart_tool = {.name = "setting-chart",
                                 .key = "A",
                                 .title = "Chart by setting",
                                 .slot = SLOT_PANEL,
                                 .state_size = sizeof(chart),
                                 .runs_searches = true,
                                 .close = close_tool,
                                 .add_panels = add_panels,
                                 .update = update,
                                 .is_busy = is_busy};
