/* Each method's cost against the number of boxes, log-log, so that a slope is an exponent. */
#include "chart.h"
#include "log_axis.h"
#include "views.h"

enum { Y_LABEL_COLUMNS = 7, LEGEND_COLUMNS = 20, TALLEST = 24 /* lines */ };

/* Closed outlines of four corners, or two crossing strokes. */
static void draw_marker(const painter *brush, point at, const method_info *method) {
    static const double shapes[][8] = {
        [MARKER_CROSS] = {-1, -1, 1, 1, -1, 1, 1, -1},
        [MARKER_SQUARE] = {-0.8, -0.8, 0.8, -0.8, 0.8, 0.8, -0.8, 0.8},
        [MARKER_TRIANGLE] = {0, -1.1, 1.1, 0.8, 0, 0.8, -1.1, 0.8},
        [MARKER_PLUS] = {-1.2, 0, 1.2, 0, 0, -1.2, 0, 1.2},
        [MARKER_DIAMOND] = {0, -1.2, 1.2, 0, 0, 1.2, -1.2, 0},
        [MARKER_HOURGLASS] = {-1, -1, 1, -1, -1, 1, 1, 1},
    };
    const double size = brush->unit * 0.4;
    if (method->marker == MARKER_DOT) {
        ring(&brush->page, at, size / 2, size, method->colour);
        return;
    }
    const double *corners = shapes[method->marker];
    bool crossing = method->marker == MARKER_CROSS || method->marker == MARKER_PLUS;
    for (size_t i = 0; i < 8; i += crossing ? 4 : 2) {
        size_t next = (i + 2) % 8;
        stroke(&brush->page, (point){at.x + corners[i] * size, at.y + corners[i + 1] * size},
               (point){at.x + corners[next] * size, at.y + corners[next + 1] * size},
               brush->unit / 6.0, method->colour, 1);
    }
}

static void draw_axes(const painter *brush, const log_axis *x, const log_axis *y) {
    for (int power = x->first; power <= x->last; power++) {
        int at = tick_position(x, power);
        fill(&brush->page, (rect){at, y->to, brush->hair, y->from - y->to},
             power == x->first ? FRAME : HAIRLINE);
        write_centred(brush, at, y->from + brush->unit / 2, MUTED, tick_label(x, power).text);
    }
    draw_rungs(brush, y, x->from, x->to);
    write_text(brush, x->to + 3 * brush->cell, y->from + brush->unit / 2, MUTED, "boxes");
}

/* Two dashed lines in the empty corner, to hold the curves' slopes against. */
static void draw_slope_guides(const painter *brush, const log_axis *x, const log_axis *y) {
    const point from = {tick_position(x, 4), axis_position(y, pow(10, y->first + 0.3))};
    for (int slope = 1; slope <= 2; slope++) {
        point to = {axis_position(x, pow(10, 5.3)),
                    axis_position(y, pow(10, y->first + 0.3 + 1.3 * slope))};
        dashed_stroke(&brush->page, from, to, brush->hair, MUTED);
        write_text(brush, (int)to.x + brush->cell / 2, (int)to.y - brush->line * 2 / 3, MUTED,
                   slope == 1 ? "n" : "n²");
    }
}

static void draw_curve(const painter *brush, const curve *line, const log_axis *x,
                       const log_axis *y) {
    const method_info *method = line->config.method;
    point last = {0, 0};
    for (size_t rung = 0; rung < line->points; rung++) {
        point at = {axis_position(x, (double)round_number(rung)),
                    axis_position(y, line->cost[rung])};
        if (rung > 0) {
            stroke(&brush->page, last, at, brush->unit / 6.0, method->colour, 1);
        }
        draw_marker(brush, at, method);
        last = at;
    }
}

static void mark_crossover(const painter *brush, const chart *self, const curve *line,
                           const log_axis *x, const log_axis *y) {
    size_t rung = line->config.method->baseline ? loses_from(self, line) : ROUND_NUMBERS;
    if (rung == ROUND_NUMBERS) {
        return;
    }
    int at = (int)axis_position(x, (double)round_number(rung));
    for (int dash = y->to; dash + brush->unit / 2 < y->from; dash += brush->unit) {
        fill(&brush->page, (rect){at, dash, brush->hair, brush->unit / 2}, INK);
    }
    short_string label = format("%s loses from %s", line->config.method->name,
                                format_number(round_number(rung)).text);
    int width = text_length(label.text) * brush->cell;
    int left = at + brush->unit + width <= x->to ? at + brush->unit : at - brush->unit - width;
    fill(&brush->page, (rect){left, y->to + brush->hair, width, brush->line}, PANEL);
    write_text(brush, left, y->to, INK, label.text);
}

static void draw_legend(const painter *brush, const chart *self, int x, int y) {
    bool any_stopped = false;
    for (size_t i = 0; i < self->curve_count; i++, y += brush->line) {
        const method_config *config = &self->curves[i].config;
        draw_marker(brush, (point){x + brush->cell / 2.0, y + brush->line / 2.0}, config->method);
        write_text(brush, x + 2 * brush->cell, y, INK, describe_method(config).text);
        any_stopped |= self->curves[i].stopped;
    }
    const button other = {"a", "A", "by setting",
                          .hint = "chart the method in view against its setting"};
    const painter quiet = painter_quiet(brush);
    rect row = place_buttons(&quiet, 0, y + 2 * brush->line, &other, 1);
    row.x = x;
    draw_buttons(&quiet, row, &other, 1);
    if (any_stopped) {
        write_wrapped(&quiet, x, y + 3 * brush->line, LEGEND_COLUMNS, MUTED,
                      "A line ends where one more point would stall the window.");
    }
}

static void draw_chart(const void *tool, const painter *brush, rect room, const lab *state) {
    const chart *self = tool;
    const bool timed = state->shows.timings;
    room.h = max_int(min_int(room.h, TALLEST * brush->line), 14 * brush->line);
    rect inside = draw_panel(brush, room);
    const char *subject =
        state->stage.from_file ? "this file" : scene_name(state->stage.recipe.scene);
    write_text(
        brush, inside.x, inside.y, INK,
        format("%s against boxes: %s", timed ? "Time" : "Checks and node tests", subject).text);
    write_right(brush, inside.x + inside.w, inside.y, MUTED, self->done ? "log-log" : "measuring…");
    int top = draw_title_rule(brush, inside) + brush->line / 2;
    log_axis x = {0, 6, inside.x + Y_LABEL_COLUMNS * brush->cell,
                  inside.x + inside.w - (LEGEND_COLUMNS + 1) * brush->cell, false};
    log_axis y = {timed ? -5 : 0, timed ? 3 : 8, inside.y + inside.h - brush->line - brush->unit,
                  top, timed};
    draw_axes(brush, &x, &y);
    draw_slope_guides(brush, &x, &y);
    for (size_t i = 0; i < self->curve_count; i++) {
        mark_crossover(brush, self, &self->curves[i], &x, &y);
    }
    for (size_t i = 0; i < self->curve_count; i++) {
        draw_curve(brush, &self->curves[i], &x, &y);
    }
    draw_legend(brush, self, x.to + 2 * brush->cell, top);
}

const tool_view chart_view = {.draw_panel = draw_chart};
