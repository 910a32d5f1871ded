/* Each method's cost against the number of boxes, measured a point at a time. Both axes are
 * logarithmic, so that a slope is an exponent. */
#include "card.h"
#include "chart_panel.h"
#include "charts.h"
#include "commands.h"
#include "panels.h"
#include "round_numbers.h"
#include "screen_size.h"
#include "tool_list.h"

#include <math.h>

enum {
    SAMPLING_MS = 6, /* how long each frame spends timing a point */
    /* A curve ends once a point takes longer than this, as the next point would take at least twice
     * as long. */
    SLOWEST_MS = 45
};

/* A method loses at a point only if it costs more than this many times the cheapest method there.
 * The margin keeps noise from deciding. */
static const double losing_ratio = 1.5;

enum {
    LEGEND_WIDTH = 76,
    COLUMN_RADIUS = 4,
    CURVE_WIDTH = 2,
    BOXES_LABEL_WIDTH = 40,
    MIN_PLOT_LINES = 7
};
static const double dot_radius = 1;
static const double last_dot_radius = 3.5;

/* Each axis runs from 10^first to 10^last. */
static const log_axis boxes_axis = {.first = 0, .last = 6};
static const log_axis time_axis = {.first = -5, .last = 3, .is_time = true};
static const log_axis tests_axis = {.first = 0, .last = 8};

/* Two reference lines show the slopes of n and n². Each starts a little above the bottom of the
 * plot, and spans a tenfold rise in the number of boxes. */
static const double slope_first_boxes = 1e4;
static const double slope_first_height = 0.3;          /* in powers of ten */
static const rect slope_label_area = {4, -10, 24, 16}; /* from the line's end */

/* Point i is for round_number(i) boxes. */
typedef struct curve {
    const method_info *method;
    /* The time in ms or, if the chart is not timed, the number of checks plus node tests. */
    double cost[ROUND_NUMBERS];
    size_t points;
    bool has_ended; /* its next point would stall the window */
} curve;

typedef struct chart_state {
    curve curves[MAX_METHODS];
    size_t curve_count;
    bool is_done;
    bool is_timed;       /* whether the costs are times */
    float box_size;      /* of the scene that is measured */
    size_t column, turn; /* the point that is being measured, and the index of its curve */
    bench_result result;
    /* The scene with the current column's number of boxes, or an even sample of the file. */
    world boxes;
    method_instance instance;
} chart_state;

/* ---- Measuring ---- */

/* JavaScript's times cannot be compared with C's, so if both run, checks are plotted. */
static bool plots_times(const app *self) {
    return has_times(self) && !includes_javascript();
}

/* Takes `count` evenly spaced boxes from the file, or from its largest group if it has groups. */
static bool sample_file(const world *file, size_t count, world *sample) {
    const size_t group = file->groups ? file->groups->largest : 0;
    if (!copy_group(sample, file, group)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        const size_t source = (size_t)((uint64_t)i * sample->count / count);
        const box_record box = get_box(sample, source);
        set_box(sample, i, &box);
    }
    sample->count = count;
    return true;
}

static void reset(chart_state *chart) {
    instance_free(&chart->instance);
    world_free(&chart->boxes);
    *chart = (chart_state){0};
}

static void close_tool(void *state, app *self) {
    (void)self;
    reset(state);
}

static void start_chart(chart_state *chart) {
    reset(chart);
    for (size_t i = 0; exact_method_at(i); i++) {
        chart->curves[i].method = exact_method_at(i);
        chart->curve_count++;
    }
}

/* Goes on to the next curve that has not ended, which may be in the next column. */
static void next_turn(chart_state *chart) {
    while (chart->column < ROUND_NUMBERS) {
        chart->turn++;
        if (chart->turn == chart->curve_count) {
            chart->turn = 0;
            chart->column++;
            world_free(&chart->boxes);
        }
        if (!chart->curves[chart->turn].has_ended) {
            return;
        }
    }
}

static void finish_point(chart_state *chart) {
    curve *line = &chart->curves[chart->turn];
    if (finished(&chart->result)) {
        const double ms = chart->result.run.ms;
        line->cost[line->points] = chart->is_timed ? ms : total_tests(&chart->result);
        line->points++;
        line->has_ended = chart->is_timed && ms > SLOWEST_MS;
    } else {
        line->has_ended = true;
    }
    chart->result = (bench_result){0};
    instance_free(&chart->instance);
    next_turn(chart);
}

static bool has_measured_all(const chart_state *chart, const drawing *shown) {
    if (chart->column == ROUND_NUMBERS) {
        return true;
    }
    return shown->file && round_number(chart->column) > largest_group_size(&shown->file->all);
}

static bool make_boxes(world *boxes, const drawing *shown, size_t count) {
    if (shown->file) {
        return sample_file(&shown->file->all, count, boxes);
    }
    scene_options scene = shown->scene;
    scene.boxes = count;
    return scene_make(&scene, boxes);
}

/* Does a frame's worth of measuring. */
static bp_status update(void *state, const app *self, unsigned steps) {
    (void)steps;
    chart_state *chart = state;
    const document *doc = self->doc;
    const bool has_other_unit = chart->is_timed != plots_times(self);
    const bool has_other_input = doc->changes & (CHANGED_SOURCE | CHANGED_OPTIONS);
    const bool has_other_size = chart->box_size != doc->drawing.scene.box_size;
    const bool is_stale = has_other_unit || has_other_input || has_other_size;
    if (chart->curve_count == 0 || is_stale) {
        start_chart(chart);
        chart->is_timed = plots_times(self);
        chart->box_size = doc->drawing.scene.box_size;
    }
    chart->is_done = has_measured_all(chart, &doc->drawing);
    if (chart->is_done) {
        return BP_OK;
    }
    if (!chart->boxes.boxes) {
        const bool has_boxes =
            make_boxes(&chart->boxes, &doc->drawing, round_number(chart->column));
        return has_boxes ? BP_OK : BP_ERROR_MEMORY;
    }
    chart->result.config =
        (method_config){chart->curves[chart->turn].method, focused_pane(self)->config.options};
    /* The first run also allocates the method's memory, so it gets a frame to itself. */
    const double sampling_ms = chart->result.runs == 0 ? 0 : SAMPLING_MS;
    const bp_status status =
        sample_method(&chart->result, &chart->instance, &chart->boxes, sampling_ms);
    const bool needs_another_run = chart->is_timed && needs_more_runs(&chart->result);
    if (!needs_another_run) {
        finish_point(chart);
    }
    return status;
}

static bool is_busy(const void *state) {
    const chart_state *chart = state;
    return !chart->is_done;
}

static double lowest_cost(const chart_state *chart, size_t column) {
    double lowest = INFINITY;
    for (size_t i = 0; i < chart->curve_count; i++) {
        if (column < chart->curves[i].points) {
            lowest = fmin(lowest, chart->curves[i].cost[column]);
        }
    }
    return lowest;
}

/* The first column from which some other curve always beats this one, or ROUND_NUMBERS. */
static size_t loses_from(const chart_state *chart, const curve *loser) {
    size_t from = 0;
    for (size_t column = 0; column < loser->points; column++) {
        const bool loses = lowest_cost(chart, column) * losing_ratio < loser->cost[column];
        if (!loses) {
            from = column + 1;
        }
    }
    const size_t points_lost = loser->points - from;
    return points_lost > 1 ? from : ROUND_NUMBERS; /* one point proves nothing */
}

static short_string describe_finding(const chart_state *chart) {
    if (!chart->is_done) {
        return format("Measuring…");
    }
    short_string finding = {""};
    for (size_t i = 0; i < chart->curve_count; i++) {
        const curve *line = &chart->curves[i];
        const size_t from = loses_from(chart, line);
        if (line->method->baseline && from < ROUND_NUMBERS) {
            finding = format("%s loses from %s boxes.", line->method->title,
                             format_number(round_number(from)).text);
        }
    }
    return finding;
}

/* ---- Widgets ---- */

static point place_in_plot(rect plot, const log_axis *cost_axis, double boxes, double cost) {
    return (point){plot.x + plot.w * axis_share(&boxes_axis, boxes),
                   plot.y + plot.h * (1 - axis_share(cost_axis, cost))};
}

/* Each number of boxes has a column, and a click on it gives the scene that many. The column for
 * the present number is marked. A finger cannot hit such narrow columns, so it uses a slider. */
static void add_columns(app *self, rect plot) {
    ui *gui = &self->ui;
    const int width = plot.w / ROUND_NUMBERS + 1; /* rounded up */
    for (size_t i = 0; i < ROUND_NUMBERS; i++) {
        const size_t boxes = round_number(i);
        const short_string name = format("boxes-%zu", boxes);
        const int middle = (int)(plot.x + plot.w * axis_share(&boxes_axis, (double)boxes));
        const rect area = {middle - width / 2, plot.y, width, plot.h};
        const bool is_present = boxes == self->doc->drawing.boxes.count;
        if (is_present || ui_is_hovered(gui, name.text)) {
            ui_rect(gui, area, COLUMN_RADIUS, gui->theme->raised);
        }
        if (has_finger_sizes(self)) {
            continue;
        }
        const short_string tooltip = format("Go to %s boxes", format_number(boxes).text);
        if (ui_control(gui, area, name.text, tooltip.text)) {
            queue_command(self, choose_box_count, (int)i);
        }
        control *added = ui_describe(gui, ROLE_LIST_ITEM, tooltip.text, NULL);
        added->is_on = is_present;
    }
}

/* For a screen reader: the curve's point at each power of ten, and its last point. */
static message describe_curve(const curve *line, bool is_timed) {
    message words;
    set_message(&words, "%s", line->method->title);
    const char *separator = ":";
    size_t power_of_ten = 10;
    for (size_t i = 0; i < line->points; i++) {
        if (round_number(i) == power_of_ten) {
            power_of_ten *= 10;
        } else if (i + 1 < line->points) {
            continue;
        }
        const short_string cost =
            is_timed ? format_duration(line->cost[i]) : format_number((uint64_t)line->cost[i]);
        const message before = words;
        set_message(&words, "%s%s %s at %s boxes", before.text, separator, cost.text,
                    format_number(round_number(i)).text);
        separator = ";";
    }
    return words;
}

/* The methods' names are listed at the right, in the same order as on the bar of methods. */
static void add_curves(const chart_state *chart, ui *gui, rect plot, const log_axis *cost_axis) {
    const theme *look = gui->theme;
    rect name_area = {plot.x + plot.w + look->gap, plot.y, LEGEND_WIDTH,
                      look->line_heights[TEXT_BODY]};
    for (size_t index = 0; index < chart->curve_count; index++) {
        const curve *line = &chart->curves[index];
        const colour paint = look->series[method_index(line->method) % COUNT_OF(look->series)];
        point previous = {0, 0};
        for (size_t i = 0; i < line->points; i++) {
            const point position =
                place_in_plot(plot, cost_axis, (double)round_number(i), line->cost[i]);
            const bool is_last = i + 1 == line->points;
            ui_line(gui, i > 0 ? previous : position, position, CURVE_WIDTH, paint);
            ui_dot(gui, position, is_last ? last_dot_radius : dot_radius, paint);
            previous = position;
        }
        ui_begin_passage(gui);
        ui_label(gui, name_area, ALIGN_LEFT, TEXT_SMALL, paint, line->method->title);
        ui_end_passage(gui, PASSAGE_PARAGRAPH, describe_curve(line, chart->is_timed).text);
        name_area.y += name_area.h;
    }
}

/* Draws a reference line for a cost of n^exponent in the plot's empty corner, to compare the
 * curves' slopes with. */
static void add_slope(ui *gui, rect plot, const log_axis *cost_axis, int exponent,
                      const char *name) {
    const double first_power = cost_axis->first + slope_first_height;
    const point from = place_in_plot(plot, cost_axis, slope_first_boxes, pow(10, first_power));
    const point to =
        place_in_plot(plot, cost_axis, 10 * slope_first_boxes, pow(10, first_power + exponent));
    ui_line(gui, from, to, /*width=*/1, gui->theme->line);
    rect label = slope_label_area;
    label.x += (int)to.x;
    label.y += (int)to.y;
    ui_label(gui, label, ALIGN_LEFT, TEXT_SMALL, gui->theme->dim, name);
}

static void add_boxes_axis(ui *gui, rect plot, rect row) {
    for (int power = 0; power <= boxes_axis.last; power++) {
        const int middle = plot.x + plot.w * power / boxes_axis.last;
        const rect label = {middle - BOXES_LABEL_WIDTH / 2, row.y, BOXES_LABEL_WIDTH, row.h};
        ui_label(gui, label, ALIGN_CENTRE, TEXT_SMALL, gui->theme->dim,
                 axis_label(&boxes_axis, power).text);
    }
    ui_label(gui, row, ALIGN_RIGHT, TEXT_SMALL, gui->theme->dim, "boxes");
}

static void add_plot(const chart_state *chart, app *self, rect area, rect axis_row,
                     const log_axis *cost_axis) {
    ui *gui = &self->ui;
    area.w -= LEGEND_WIDTH;
    ui_begin_passage(gui);
    if (!self->doc->drawing.file) {
        const rect columns = {area.x + AXIS_LABEL_WIDTH, area.y, area.w - AXIS_LABEL_WIDTH, area.h};
        add_columns(self, columns);
    }
    const rect plot = add_vertical_axis(gui, area, cost_axis);
    add_boxes_axis(gui, plot, axis_row);
    add_slope(gui, plot, cost_axis, /*exponent=*/1, "n");
    add_slope(gui, plot, cost_axis, /*exponent=*/2, "n²");
    ui_end_passage(gui, PASSAGE_PARAGRAPH, ""); /* hides the axes' labels from a screen reader */
    add_curves(chart, gui, plot, cost_axis);
}

static void add_panels(const void *state, app *self, rect *room) {
    const chart_state *chart = state;
    ui *gui = &self->ui;
    const theme *look = gui->theme;
    const bool is_file = self->doc->drawing.file != NULL;
    const log_axis *cost_axis = plots_times(self) ? &time_axis : &tests_axis;
    const char *title = "Checks and node tests, as the boxes grow";
    if (cost_axis->is_time) {
        title = "Time, as the boxes grow";
    } else if (is_small_screen(self)) {
        title = "Checks and node tests";
    }
    const bool has_slider = has_finger_sizes(self) && !is_file;
    const char *note =
        "A line ends where one more point would stall the window. Choose a count to go to it.";
    if (is_file) {
        note = "These are even samples of the file.";
    } else if (has_slider) {
        note = "A line ends where more would stall the window.";
    }

    begin_chart_panel(self, room);
    const rect title_row = ui_row(gui, look->line_heights[TEXT_STRONG]);
    ui_label(gui, title_row, ALIGN_LEFT, TEXT_STRONG, look->text, title);
    ui_mark_heading(gui);
    const rect finding_row = ui_row(gui, look->line_heights[TEXT_BODY]);
    const short_string finding = describe_finding(chart);
    ui_label(gui, finding_row, ALIGN_LEFT, TEXT_BODY, look->accent, finding.text);
    if (chart->is_done && finding.text[0]) {
        ui_announce(gui, "finding", finding.text);
    }
    ui_row(gui, look->padding);

    const int axis_height = look->line_heights[TEXT_SMALL] + look->gap;
    const int note_height = ui_paragraph_height(gui, TEXT_SMALL, gui->room.w, note);
    const int least_height = MIN_PLOT_LINES * look->line_heights[TEXT_SMALL];
    const int slider_height = has_slider ? look->row_height : 0;
    const int free_height = gui->room.h - axis_height - slider_height - note_height;
    const rect area = ui_row(gui, max_int(free_height, least_height));
    const rect axis_row = ui_row(gui, axis_height);
    add_plot(chart, self, area, axis_row, cost_axis);
    if (has_slider) {
        add_boxes_slider(self);
    }
    ui_paragraph(gui, TEXT_SMALL, look->dim, note);
    ui_end_panel(gui);
}

const tool scaling_chart_tool = {.name = "chart",
                                 .key = "C",
                                 .title = "Chart by boxes",
                                 .slot = SLOT_PANEL,
                                 .state_size = sizeof(chart_state),
                                 .runs_searches = true,
                                 .close = close_tool,
                                 .add_panels = add_panels,
                                 .update = update,
                                 .is_busy = is_busy};
