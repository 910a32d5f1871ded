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
    SLOWEST_MS = 45, /* the next point would take at least twice this */
    LABEL_WIDTH = 76
};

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
    size_t column, turn; /* the point that is being measured, and whose it is */
    bench_result result;
    world boxes; /* the scene at that size, or an even sample of the file */
    method_instance instance;
} chart;

/* ---- Measuring ---- */

/* Of a file with groups, the largest is sampled. */
static bool sample_file(const world *file, size_t count, world *sample) {
    if (!copy_group(sample, file, file->groups ? file->groups->largest : 0)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        const box_record box = get_box(sample, (size_t)((uint64_t)i * sample->count / count));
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

static void finish_point(chart *own, bool is_timed) {
    curve *line = &own->curves[own->turn];
    if (finished(&own->result)) {
        line->cost[line->points++] = is_timed ? own->result.run.ms : total_tests(&own->result);
    }
    line->has_ended = !finished(&own->result) || (is_timed && own->result.run.ms > SLOWEST_MS);
    own->result = (bench_result){0};
    instance_free(&own->instance);
    do {
        if (++own->turn == own->curve_count) {
            own->turn = 0;
            own->column++;
            world_free(&own->boxes);
        }
    } while (own->column < ROUND_NUMBERS && own->curves[own->turn].has_ended);
}

/* Does a frame's worth of measuring. */
static bp_status update(void *state, const app *self, unsigned steps) {
    (void)steps;
    chart *own = state;
    const document *doc = self->doc;
    if (own->curve_count == 0 || doc->changes & (CHANGED_SOURCE | CHANGED_OPTIONS)) {
        reset(own);
        for (; exact_method_at(own->curve_count); own->curve_count++) {
            own->curves[own->curve_count].method = exact_method_at(own->curve_count);
        }
    }
    scene_options scene = doc->drawing.scene;
    scene.boxes = round_number(own->column);
    own->is_done = own->column == ROUND_NUMBERS ||
                   (doc->drawing.file && scene.boxes > largest_group_size(&doc->drawing.file->all));
    if (own->is_done) {
        return BP_OK;
    }
    if (!own->boxes.boxes) {
        return (doc->drawing.file ? sample_file(&doc->drawing.file->all, scene.boxes, &own->boxes)
                                  : scene_make(&scene, &own->boxes))
                   ? BP_OK
                   : BP_ERROR_MEMORY;
    }
    /* The first run pays for the method's memory, so it gets a frame to itself. */
    own->result.config =
        (method_config){own->curves[own->turn].method, focused_pane(self)->config.options};
    const bp_status status = sample_method(&own->result, &own->instance, &own->boxes,
                                           own->result.runs ? SAMPLING_MS : 0);
    if (own->result.runs > 1 || !self->shows_timings || !finished(&own->result)) {
        finish_point(own, self->shows_timings);
    }
    return status;
}

static bool is_busy(const void *state) {
    return !((const chart *)state)->is_done;
}

/* The first column from which some other curve always beats this one, or ROUND_NUMBERS. */
static size_t loses_from(const chart *own, const curve *loser) {
    size_t from = ROUND_NUMBERS;
    for (size_t column = 0; column < loser->points; column++) {
        double best = INFINITY;
        for (const curve *other = own->curves; other < own->curves + own->curve_count; other++) {
            best =
                column < other->points && other->cost[column] < best ? other->cost[column] : best;
        }
        /* By half as much again, so that noise among equals does not count as winning. */
        if (best * 1.5 < loser->cost[column]) {
            from = from < column ? from : column;
        } else {
            from = ROUND_NUMBERS;
        }
    }
    return from + 1 < loser->points ? from : ROUND_NUMBERS; /* one point proves nothing */
}

/* ---- Widgets ---- */

static const log_axis boxes_axis = {.first = 0, .last = 6};

static point place(rect plot, const log_axis *y, double boxes, double cost) {
    return (point){plot.x + plot.w * axis_share(&boxes_axis, boxes),
                   plot.y + plot.h * (1 - axis_share(y, cost))};
}

/* A click goes to that many boxes. The count in view is marked. */
static void add_columns(app *self, rect plot) {
    ui *gui = &self->ui;
    const int width = plot.w / ROUND_NUMBERS + 1;
    for (size_t i = 0; i < ROUND_NUMBERS && !self->doc->drawing.file; i++) {
        const size_t boxes = round_number(i);
        const short_string name = format("boxes-%zu", boxes);
        const rect area = {(int)place(plot, &boxes_axis, (double)boxes, 1).x - width / 2, plot.y,
                           width, plot.h};
        if (boxes == self->doc->drawing.boxes.count || ui_is_hovered(gui, name.text)) {
            ui_rect(gui, area, 4, gui->theme->raised);
        }
        if (ui_control(gui, area, name.text,
                       format("Go to %s boxes", format_number(boxes).text).text)) {
            queue_command(self, choose_box_count, (int)i);
        }
    }
}

/* Names stand at the right, in the order of the bar. */
static void add_curves(const chart *own, ui *gui, rect plot, const log_axis *y) {
    const theme *look = gui->theme;
    for (const curve *line = own->curves; line < own->curves + own->curve_count; line++) {
        const colour paint = look->series[method_index(line->method) % COUNT_OF(look->series)];
        point last = {0, 0};
        for (size_t i = 0; i < line->points; i++) {
            const point at = place(plot, y, (double)round_number(i), line->cost[i]);
            ui_line(gui, i > 0 ? last : at, at, 2, paint);
            ui_dot(gui, at, i + 1 < line->points ? 1 : 3.5, paint);
            last = at;
        }
        const int rank = (int)(line - own->curves);
        const int height = look->line_heights[TEXT_BODY];
        ui_label(gui,
                 (rect){plot.x + plot.w + look->gap, plot.y + rank * height, LABEL_WIDTH, height},
                 ALIGN_LEFT, TEXT_SMALL, paint, line->method->title);
    }
}

/* Two lines in the empty corner, to hold the curves' slopes against. */
static void add_slopes(ui *gui, rect plot, const log_axis *y) {
    const point from = place(plot, y, 1e4, pow(10, y->first + 0.3));
    for (int slope = 1; slope <= 2; slope++) {
        const point to = place(plot, y, 1e5, pow(10, y->first + 0.3 + slope));
        ui_line(gui, from, to, 1, gui->theme->line);
        ui_label(gui, (rect){(int)to.x + 4, (int)to.y - 10, 24, 16}, ALIGN_LEFT, TEXT_SMALL,
                 gui->theme->dim, slope == 1 ? "n" : "n²");
    }
}

static void add_panels(const void *state, app *self, rect *room) {
    const chart *own = state;
    ui *gui = &self->ui;
    const theme *look = gui->theme;
    const bool is_timed = self->shows_timings;
    const log_axis y = {is_timed ? -5 : 0, is_timed ? 3 : 8, is_timed};
    const int line = look->line_heights[TEXT_SMALL];
    begin_chart_panel(self, room);
    ui_label(gui, ui_row(gui, look->row_height), ALIGN_LEFT, TEXT_STRONG, look->text,
             is_timed ? "Time, as the boxes grow" : "Checks and node tests, as the boxes grow");
    short_string finding = format("%s", own->is_done ? "" : "Measuring…");
    for (const curve *each = own->curves; each < own->curves + own->curve_count; each++) {
        if (own->is_done && each->method->baseline && loses_from(own, each) < ROUND_NUMBERS) {
            finding = format("%s loses from %s boxes.", each->method->title,
                             format_number(round_number(loses_from(own, each))).text);
        }
    }
    ui_label(gui, ui_row(gui, look->line_heights[TEXT_BODY]), ALIGN_LEFT, TEXT_BODY, look->accent,
             finding.text);
    ui_row(gui, look->padding);
    const char *note = self->doc->drawing.file ? "These are even samples of the file."
                                               : "A line ends where one more point would stall the "
                                                 "window. Click to go to that many boxes.";
    rect area = ui_row(gui, max_int(gui->room.h - line - look->gap -
                                        ui_paragraph_height(gui, TEXT_SMALL, gui->room.w, note),
                                    7 * line));
    area.w -= LABEL_WIDTH;
    add_columns(self, (rect){area.x + AXIS_LABEL_WIDTH, area.y, area.w - AXIS_LABEL_WIDTH, area.h});
    const rect plot = add_vertical_axis(gui, area, &y);
    const rect labels = ui_row(gui, line + look->gap);
    for (int power = 0; power <= boxes_axis.last; power++) {
        ui_label(gui,
                 (rect){plot.x + plot.w * power / boxes_axis.last - 20, labels.y, 40, labels.h},
                 ALIGN_CENTRE, TEXT_SMALL, look->dim, axis_label(&boxes_axis, power).text);
    }
    ui_label(gui, labels, ALIGN_RIGHT, TEXT_SMALL, look->dim, "boxes");
    add_slopes(gui, plot, &y);
    add_curves(own, gui, plot, &y);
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
