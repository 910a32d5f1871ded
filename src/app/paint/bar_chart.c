/* A row for each method, with a bar for its checks and a bar for its time. */
#include "charts.h"

#include "advice.h"

#include <assert.h>
#include <math.h>

enum {
    NAME_WIDTH = 100,
    SHORT_NAME_WIDTH = 80,
    NAME_LINE_HEIGHT = 16,
    TIME_COLUMN_PERCENT = 40, /* of the width that the names leave */
    BAR_HEIGHT = 8,
    GAP_ABOVE_BAR = 2,
    TICK_WIDTH = 2,
    SUBTITLE_DROP = 4, /* puts the heading's small text on the baseline of its large text */
    CHECKS_WIDTH = 88, /* of the columns of figures, in rows of one line */
    TIME_WIDTH = 60,
    MIN_ROW_HEIGHT = 28,
    TWO_LINE_HEIGHT = 40, /* a shorter row has one line, and one bar */
    MAX_ROW_HEIGHT = 60
};

void fit_bar_chart(bar_chart *chart) {
    assert(chart->count <= MAX_METHODS);
    chart->time.is_time = true;
    for (size_t i = 0; i < chart->count; i++) {
        const bench_result *row = &chart->rows[i];
        if (finished(row)) {
            widen_axis(&chart->checks, (double)row->run.counts.checks);
            widen_axis(&chart->checks, total_tests(row));
        }
        if (has_settled_time(row)) {
            widen_axis(&chart->time, row->run.ms);
        }
    }
}

size_t count_finished_rows(const bar_chart *chart) {
    size_t count = 0;
    for (size_t i = 0; i < chart->count; i++) {
        if (finished(&chart->rows[i])) {
            count++;
        }
    }
    return count;
}

/* ---- One bar ---- */

typedef struct figure_bar {
    const log_axis *axis;
    short_string figure; /* written above the bar */
    bool is_empty;       /* only the track is drawn */
    double value;
    double node_tests; /* drawn as a paler extension of the bar, beyond `value` */
    colour paint;
} figure_bar;

static void fill_track(ui *gui, rect track, double share, colour paint) {
    track.w = max_int((int)(track.w * share), BAR_HEIGHT);
    ui_rect(gui, track, BAR_HEIGHT / 2.0, paint);
}

/* Draws a small gap across the bar at each power of ten. */
static void add_ticks(ui *gui, rect track, const log_axis *axis) {
    for (int power = axis->first + 1; power < axis->last; power++) {
        const int x = track.x + (int)(track.w * axis_share(axis, pow(10, power)));
        ui_rect(gui, (rect){x, track.y, TICK_WIDTH, track.h}, /*radius=*/0, gui->theme->panel);
    }
}

static void add_track(ui *gui, rect track, const figure_bar *bar) {
    const theme *look = gui->theme;
    fill_track(gui, track, /*share=*/1, look->edge);
    if (bar->is_empty) {
        return;
    }
    const colour pale = mix(look->edge, bar->paint, look->tints.node_tests_bar);
    fill_track(gui, track, axis_share(bar->axis, bar->value + bar->node_tests), pale);
    fill_track(gui, track, axis_share(bar->axis, bar->value), bar->paint);
    add_ticks(gui, track, bar->axis);
}

static void add_figure_bar(ui *gui, rect area, const figure_bar *bar) {
    const theme *look = gui->theme;
    area = centred(area, area.w, look->line_heights[TEXT_BODY] + GAP_ABOVE_BAR + BAR_HEIGHT);
    const rect track = cut_bottom(&area, BAR_HEIGHT);
    ui_text_left(gui, &area, TEXT_BODY, look->text, bar->figure.text);
    if (bar->node_tests > 0) {
        const short_string number = format_number((uint64_t)bar->node_tests);
        const short_string note = format("  + %s node tests", number.text);
        if (ui_text_width(gui, TEXT_SMALL, note.text) <= area.w) {
            ui_text_left(gui, &area, TEXT_SMALL, look->dim, note.text);
        }
    }
    add_track(gui, track, bar);
}

/* ---- One row ---- */

/* What all the rows share. */
typedef struct chart_view {
    const bar_chart *chart;
    bool shows_times, has_one_line;
    bool is_measuring;         /* some row's time has yet to settle, so there is no `best` */
    const method_info *chosen; /* may be NULL */
    const bench_result *best;  /* may be NULL */
} chart_view;

static rect cut_time_column(rect *row) {
    return cut_right(row, row->w * TIME_COLUMN_PERCENT / 100);
}

static void add_method_name(ui *gui, rect area, const method_config *config) {
    const theme *look = gui->theme;
    const method_info *method = config->method;
    const int lines = method->setting ? 2 : 1;
    area = centred(area, area.w, lines * NAME_LINE_HEIGHT);
    const rect title = cut_top(&area, NAME_LINE_HEIGHT);
    ui_label(gui, title, ALIGN_LEFT, TEXT_BUTTON, look->text, method->title);
    if (method->setting) {
        const short_string setting = method->setting->describe(&config->options);
        ui_label(gui, area, ALIGN_LEFT, TEXT_SMALL, look->dim, setting.text);
    }
}

static void add_bars(ui *gui, rect area, const chart_view *view, const bench_result *row) {
    const theme *look = gui->theme;
    const uint64_t checks = row->run.counts.checks;
    const figure_bar checks_bar = {.axis = &view->chart->checks,
                                   .figure = format_number(checks),
                                   .value = (double)checks,
                                   .node_tests = total_tests(row) - (double)checks,
                                   .paint = look->dim};
    figure_bar time_bar = {.figure = {"–"}, .is_empty = true};
    if (view->shows_times && !has_settled_time(row)) {
        time_bar.figure = format("%s", view->has_one_line ? "…" : MEASURING_TEXT);
    } else if (view->shows_times) {
        time_bar = (figure_bar){.axis = &view->chart->time,
                                .figure = format_duration(row->run.ms),
                                .value = row->run.ms,
                                .paint = row == view->best ? look->accent : look->dim};
    }
    if (view->has_one_line) {
        ui_label(gui, cut_left(&area, CHECKS_WIDTH), ALIGN_RIGHT, TEXT_BODY, look->text,
                 checks_bar.figure.text);
        ui_label(gui, cut_right(&area, TIME_WIDTH), ALIGN_RIGHT, TEXT_BODY, look->text,
                 time_bar.figure.text);
        cut_left(&area, look->padding);
        const figure_bar *only_bar = view->shows_times ? &time_bar : &checks_bar;
        add_track(gui, centred(area, area.w, BAR_HEIGHT), only_bar);
        return;
    }
    const rect time_column = cut_time_column(&area);
    cut_right(&area, look->padding);
    add_figure_bar(gui, area, &checks_bar);
    add_figure_bar(gui, time_column, &time_bar);
}

/* For a screen reader, which cannot tell what column a figure is in. */
static short_string describe_bars(const chart_view *view, const bench_result *row) {
    const uint64_t checks = row->run.counts.checks;
    const uint64_t node_tests = row->run.counts.node_tests;
    short_string words = format_count(checks, "check", "checks");
    if (node_tests > 0) {
        words =
            format("%s, %s", words.text, format_count(node_tests, "node test", "node tests").text);
    }
    if (!view->shows_times) {
        return words;
    }
    const short_string time =
        has_settled_time(row) ? format_duration(row->run.ms) : format(MEASURING_TEXT);
    return format("%s, %s", words.text, time.text);
}

/* Returns whether the row was clicked. */
static bool add_row(ui *gui, rect area, const chart_view *view, const bench_result *row) {
    const theme *look = gui->theme;
    const method_info *method = row->config.method;
    const short_string name = format("race-%s", method->name);
    const rect whole = {area.x - look->gap, area.y, area.w + 2 * look->gap, area.h};
    const bool is_chosen = method == view->chosen;
    if (is_chosen || ui_is_hovered(gui, name.text)) {
        ui_rect(gui, whole, look->control_radius, look->raised);
    }
    if (view->has_one_line) {
        ui_label(gui, cut_left(&area, SHORT_NAME_WIDTH), ALIGN_LEFT, TEXT_BUTTON, look->text,
                 method->title);
    } else {
        add_method_name(gui, cut_left(&area, NAME_WIDTH), &row->config);
    }
    if (finished(row)) {
        ui_begin_passage(gui);
        add_bars(gui, area, view, row);
        ui_end_passage(gui, PASSAGE_LABEL, describe_bars(view, row).text);
    } else if (row->runs > 0) {
        ui_label(gui, area, ALIGN_LEFT, TEXT_BODY, look->bad, "Gave up: too much work");
    } else {
        ui_label(gui, area, ALIGN_LEFT, TEXT_BODY, look->dim, "Waiting");
    }
    const bool is_clicked = ui_control(gui, whole, name.text, /*tooltip=*/NULL);
    ui_describe(gui, ROLE_LIST_ITEM, method->title, /*value=*/NULL)->is_on = is_chosen;
    return is_clicked;
}

/* ---- The whole chart ---- */

static void add_heading(ui *gui, size_t boxes, const chart_view *view) {
    const bench_result *best = view->best;
    const theme *look = gui->theme;
    const short_string box_count = format_count(boxes, "box", "boxes");
    const char *title = box_count.text;
    short_string subtitle = {"  under every method"};
    if (view->is_measuring) {
        title = "Measuring…";
        subtitle = format("  on %s", box_count.text);
    } else if (best) {
        title = best->config.method->title;
        subtitle = format("  is fastest on %s", box_count.text);
    }
    if (best && view->chart->was_compared) {
        ui_announce(gui, "fastest", format("%s is fastest on %s.", title, box_count.text).text);
    }
    rect row = ui_row(gui, look->line_heights[TEXT_TITLE]);
    ui_text_left(gui, &row, TEXT_TITLE, look->text, title);
    row.y += SUBTITLE_DROP;
    ui_text_left(gui, &row, TEXT_BODY, look->dim, subtitle.text);
}

static void add_column_titles(ui *gui, const chart_view *view) {
    const theme *look = gui->theme;
    rect row = ui_row(gui, look->line_heights[TEXT_SMALL]);
    if (view->has_one_line) {
        ui_label(gui, cut_left(&row, SHORT_NAME_WIDTH + CHECKS_WIDTH), ALIGN_RIGHT, TEXT_SMALL,
                 look->dim, "checks");
        ui_label(gui, cut_right(&row, TIME_WIDTH), ALIGN_RIGHT, TEXT_SMALL, look->dim, "time");
        const bool is_narrow = ui_text_width(gui, TEXT_SMALL, "log scale") + look->gap > row.w;
        ui_label(gui, row, ALIGN_RIGHT, TEXT_SMALL, look->dim, is_narrow ? "log" : "log scale");
        return;
    }
    cut_left(&row, NAME_WIDTH);
    const rect time_column = cut_time_column(&row);
    ui_label(gui, time_column, ALIGN_LEFT, TEXT_SMALL, look->dim, "time, log scale");
    ui_label(gui, row, ALIGN_LEFT, TEXT_SMALL, look->dim, "checks, log scale");
}

static short_string describe_agreement(const bar_chart *chart) {
    if (!chart->agree) {
        return format("Their pairs differ.");
    }
    const size_t finishers = count_finished_rows(chart);
    if (finishers < chart->count) {
        return format("All %zu that finish find the same pairs.", finishers);
    }
    return format("All %zu find the same pairs.", finishers);
}

/* The row is there even while it is empty, so that the chart keeps its height. */
static void add_agreement(ui *gui, const bar_chart *chart) {
    const theme *look = gui->theme;
    rect row = ui_row(gui, look->line_heights[TEXT_STRONG]);
    if (!chart->was_compared) {
        return;
    }
    const colour paint = chart->agree ? look->good : look->bad;
    const rect icon_area = cut_left(&row, ICON_SIZE);
    ui_icon(gui, icon_area, chart->agree ? ICON_TICK : ICON_CROSS, paint);
    cut_left(&row, look->gap);
    ui_text_left(gui, &row, TEXT_BODY, paint, describe_agreement(chart).text);
    ui_announce(gui, "agreement", describe_agreement(chart).text);
}

static int choose_row_height(const theme *look, size_t rows, int chart_height) {
    /* The heading, the columns' titles and the agreement. */
    const int other_rows = look->line_heights[TEXT_TITLE] + look->line_heights[TEXT_SMALL] +
                           look->line_heights[TEXT_STRONG];
    const int height = (chart_height - other_rows) / max_int((int)rows, 1);
    return (int)clamp(height, MIN_ROW_HEIGHT, MAX_ROW_HEIGHT);
}

static bool is_measuring(const bar_chart *chart) {
    for (size_t i = 0; i < chart->count; i++) {
        if (needs_more_runs(&chart->rows[i])) {
            return true;
        }
    }
    return false;
}

const method_info *add_bar_chart(ui *gui, const bar_chart *chart, size_t boxes, int height,
                                 bool shows_times, const method_info *chosen) {
    assert(chart->count <= MAX_METHODS);
    chart_view view = {.chart = chart, .shows_times = shows_times, .chosen = chosen};
    view.is_measuring = shows_times && is_measuring(chart);
    if (shows_times && !view.is_measuring) {
        const bool simple_only = false;
        view.best = fastest(chart->rows, chart->count, simple_only);
    }
    add_heading(gui, boxes, &view);
    const int row_height = choose_row_height(gui->theme, chart->count, height);
    view.has_one_line = row_height < TWO_LINE_HEIGHT;
    add_column_titles(gui, &view);
    const method_info *clicked = NULL;
    for (size_t i = 0; i < chart->count; i++) {
        const rect area = ui_row(gui, row_height);
        if (add_row(gui, area, &view, &chart->rows[i])) {
            clicked = chart->rows[i].config.method;
        }
    }
    add_agreement(gui, chart);
    return clicked;
}
