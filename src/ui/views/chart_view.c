/* Each method's cost against the number of boxes, log-log, so that a slope is an exponent. */
#include "log_axis.h"
#include "views.h"

enum { Y_LABEL_COLUMNS = 7, LEGEND_COLUMNS = 20, TALLEST = 24 /* lines */ };

/* A shape for each method: closed outlines of four corners, or two crossing strokes. */
static void draw_marker(const painter *brush, point at, int method) {
    static const double shapes[][8] = {
        {-1, -1, 1, 1, -1, 1, 1, -1},                 /* a cross */
        {-0.8, -0.8, 0.8, -0.8, 0.8, 0.8, -0.8, 0.8}, /* a square */
        {0, -1.1, 1.1, 0.8, 0, 0.8, -1.1, 0.8},       /* a triangle */
        {-1.2, 0, 1.2, 0, 0, -1.2, 0, 1.2},           /* a plus */
        {0, -1.2, 1.2, 0, 0, 1.2, -1.2, 0},           /* a diamond */
    };
    const double size = brush->unit * 0.4;
    if (method == BP_METHOD_BANDS) {
        ring(&brush->page, at, size / 2, size, method_colour(method));
        return;
    }
    const double *corners = shapes[method - 1];
    bool crossing = method == BP_METHOD_BRUTE || method == BP_METHOD_SWEEP;
    for (size_t i = 0; i < 8; i += crossing ? 4 : 2) {
        size_t next = (i + 2) % 8;
        stroke(&brush->page, (point){at.x + corners[i] * size, at.y + corners[i + 1] * size},
               (point){at.x + corners[next] * size, at.y + corners[next + 1] * size},
               brush->unit / 6.0, method_colour(method), 1);
    }
}

static void draw_axes(painter *brush, const log_axis *x, const log_axis *y) {
    for (int power = x->first; power <= x->last; power++) {
        int at = tick_position(x, power);
        fill(&brush->page, (rect){at, y->to, brush->hair, y->from - y->to},
             power == x->first ? FRAME : HAIRLINE);
        write_centred(brush, at, y->from + brush->unit / 2, MUTED, tick_label(x, power).text);
    }
    for (int power = y->first; power <= y->last; power++) {
        int at = tick_position(y, power);
        fill(&brush->page, (rect){x->from, at, x->to - x->from + brush->hair, brush->hair},
             power == y->first ? FRAME : HAIRLINE);
        write_right(brush, x->from - brush->unit, at - brush->line / 2, MUTED,
                    tick_label(y, power).text);
    }
    write_text(brush, x->to + 3 * brush->cell, y->from + brush->unit / 2, MUTED, "boxes");
}

static void draw_curve(const painter *brush, const scaling *chart, int method, const log_axis *x,
                       const log_axis *y) {
    point last = {0, 0};
    for (size_t rung = 0; rung < chart->points[method - 1]; rung++) {
        point at = {axis_position(x, (double)ladder_rung(rung)),
                    axis_position(y, chart->cost[method - 1][rung])};
        if (rung > 0) {
            stroke(&brush->page, last, at, brush->unit / 6.0, method_colour(method), 1);
        }
        draw_marker(brush, at, method);
        last = at;
    }
}

static void mark_crossover(painter *brush, const scaling *chart, const log_axis *x,
                           const log_axis *y) {
    size_t rung = brute_loses_from(chart);
    if (rung == LADDER_RUNGS) {
        return;
    }
    int at = (int)axis_position(x, (double)ladder_rung(rung));
    for (int dash = y->to; dash + brush->unit / 2 < y->from; dash += brush->unit) {
        fill(&brush->page, (rect){at, dash, brush->hair, brush->unit / 2}, INK);
    }
    phrase label = say("brute loses from %s", with_commas(ladder_rung(rung)).text);
    int width = text_length(label.text) * brush->cell;
    int left = at + brush->unit + width <= x->to ? at + brush->unit : at - brush->unit - width;
    fill(&brush->page, (rect){left, y->to + brush->hair, width, brush->line}, PANEL);
    write_text(brush, left, y->to, INK, label.text);
}

static void draw_legend(painter *brush, const lab *state, int x, int y) {
    for (int method = 1; method <= LIBRARY_METHODS; method++, y += brush->line) {
        draw_marker(brush, (point){x + brush->cell / 2.0, y + brush->line / 2.0}, method);
        write_text(brush, x + 2 * brush->cell, y, INK,
                   describe_method(method, &state->now.chosen.options).text);
    }
    write_wrapped(brush, x, y + brush->line, LEGEND_COLUMNS - 2, MUTED,
                  "A line ends where one more point would stall the window.");
}

void draw_chart(painter *brush, rect room, const lab *state) {
    const bool timed = state->now.timings;
    room.h = greater(lesser(room.h, TALLEST * brush->line), 14 * brush->line);
    rect inside = draw_panel(brush, room);
    const char *subject = state->from_file ? "this file" : scene_name(state->now.recipe.scene);
    write_text(brush, inside.x, inside.y, INK,
               say("%s against boxes: %s", timed ? "Time" : "Checks and node tests", subject).text);
    write_right(brush, inside.x + inside.w, inside.y, MUTED,
                state->chart.done ? "log-log" : "measuring…");
    int top = draw_title_rule(brush, inside) + brush->line / 2;
    log_axis x = {0, 6, inside.x + Y_LABEL_COLUMNS * brush->cell,
                  inside.x + inside.w - (LEGEND_COLUMNS + 1) * brush->cell, false};
    log_axis y = {timed ? -5 : 0, timed ? 3 : 8, inside.y + inside.h - brush->line - brush->unit,
                  top, timed};
    draw_axes(brush, &x, &y);
    mark_crossover(brush, &state->chart, &x, &y);
    for (int method = 1; method <= LIBRARY_METHODS; method++) {
        draw_curve(brush, &state->chart, method, &x, &y);
    }
    draw_legend(brush, state, x.to + 2 * brush->cell, top);
}
