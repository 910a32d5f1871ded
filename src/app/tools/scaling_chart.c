/* Each method's cost against the number of boxes, measured a point at a time. Both axes are
 * logarithmic, so that a slope is an exponent. */
#include "chart_panel.h"
#include "charts.h"
#include "commands.h"
#include "panels.h"
#include "round_numbers.h"
#include "tool_list.h"

#include <math.h>

enum {
    SAMPLING_MS = 6, /* a point's share of a frame */
    SLOWEST_MS = 45  /* a curve ends here, as its next point would take at least twice as long */
};

/* A curve loses where it costs this many times the best, so that noise does not decide. */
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

/* The ends of each axis are powers of ten. */
static const log_axis boxes_axis = {.first = 0, .last = 6};
static const log_axis time_axis = {.first = -5, .last = 3, .is_time = true};
static const log_axis tests_axis = {.first = 0, .last = 8};

/* The lines for n and n² span a tenfold rise in boxes, from a little above the bottom. */
static const double slope_first_boxes = 1e4;
static const double slope_first_height = 0.3;          /* in powers of ten */
static const rect slope_label_area = {4, -10, 24, 16}; /* from the line's end */

/* Point i is for round_number(i) boxes. */
typedef struct curve {
    const method_info *method;
    double cost[ROUND_NUMBERS]; /* ms or, with no timings, checks and node tests */
    size_t points;
    bool has_ended; /* its next point would stall the window */
} curve;

typedef struct chart {
    curve curves[MAX_METHODS];
    size_t curve_count;
    bool is_done;
    bool is_timed;       /* whether the costs are times */
    size_t column, turn; /* the point that is being measured, and whose it is */
    bench_result result;
    world boxes; /* the scene at that size, or an even sample of the file */
    method_instance instance;
} chart;

/* ---- Measuring ---- */

/* JavaScript's times say nothing beside C's, so then it plots checks. */
static bool plots_times(const app *self) {
    return has_times(self) && !includes_javascript();
}

/* Of a file with groups, the largest is sampled. */
static bool sample_file(const world *file, size_t count, world *sample) {
    if (!copy_group(sample, file, file->groups ? file->groups->largest : 0)) {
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

static void reset(chart *own) {
    instance_free(&own->instance);
    world_free(&own->boxes);
    *own = (chart){0};
}

static void close_tool(void *state, app *self) {
    (void)self;
    reset(state);
}

static void start_chart(chart *own) {
    reset(own);
    for (size_t i = 0; exact_method_at(i); i++) {
        own->curves[i].method = exact_method_at(i);
        own->curve_count++;
    }
}

/* Goes on to the next curve that has not ended, which may be in the next column. */
static void next_turn(chart *own) {
    while (own->column < ROUND_NUMBERS) {
        own->turn++;
        if (own->turn == own->curve_count) {
            own->turn = 0;
            own->column++;
            world_free(&own->boxes);
        }
        if (!own->curves[own->turn].has_ended) {
            return;
        }
    }
}

static void finish_point(chart *own, bool is_timed) {
    curve *line = &own->curves[own->turn];
    if (finished(&own->result)) {
        line->cost[line->points] = is_timed ? own->result.run.ms : total_tests(&own->result);
        line->points++;
        line->has_ended = is_timed && own->result.run.ms > SLOWEST_MS;
    } else {
        line->has_ended = true;
    }
    own->result = (bench_result){0};
    instance_free(&own->instance);
    next_turn(own);
}

static bool has_measured_all(const chart *own, const drawing *shown) {
    if (own->column == ROUND_NUMBERS) {
        return true;
    }
    return shown->file && round_number(own->column) > largest_group_size(&shown->file->all);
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
    chart *own = state;
    const document *doc = self->doc;
    const bool has_other_unit = own->is_timed != plots_times(self);
    if (own->curve_count == 0 || has_other_unit ||
        doc->changes & (CHANGED_SOURCE | CHANGED_OPTIONS)) {
        start_chart(own);
        own->is_timed = plots_times(self);
    }
    own->is_done = has_measured_all(own, &doc->drawing);
    if (own->is_done) {
        return BP_OK;
    }
    if (!own->boxes.boxes) {
        const bool has_boxes = make_boxes(&own->boxes, &doc->drawing, round_number(own->column));
        return has_boxes ? BP_OK : BP_ERROR_MEMORY;
    }
    own->result.config =
        (method_config){own->curves[own->turn].method, focused_pane(self)->config.options};
    /* The first run pays for the method's memory, so it gets a frame to itself. */
    const double sampling_ms = own->result.runs == 0 ? 0 : SAMPLING_MS;
    const bp_status status = sample_method(&own->result, &own->instance, &own->boxes, sampling_ms);
    if (own->result.runs > 1 || !plots_times(self) || !finished(&own->result)) {
        finish_point(own, plots_times(self));
    }
    return status;
}

static bool is_busy(const void *state) {
    const chart *own = state;
    return !own->is_done;
}

static double lowest_cost(const chart *own, size_t column) {
    double lowest = INFINITY;
    for (size_t i = 0; i < own->curve_count; i++) {
        if (column < own->curves[i].points) {
            lowest = fmin(lowest, own->curves[i].cost[column]);
        }
    }
    return lowest;
}

/* The first column from which some other curve always beats this one, or ROUND_NUMBERS. */
static size_t loses_from(const chart *own, const curve *loser) {
    size_t from = 0;
    for (size_t column = 0; column < loser->points; column++) {
        const bool loses = lowest_cost(own, column) * losing_ratio < loser->cost[column];
        if (!loses) {
            from = column + 1;
        }
    }
    const size_t points_lost = loser->points - from;
    return points_lost > 1 ? from : ROUND_NUMBERS; /* one point proves nothing */
}

static short_string describe_finding(const chart *own) {
    if (!own->is_done) {
        return format("Measuring…");
    }
    short_string finding = {""};
    for (size_t i = 0; i < own->curve_count; i++) {
        const curve *line = &own->curves[i];
        const size_t from = loses_from(own, line);
        if (line->method->baseline && from < ROUND_NUMBERS) {
            finding = format("%s loses from %s boxes.", line->method->title,
                             format_number(round_number(from)).text);
        }
    }
    return finding;
}

/* ---- Widgets ---- */

static point place(rect plot, const log_axis *y, double boxes, double cost) {
    return (point){plot.x + plot.w * axis_share(&boxes_axis, boxes),
                   plot.y + plot.h * (1 - axis_share(y, cost))};
}

/* A click goes to that many boxes. The count in view is marked. */
static void add_columns(app *self, rect plot) {
    ui *gui = &self->ui;
    const int width = plot.w / ROUND_NUMBERS + 1;
    for (size_t i = 0; i < ROUND_NUMBERS; i++) {
        const size_t boxes = round_number(i);
        const short_string name = format("boxes-%zu", boxes);
        const int middle = (int)(plot.x + plot.w * axis_share(&boxes_axis, (double)boxes));
        const rect area = {middle - width / 2, plot.y, width, plot.h};
        if (boxes == self->doc->drawing.boxes.count || ui_is_hovered(gui, name.text)) {
            ui_rect(gui, area, COLUMN_RADIUS, gui->theme->raised);
        }
        const short_string tooltip = format("Go to %s boxes", format_number(boxes).text);
        if (ui_control(gui, area, name.text, tooltip.text)) {
            queue_command(self, choose_box_count, (int)i);
        }
    }
}

/* The methods' names stand at the right, in the order of the bar. */
static void add_curves(const chart *own, ui *gui, rect plot, const log_axis *y) {
    const theme *look = gui->theme;
    rect name_area = {plot.x + plot.w + look->gap, plot.y, LEGEND_WIDTH,
                      look->line_heights[TEXT_BODY]};
    for (size_t index = 0; index < own->curve_count; index++) {
        const curve *line = &own->curves[index];
        const colour paint = look->series[method_index(line->method) % COUNT_OF(look->series)];
        point previous = {0, 0};
        for (size_t i = 0; i < line->points; i++) {
            const point at = place(plot, y, (double)round_number(i), line->cost[i]);
            const bool is_last = i + 1 == line->points;
            ui_line(gui, i > 0 ? previous : at, at, CURVE_WIDTH, paint);
            ui_dot(gui, at, is_last ? last_dot_radius : dot_radius, paint);
            previous = at;
        }
        ui_label(gui, name_area, ALIGN_LEFT, TEXT_SMALL, paint, line->method->title);
        name_area.y += name_area.h;
    }
}

/* A line in the empty corner, to compare the curves' slopes with. */
static void add_slope(ui *gui, rect plot, const log_axis *y, int exponent, const char *name) {
    const double first_power = y->first + slope_first_height;
    const point from = place(plot, y, slope_first_boxes, pow(10, first_power));
    const point to = place(plot, y, 10 * slope_first_boxes, pow(10, first_power + exponent));
    ui_line(gui, from, to, 1, gui->theme->line);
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

static void add_panels(const void *state, app *self, rect *room) {
    const chart *own = state;
    ui *gui = &self->ui;
    const theme *look = gui->theme;
    const bool is_file = self->doc->drawing.file != NULL;
    const log_axis *y = plots_times(self) ? &time_axis : &tests_axis;
    const char *title =
        y->is_time ? "Time, as the boxes grow" : "Checks and node tests, as the boxes grow";
    const char *note =
        "A line ends where one more point would stall the window. Click to go to that many boxes.";
    if (is_file) {
        note = "These are even samples of the file.";
    }

    begin_chart_panel(self, room);
    const rect title_row = ui_row(gui, look->row_height);
    ui_label(gui, title_row, ALIGN_LEFT, TEXT_STRONG, look->text, title);
    const rect finding_row = ui_row(gui, look->line_heights[TEXT_BODY]);
    ui_label(gui, finding_row, ALIGN_LEFT, TEXT_BODY, look->accent, describe_finding(own).text);
    ui_row(gui, look->padding);

    const int axis_height = look->line_heights[TEXT_SMALL] + look->gap;
    const int note_height = ui_paragraph_height(gui, TEXT_SMALL, gui->room.w, note);
    const int least_height = MIN_PLOT_LINES * look->line_heights[TEXT_SMALL];
    rect area = ui_row(gui, max_int(gui->room.h - axis_height - note_height, least_height));
    area.w -= LEGEND_WIDTH;
    if (!is_file) {
        add_columns(self,
                    (rect){area.x + AXIS_LABEL_WIDTH, area.y, area.w - AXIS_LABEL_WIDTH, area.h});
    }
    const rect plot = add_vertical_axis(gui, area, y);
    const rect axis_row = ui_row(gui, axis_height);
    add_boxes_axis(gui, plot, axis_row);
    add_slope(gui, plot, y, 1, "n");
    add_slope(gui, plot, y, 2, "n²");
    add_curves(own, gui, plot, y);
    ui_paragraph(gui, TEXT_SMALL, look->dim, note);
    ui_end_panel(gui);
}

const tool scaling_chart_tool = {.name = "chart",
                                 .key = "C",
                                 .title = "Chart by boxes",
                                 .slot = SLOT_PANEL,
                                 .state_size = sizeof(chart),
                                 .runs_searches = true,
                                 .close = close_tool,
                                 .add_panels = add_panels,
                                 .update = update,
                                 .is_busy = is_busy};
