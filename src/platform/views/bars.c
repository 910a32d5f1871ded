#include "bars.h"

#include <string.h>

/* Where the parts of a row begin and end, in characters. */
enum { CHECKS_FROM = 12, CHECKS_TO = 44, TIME_FROM = 48, TIME_TO = PANEL_COLUMNS };

static int row_height(const painter *brush) {
    return 2 * brush->line;
}

int bar_chart_height(const painter *brush, size_t rows) {
    return panel_size(brush, 0, (int)rows * row_height(brush) + 3 * brush->line + brush->unit).h;
}

static void draw_bar(const painter *brush, const log_axis *axis, int y, double value,
                     colour paint) {
    int length = max_int((int)axis_position(axis, value) - axis->from, 2 * brush->hair);
    fill(&brush->page, (rect){axis->from, y, length, brush->line * 6 / 10}, paint);
}

/* Notches in the bar's track, one for each power of ten. */
static void draw_notches(const painter *brush, const log_axis *axis, int y) {
    for (int power = axis->first + 1; power < axis->last; power++) {
        fill(&brush->page, (rect){tick_position(axis, power), y, brush->hair, brush->line * 6 / 10},
             PANEL);
    }
}

/* Both ends, and whichever powers between them have room. */
static void label_axis(const painter *brush, const log_axis *axis, int y) {
    short_string last = tick_label(axis, axis->last);
    int limit = axis->to - text_length(last.text) * brush->cell;
    int used = write_text(brush, axis->from, y, MUTED, tick_label(axis, axis->first).text);
    write_text(brush, limit, y, MUTED, last.text);
    for (int power = axis->first + 1; power < axis->last; power++) {
        short_string label = tick_label(axis, power);
        int half = text_length(label.text) * brush->cell / 2;
        int at = tick_position(axis, power);
        if (at - half >= used + 2 * brush->cell && at + half + 2 * brush->cell <= limit) {
            used = write_text(brush, at - half, y, MUTED, label.text);
        }
    }
}

static void draw_name(const painter *brush, int x, int y, const bench_result *row,
                      bool highlighted) {
    short_string name = describe_method(&row->config);
    char *setting = strchr(name.text, ' ');
    if (setting) {
        *setting = '\0';
        write_text(brush, x, y + brush->line * 8 / 10, MUTED, setting + 1);
    }
    int end = write_text(brush, x, y, INK, name.text);
    write_text(brush, end, y, INK, highlighted ? " ←" : "");
}

static void draw_row(const painter *brush, const bar_chart *chart, const bench_result *row, int y,
                     const log_axis axes[2]) {
    const bp_counts *counts = &row->result.counts;
    const colour paint = row->config.method->colour;
    const int bar_y = y + brush->line;
    for (size_t i = 0; i < 2; i++) {
        draw_bar(brush, &axes[i], bar_y, INFINITY, mix(PANEL, HAIRLINE, 140));
    }
    if (!finished(row)) {
        write_text(brush, axes[0].from, y, row->measured ? ALERT : MUTED,
                   row->measured ? "over budget" : "waiting");
        return;
    }
    int end = write_text(brush, axes[0].from, y, INK, format_number(counts->checks).text);
    if (counts->node_tests > 0) {
        write_text(brush, end, y, MUTED,
                   format(" + %s node tests", format_number(counts->node_tests).text).text);
        draw_bar(brush, &axes[0], bar_y, tests_of(row), mix(PANEL, paint, 110));
    }
    draw_bar(brush, &axes[0], bar_y, (double)counts->checks, paint);
    draw_notches(brush, &axes[0], bar_y);
    write_text(brush, axes[1].from, y, INK,
               chart->timings ? format_duration(row->result.ms).text : "–");
    if (chart->timings) {
        draw_bar(brush, &axes[1], bar_y, row->result.ms, paint);
        draw_notches(brush, &axes[1], bar_y);
    }
}

static void draw_agreement(const painter *brush, rect inside, const bar_chart *chart) {
    size_t done = 0;
    for (size_t i = 0; i < chart->count; i++) {
        done += finished(&chart->rows[i]);
    }
    short_string text =
        format("✓ all %zu %sfind the same pairs", done, done < chart->count ? "that finish " : "");
    if (chart->judged) {
        write_right(brush, inside.x + inside.w, inside.y, chart->agree ? GOOD : ALERT,
                    chart->agree ? text.text : "✗ their pairs differ");
    }
}

void draw_bars(const painter *brush, rect room, const bar_chart *chart) {
    room.h = bar_chart_height(brush, chart->count);
    rect inside = draw_panel(brush, room);
    write_text(brush, inside.x, inside.y, INK, chart->title.text);
    draw_agreement(brush, inside, chart);
    const log_axis axes[2] = {make_axis(chart->axes.checks, inside.x + CHECKS_FROM * brush->cell,
                                        inside.x + CHECKS_TO * brush->cell, false),
                              make_axis(chart->axes.ms, inside.x + TIME_FROM * brush->cell,
                                        inside.x + TIME_TO * brush->cell, true)};
    int y = draw_title_rule(brush, inside);
    write_text(brush, axes[0].from, y, MUTED, "checks, log scale");
    write_text(brush, axes[1].from, y, MUTED, "time, log scale");
    y += brush->line;
    for (size_t i = 0; i < chart->count; i++, y += row_height(brush)) {
        const bench_result *row = &chart->rows[i];
        draw_name(brush, inside.x, y, row, row->config.method == chart->highlighted);
        draw_row(brush, chart, row, y, axes);
        add_hotspot(brush, (hotspot){{inside.x, y, inside.w, row_height(brush)},
                                     .key = row->config.method->key});
    }
    for (size_t i = 0; i < 1U + chart->timings; i++) {
        label_axis(brush, &axes[i], y);
    }
}
