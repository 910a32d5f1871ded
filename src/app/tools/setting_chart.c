/* The focused method's checks and time at each value of its setting, on the boxes in view. */
#include "card.h"
#include "chart_panel.h"
#include "charts.h"
#include "commands.h"
#include "panels.h"
#include "screen_size.h"
#include "tool_list.h"

enum { SAMPLING_MS = 4 };

enum { COLUMN_RADIUS = 4, CURVE_WIDTH = 2, MIN_PLOT_HEIGHT = 150, HEIGHT_FOR_TWO_CURVES = 240 };
static const double dot_radius = 3;
static const double best_dot_radius = 5.5;

typedef enum cost_kind { COST_TESTS, COST_TIME } cost_kind;

typedef struct chart_state {
    const method_info *method;
    bench_result values[MAX_SETTING_VALUES];
    size_t count;
    size_t measured; /* how many of the values have their final costs; the next is being measured */
    world boxes;     /* as they were at the start */
    method_instance instance;
} chart_state;

static void reset(chart_state *chart) {
    instance_free(&chart->instance);
    world_free(&chart->boxes);
    *chart = (chart_state){0};
}

static void close_tool(void *state, app *self) {
    (void)self;
    reset(state);
}

static bool is_busy(const void *state) {
    const chart_state *chart = state;
    return !chart->method || chart->measured < chart->count;
}

static bool start_chart(chart_state *chart, const method_config *config, const world *boxes) {
    reset(chart);
    chart->method = config->method;
    const setting_info *setting = config->method->setting;
    chart->count = setting ? setting->count : 0;
    for (size_t i = 0; i < chart->count; i++) {
        chart->values[i].config = *config;
        setting->set(&chart->values[i].config.options, i);
    }
    return world_copy_still(&chart->boxes, boxes);
}

static bp_status update(void *state, const app *self, unsigned steps) {
    (void)steps;
    chart_state *chart = state;
    const document *doc = self->doc;
    const bool is_stale = doc->changes & (CHANGED_METHOD | CHANGED_ALL_BOXES | CHANGED_BY_HAND);
    if (!chart->method || is_stale) {
        if (!start_chart(chart, &focused_pane(self)->config, &doc->drawing.boxes)) {
            return BP_ERROR_MEMORY;
        }
    }
    if (!is_busy(chart)) {
        return BP_OK;
    }
    bench_result *next = &chart->values[chart->measured];
    const double sampling_ms = has_times(self) ? SAMPLING_MS : 0;
    const bp_status status = sample_method(next, &chart->instance, &chart->boxes, sampling_ms);
    const bool needs_another_run = has_times(self) && needs_more_runs(next);
    if (!needs_another_run) {
        chart->measured++;
    }
    return status;
}

static bool has_point(const chart_state *chart, size_t index) {
    return index < chart->measured && finished(&chart->values[index]);
}

static short_string label_of(const chart_state *chart, size_t index) {
    return chart->method->setting->value(&chart->values[index].config.options);
}

static double cost_of(const bench_result *value, cost_kind kind) {
    return kind == COST_TIME ? value->run.ms : total_tests(value);
}

static rect column_of(const chart_state *chart, rect plot, size_t index) {
    const int count = max_int((int)chart->count, 1);
    const int left = plot.w * (int)index / count;
    const int right = plot.w * ((int)index + 1) / count;
    return (rect){plot.x + left, plot.y, right - left, plot.h};
}

static point point_of(const chart_state *chart, rect plot, const log_axis *axis, size_t index) {
    const cost_kind kind = axis->is_time ? COST_TIME : COST_TESTS;
    const double share = axis_share(axis, cost_of(&chart->values[index], kind));
    return (point){centre_of(column_of(chart, plot, index)).x, plot.y + plot.h * (1 - share)};
}

/* Whether a value's point is joined to the curve. The setting's automatic value is drawn as a
 * separate point, and a value that gave up or is not yet measured is not drawn. */
static bool is_on_curve(const chart_state *chart, size_t index) {
    const bool is_automatic = chart->method->setting->last_is_auto && index + 1 == chart->count;
    return !is_automatic && has_point(chart, index);
}

/* The index of the curve's lowest point, or chart->count if it has none or is not complete. */
static size_t best_value(const chart_state *chart, cost_kind kind) {
    size_t best = chart->count;
    if (is_busy(chart)) {
        return best;
    }
    for (size_t i = 0; i < chart->count; i++) {
        if (!is_on_curve(chart, i)) {
            continue;
        }
        if (best == chart->count ||
            cost_of(&chart->values[i], kind) < cost_of(&chart->values[best], kind)) {
            best = i;
        }
    }
    return best;
}

static short_string describe_value(const chart_state *chart, size_t index, cost_kind kind) {
    const double cost = cost_of(&chart->values[index], kind);
    const short_string label = label_of(chart, index);
    if (kind == COST_TIME) {
        return format("%s at %s", format_duration(cost).text, label.text);
    }
    return format("%s at %s", format_number((uint64_t)cost).text, label.text);
}

/* For a screen reader: all the curve's points, once they are measured. */
static message describe_curve(const chart_state *chart, const char *name, cost_kind kind) {
    message words;
    if (is_busy(chart)) {
        set_message(&words, "%s: %s", name, MEASURING_TEXT);
        return words;
    }
    const size_t best = best_value(chart, kind);
    set_message(&words, "%s", name);
    for (size_t i = 0; i < chart->count; i++) {
        const short_string value = has_point(chart, i)
                                       ? describe_value(chart, i, kind)
                                       : format("gave up at %s", label_of(chart, i).text);
        const message before = words;
        set_message(&words, "%s%s %s%s", before.text, i == 0 ? ":" : ";", value.text,
                    i == best ? ", the lowest" : "");
    }
    return words;
}

static int curve_title_height(const theme *look) {
    return look->line_heights[TEXT_FIGURE];
}

static void add_curve(const chart_state *chart, ui *gui, rect area, cost_kind kind) {
    const theme *look = gui->theme;
    const size_t best = best_value(chart, kind);
    rect title = cut_top(&area, curve_title_height(look));
    const char *name = kind == COST_TIME ? "Time" : "Checks and node tests";
    ui_begin_passage(gui);
    ui_text_left(gui, &title, TEXT_BUTTON, look->text, name);
    ui_end_passage(gui, PASSAGE_PARAGRAPH, describe_curve(chart, name, kind).text);
    ui_begin_passage(gui);
    if (is_busy(chart)) {
        ui_text_right(gui, &title, TEXT_BODY, look->dim, MEASURING_TEXT);
    } else if (best < chart->count) {
        const short_string lowest = describe_value(chart, best, kind);
        ui_text_right(gui, &title, TEXT_BODY, look->accent, lowest.text);
        ui_announce(gui, name, format("%s: the lowest is %s.", name, lowest.text).text);
    }

    log_axis axis = {.is_time = kind == COST_TIME};
    for (size_t i = 0; i < chart->count; i++) {
        if (has_point(chart, i)) {
            widen_axis(&axis, cost_of(&chart->values[i], kind));
        }
    }
    const rect plot = add_vertical_axis(gui, area, &axis);
    ui_end_passage(gui, PASSAGE_PARAGRAPH, ""); /* hides the other labels from a screen reader */

    for (size_t i = 0; i < chart->count; i++) {
        if (!has_point(chart, i)) {
            continue;
        }
        const point position = point_of(chart, plot, &axis, i);
        const bool joins_previous = i > 0 && is_on_curve(chart, i - 1) && is_on_curve(chart, i);
        const point from = joins_previous ? point_of(chart, plot, &axis, i - 1) : position;
        ui_line(gui, from, position, CURVE_WIDTH, look->dim);
        ui_dot(gui, position, dot_radius, look->dim);
    }
    if (best < chart->count) {
        ui_dot(gui, point_of(chart, plot, &axis, best), best_dot_radius, look->accent);
    }
}

/* Each value has a column, and a click on it sets that value. The present value's column is marked.
 * Labels are placed from right to left, and a label that would run into its neighbour is left out.
 * The columns are too narrow for a finger, so a touch screen has a slider instead. */
static void add_columns(const chart_state *chart, app *self, rect plot, rect labels) {
    ui *gui = &self->ui;
    const theme *look = gui->theme;
    const size_t chosen = chart->method->setting->index(&focused_pane(self)->config.options);
    int right_limit = labels.x + labels.w + look->padding;
    for (size_t remaining = chart->count; remaining > 0; remaining--) {
        const size_t i = remaining - 1;
        const rect area = column_of(chart, plot, i);
        const short_string name = format("value-%zu", i + 1);
        const short_string label = label_of(chart, i);
        if (i == chosen || ui_is_hovered(gui, name.text)) {
            ui_rect(gui, area, COLUMN_RADIUS, look->raised);
        }
        if (!has_finger_sizes(self)) {
            const short_string tooltip = format("Set it to %s", label.text);
            if (ui_control(gui, area, name.text, tooltip.text)) {
                queue_command(self, choose_setting, (int)i);
            }
            control *added = ui_describe(gui, ROLE_LIST_ITEM, tooltip.text, NULL);
            added->is_on = i == chosen;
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

static void add_chart(const chart_state *chart, app *self) {
    ui *gui = &self->ui;
    const theme *look = gui->theme;
    const bool has_slider = has_finger_sizes(self);
    const int line_height = look->line_heights[TEXT_STRONG];
    const rect title_row = ui_row(gui, line_height);
    const int last_row_height = has_slider ? look->row_height : line_height;
    const int free_height = gui->room.h - line_height - last_row_height;
    rect area = ui_row(gui, max_int(free_height, MIN_PLOT_HEIGHT));
    const rect labels_row = ui_row(gui, line_height);

    const short_string title =
        format("%s at each %s", chart->method->title, chart->method->setting->name);
    ui_label(gui, title_row, ALIGN_LEFT, TEXT_STRONG, look->text, title.text);
    ui_mark_heading(gui);
    const int top = curve_title_height(look);
    const rect columns = {area.x + AXIS_LABEL_WIDTH, area.y + top, area.w - AXIS_LABEL_WIDTH,
                          area.h - top};
    ui_begin_passage(gui);
    add_columns(chart, self, columns, labels_row);
    ui_end_passage(gui, PASSAGE_PARAGRAPH, ""); /* hides the axis labels from a screen reader */
    if (has_times(self) && area.h >= HEIGHT_FOR_TWO_CURVES) {
        const rect lower_half = cut_bottom(&area, area.h / 2);
        add_curve(chart, gui, area, COST_TESTS);
        add_curve(chart, gui, lower_half, COST_TIME);
    } else {
        add_curve(chart, gui, area, has_times(self) ? COST_TIME : COST_TESTS);
    }
    if (has_slider) {
        const setting_info *setting = chart->method->setting;
        add_setting_slider(self, "chart-setting", setting, &focused_pane(self)->config.options,
                           setting->count, choose_setting);
        return;
    }
    const char *note = "Lower is better. Choose a value to set it.";
    ui_label(gui, ui_row(gui, line_height), ALIGN_LEFT, TEXT_SMALL, look->dim, note);
}

static void add_panels(const void *state, app *self, rect *room) {
    const chart_state *chart = state;
    ui *gui = &self->ui;
    const method_info *method = focused_pane(self)->config.method;
    begin_chart_panel(self, room);
    if (!method->setting) {
        const short_string text =
            format("%s has no setting to chart. Choose Grid, Quadtree or Sweep.", method->title);
        ui_paragraph(gui, TEXT_BODY, gui->theme->dim, text.text);
    } else if (method == chart->method) {
        add_chart(chart, self);
    }
    ui_end_panel(gui);
}

const tool setting_chart_tool = {.name = "setting-chart",
                                 .key = "A",
                                 .title = "Chart by setting",
                                 .slot = SLOT_PANEL,
                                 .state_size = sizeof(chart_state),
                                 .runs_searches = true,
                                 .close = close_tool,
                                 .add_panels = add_panels,
                                 .update = update,
                                 .is_busy = is_busy};
