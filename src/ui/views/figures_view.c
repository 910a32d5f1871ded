#include "ladder.h"
#include "views.h"

#include <math.h>

enum { FIGURE_COLUMNS = 26 };

static const char dash[] = "–";

typedef struct figure {
    const char *label;
    phrase value;
} figure;

static phrase time_or_dash(const lab *state, double ms) {
    return state->shows.timings && ms > 0 ? as_duration(ms) : say("%s", dash);
}

static size_t list_figures(const viewport *port, const lab *state, figure *figures) {
    const bp_counts *counts = &port->shown->frame.counts;
    const frame_times *times = &port->shown->times.shown;
    double boxes = (double)port->boxes->count;
    double brute = boxes * (boxes - 1) / 2;
    size_t count = 0;
    figures[count++] = (figure){"boxes", with_commas(port->boxes->count)};
    figures[count++] = (figure){"checks", with_commas(counts->checks)};
    figures[count++] = (figure){"of brute force", brute > 0 && port->shown->frame.complete
                                                      ? as_percent((double)counts->checks / brute)
                                                      : say("%s", dash)};
    if (counts->node_tests > 0) {
        figures[count++] = (figure){"node tests", with_commas(counts->node_tests)};
    }
    figures[count++] = (figure){"pairs", with_commas(counts->pairs)};
    figures[count++] = (figure){"detection", time_or_dash(state, times->detect_ms)};
    figures[count++] = (figure){"frame", time_or_dash(state, times->work_ms)};
    bool running = state->shows.timings && times->period_ms > 0 && !lab_is_at_rest(state);
    figures[count++] = (figure){
        "FPS", running ? with_commas((uint64_t)(1000 / times->period_ms + 0.5)) : say("%s", dash)};
    return count;
}

/* Recent frame times, scaled to the next 1, 2 or 5 above the highest. */
static void draw_graph(const painter *brush, rect area, const float *history, bool timings) {
    double highest = 0;
    for (size_t i = 0; timings && i < METER_HISTORY; i++) {
        highest = history[i] > highest ? history[i] : highest;
    }
    double top = fmax(highest, (double)climb_ladder((size_t)(highest * 1000), 1) / 1000);
    phrase label = highest > 0 ? say("0–%g ms", top) : say("%s", dash);
    write_right(brush, area.x + area.w, area.y, MUTED, label.text);
    area = (rect){area.x, area.y + 2 * brush->hair, area.w - 10 * brush->cell,
                  area.h - 4 * brush->hair};
    fill(&brush->page, area, mix(PANEL, HAIRLINE, 110));
    for (int x = 0; highest > 0 && x < area.w; x++) {
        int height = (int)ceil(history[x * METER_HISTORY / area.w] / top * area.h);
        fill(&brush->page, (rect){area.x + x, area.y + area.h - height, 1, height}, MUTED);
    }
}

void draw_figures(const viewport *port, const lab *state) {
    const painter *brush = &port->brush;
    figure figures[8];
    size_t count = list_figures(port, state, figures);
    rect area = panel_size(brush, FIGURE_COLUMNS, ((int)count + 2) * brush->line + brush->unit);
    area.x = area.y = brush->unit;
    rect inside = draw_panel(brush, area);
    const int right = inside.x + inside.w;
    int y = inside.y;
    int end = write_text(brush, inside.x, y, INK, describe_method(&port->shown->chosen).text);
    if (state->paused && !lab_is_frozen(state) && end + 7 * brush->cell <= right) {
        write_right(brush, right, y, ALERT, "paused");
    }
    y = draw_title_rule(brush, inside);
    for (size_t i = 0; i < count; i++, y += brush->line) {
        write_text(brush, inside.x, y, MUTED, figures[i].label);
        write_right(brush, right, y, INK, figures[i].value.text);
    }
    draw_graph(brush, (rect){inside.x, y, inside.w, brush->line}, port->shown->times.history,
               state->shows.timings);
}
