#include "round_numbers.h"
#include "views.h"

#include <math.h>

enum { FIGURE_COLUMNS = 26 };

static const char dash[] = "–";

typedef struct figure {
    const char *label;
    short_string value;
    const char *meaning;
} figure;

static short_string time_or_dash(const lab *state, double ms) {
    return state->shows.timings && ms > 0 ? format_duration(ms) : format("%s", dash);
}

/* Beside another pane, or in the lesson, the times of the whole frame would only be in the way. */
static bool shows_frame_times(const lab *state) {
    return state->pane_count == 1 && !lab_is_open(state, TOOL_LESSON);
}

static size_t list_figures(const viewport *port, figure *figures) {
    const lab *state = port->state;
    const detection *frame = &port->shown->frame;
    const frame_times *times = &port->shown->times.shown;
    const double boxes = (double)port->boxes->count;
    const double brute = boxes * (boxes - 1) / 2;
    const bool running = state->shows.timings && times->period_ms > 0 && !lab_is_at_rest(state);
    size_t count = 0;
    figures[count++] = (figure){"boxes", format_number(port->boxes->count),
                                "Up and Down change how many there are"};
    figures[count++] = (figure){"checks", format_number(frame->counts.checks),
                                "a check is one box tested against one box"};
    figures[count++] =
        (figure){"of brute force",
                 brute > 0 && frame->complete ? format_percent((double)frame->counts.checks / brute)
                                              : format("%s", dash),
                 "these checks, as a share of checking every pair once"};
    if (frame->counts.node_tests > 0) {
        figures[count++] =
            (figure){"node tests", format_number(frame->counts.node_tests),
                     "a node test is a box or node tested against a node of the tree"};
    }
    figures[count++] =
        (figure){"pairs", format_number(frame->counts.pairs), "a pair is two boxes that collide"};
    figures[count++] = (figure){"detection", time_or_dash(state, times->detect_ms),
                                "the time to build the structure and find the pairs"};
    if (shows_frame_times(state)) {
        figures[count++] =
            (figure){"frame", time_or_dash(state, times->work_ms),
                     "the time to move, detect and draw; at 60 frames a second there are 16.7 ms"};
        figures[count++] = (figure){
            "FPS",
            running ? format_number((uint64_t)(1000 / times->period_ms + 0.5)) : format("%s", dash),
            "frames shown each second"};
    }
    return count;
}

/* Recent frame times, scaled to the next 1, 2 or 5 above the highest. */
static void draw_graph(const painter *brush, rect area, const float *recent, bool timings) {
    double highest = 0;
    for (size_t i = 0; timings && i < METER_HISTORY; i++) {
        highest = recent[i] > highest ? recent[i] : highest;
    }
    double top = fmax(highest, (double)next_round_number((size_t)(highest * 1000), 1) / 1000);
    short_string label = highest > 0 ? format("0–%g ms", top) : format("%s", dash);
    write_right(brush, area.x + area.w, area.y, MUTED, label.text);
    area = (rect){area.x, area.y + 2 * brush->hair, area.w - 10 * brush->cell,
                  area.h - 4 * brush->hair};
    fill(&brush->page, area, mix(PANEL, HAIRLINE, 110));
    for (int x = 0; highest > 0 && x < area.w; x++) {
        int height = (int)ceil(recent[x * METER_HISTORY / area.w] / top * area.h);
        fill(&brush->page, (rect){area.x + x, area.y + area.h - height, 1, height}, MUTED);
    }
}

static int draw_swatch(const painter *brush, int x, int y, colour paint, const char *text) {
    fill(&brush->page, (rect){x, y + (brush->line - brush->cell) / 2, brush->cell, brush->cell},
         paint);
    return write_text(brush, x + brush->cell * 3 / 2, y, MUTED, text) + 2 * brush->cell;
}

/* What the colours mean: of the boxes, and of the cells if `fullest` is not 0. */
static void draw_legend(const painter *brush, rect inside, int y, uint32_t fullest) {
    draw_swatch(brush, draw_swatch(brush, inside.x, y, COLLIDING, "colliding"), y, CLEAR, "clear");
    if (fullest == 0) {
        return;
    }
    y += brush->line;
    rect ramp = {write_text(brush, inside.x, y, MUTED, "0 "), y + brush->line / 5, 8 * brush->cell,
                 brush->line * 3 / 5};
    for (int x = 0; x < ramp.w; x++) {
        fill(&brush->page, (rect){ramp.x + x, ramp.y, 1, ramp.h},
             shade_of((uint32_t)x, (uint32_t)ramp.w - 1));
    }
    outline(&brush->page, ramp, brush->hair, FRAME);
    write_text(brush, ramp.x + ramp.w, y, MUTED,
               format(" %s in a cell", format_number(fullest).text).text);
}

static int draw_title(const painter *brush, rect inside, const viewport *port) {
    const lab *state = port->state;
    const bool has_keys = state->pane_count > 1 && port->index == state->focus;
    if (has_keys) {
        fill(&brush->page,
             (rect){inside.x - brush->unit, inside.y - brush->unit / 2, inside.w + 2 * brush->unit,
                    brush->line + brush->unit * 3 / 4},
             INK);
    }
    int end = write_text(brush, inside.x, inside.y, has_keys ? PANEL : INK,
                         describe_instance(&port->shown->method_instance).text);
    if (state->paused && !lab_is_frozen(state) && end + 7 * brush->cell <= inside.x + inside.w) {
        write_right(brush, inside.x + inside.w, inside.y, has_keys ? PANEL : ALERT, "paused");
    }
    add_hotspot(brush, (hotspot){{inside.x, inside.y, inside.w, brush->line},
                                 .tag = (int)port->index + 1,
                                 .hint = state->pane_count > 1
                                             ? "the keys go to the pane that was last clicked"
                                             : "the method; Left and Right change its setting"});
    return draw_title_rule(brush, inside);
}

void draw_figures(const viewport *port) {
    const lab *state = port->state;
    const int margin = port->brush.unit;
    const painter fitted = painter_fitting(
        &port->brush, state->open[LAYER_PANEL] ? OVERLAY_COLUMNS : FIGURE_COLUMNS + 4, 13,
        state->open[LAYER_PANEL] ? state->width : port->brush.page.width, port->floor);
    const painter *brush = &fitted;
    const painter quiet = painter_quiet(brush);
    const uint32_t fullest = port->fullest;
    const bool has_graph = shows_frame_times(state);
    figure figures[8];
    size_t count = list_figures(port, figures);
    rect area = panel_size(brush, FIGURE_COLUMNS,
                           ((int)count + 1 + has_graph) * brush->line + brush->unit * 3 / 2 +
                               (1 + (fullest > 0)) * quiet.line);
    area.x = area.y = margin;
    rect inside = draw_panel(brush, area);
    add_hotspot(brush, (hotspot){area, .tag = (int)port->index + 1});
    int y = draw_title(brush, inside, port);
    for (size_t i = 0; i < count; i++, y += brush->line) {
        write_text(brush, inside.x, y, MUTED, figures[i].label);
        write_right(brush, inside.x + inside.w, y, INK, figures[i].value.text);
        add_hotspot(brush, (hotspot){{inside.x, y, inside.w, brush->line},
                                     .hint = figures[i].meaning,
                                     .tag = (int)port->index + 1});
    }
    if (has_graph) {
        rect graph = {inside.x, y, inside.w, brush->line};
        draw_graph(brush, graph, port->shown->times.history, state->shows.timings);
        add_hotspot(brush, (hotspot){graph, .hint = "the time of each recent frame"});
        y += brush->line;
    }
    fill(&brush->page, (rect){inside.x, y + brush->unit / 4, inside.w, brush->hair}, HAIRLINE);
    draw_legend(&quiet, inside, y + brush->unit / 2, fullest);
}
