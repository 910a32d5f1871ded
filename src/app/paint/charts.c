#include "charts.h"

#include "advice.h"
#include "png_file.h"

#include <math.h>
#include <stdlib.h>

enum {
    NAME_WIDTH = 100,
    BAR_HEIGHT = 8,
    MIN_BAR_ROW = 36,
    MAX_BAR_ROW = 60,
    PLOT_WIDTH = 640,
    PLOT_SCALE = 2
};

void widen_axis(log_axis *self, double value) {
    const bool is_empty = self->first == self->last;
    const double floor_value = self->is_time ? 1e-6 : 1;
    value = fmax(value, floor_value);
    if (is_empty || value / 1.2 < pow(10, self->first)) {
        self->first = (int)floor(log10(fmax(value / 2.5, floor_value)));
    }
    if (is_empty || value > pow(10, self->last)) {
        self->last = (int)fmax(ceil(log10(value * 1.3)), self->first + 1);
    }
}

double axis_share(const log_axis *self, double value) {
    return value > 0
               ? clamp((log10(value) - self->first) / max_int(self->last - self->first, 1), 0, 1)
               : 0;
}

short_string axis_label(const log_axis *self, int power) {
    static const char *const counts[] = {"", "k", "M", "G", "T", "P", "E"};
    static const char *const times[] = {" ns", " µs", " ms", " s", " ks", " Ms", " Gs"};
    const int digits = self->is_time ? power + 6 : power;
    return format("%.*s%s", digits % 3 + 1, "100", (self->is_time ? times : counts)[digits / 3]);
}

rect add_vertical_axis(ui *gui, rect area, const log_axis *axis) {
    const theme *look = gui->theme;
    const int line = look->line_heights[TEXT_SMALL];
    const rect labels = cut_left(&area, AXIS_LABEL_WIDTH);
    const int every = area.h < (axis->last - axis->first) * line ? 2 : 1;
    for (int power = axis->first; power <= axis->last && axis->last > axis->first; power += every) {
        const int y = area.y + area.h - (int)(area.h * axis_share(axis, pow(10, power)));
        ui_rect(gui, (rect){area.x, y, area.w, 1}, 0, look->edge);
        ui_label(gui, (rect){labels.x, y - line / 2, labels.w - look->gap / 2, line}, ALIGN_RIGHT,
                 TEXT_SMALL, look->dim, axis_label(axis, power).text);
    }
    return area;
}

void fit_bar_chart(bar_chart *chart) {
    chart->time.is_time = true;
    for (const bench_result *row = chart->rows; row < chart->rows + chart->count; row++) {
        if (finished(row)) {
            widen_axis(&chart->checks, (double)row->run.counts.checks);
            widen_axis(&chart->checks, total_tests(row));
            widen_axis(&chart->time, row->run.ms);
        }
    }
}

static void add_bar_part(ui *gui, rect track, double share, colour paint) {
    track.w = max_int((int)(track.w * share), BAR_HEIGHT);
    ui_rect(gui, track, BAR_HEIGHT / 2.0, paint);
}

/* A figure over its bar. `total` is the figure and whatever is counted apart from it. */
static void add_figure_bar(ui *gui, rect area, const log_axis *axis, const char *figure,
                           double value, double total, colour paint) {
    const theme *look = gui->theme;
    area = centred(area, area.w, look->line_heights[TEXT_BODY] + BAR_HEIGHT + 2);
    const rect track = cut_bottom(&area, BAR_HEIGHT);
    ui_text_left(gui, &area, TEXT_BODY, look->text, figure);
    if (total > value) {
        const short_string more =
            format("  + %s node tests", format_number((uint64_t)(total - value)).text);
        ui_text_left(gui, &area, TEXT_SMALL, look->dim,
                     ui_text_width(gui, TEXT_SMALL, more.text) <= area.w ? more.text : "");
    }
    add_bar_part(gui, track, 1, look->edge);
    if (value >= 0) {
        add_bar_part(gui, track, axis_share(axis, total), mix(look->edge, paint, 100));
        add_bar_part(gui, track, axis_share(axis, value), paint);
    }
    for (int power = axis->first + 1; value >= 0 && power < axis->last; power++) {
        ui_rect(gui,
                (rect){track.x + (int)(track.w * axis_share(axis, pow(10, power))), track.y, 2,
                       track.h},
                0, look->panel);
    }
}

static bool add_bar_row(ui *gui, const bar_chart *chart, const bench_result *row, rect area,
                        bool shows_times, const method_info *chosen, bool is_best) {
    const theme *look = gui->theme;
    const method_info *method = row->config.method;
    const short_string name = format("race-%s", method->name);
    const rect whole = {area.x - look->gap, area.y, area.w + 2 * look->gap, area.h};
    if (method == chosen || ui_is_hovered(gui, name.text)) {
        ui_rect(gui, whole, look->control_radius, look->raised);
    }
    rect names =
        centred(cut_left(&area, NAME_WIDTH), NAME_WIDTH, method->setting ? MIN_BAR_ROW - 4 : 16);
    ui_label(gui, cut_top(&names, 16), ALIGN_LEFT, TEXT_BUTTON, look->text, method->title);
    if (method->setting) {
        ui_label(gui, names, ALIGN_LEFT, TEXT_SMALL, look->dim,
                 method->setting->describe(&row->config.options).text);
    }
    if (finished(row)) {
        const rect time = cut_right(&area, area.w * 2 / 5);
        area.w -= look->padding;
        add_figure_bar(gui, area, &chart->checks, format_number(row->run.counts.checks).text,
                       (double)row->run.counts.checks, total_tests(row), look->dim);
        add_figure_bar(gui, time, &chart->time,
                       shows_times ? format_duration(row->run.ms).text : "–",
                       shows_times ? row->run.ms : -1, shows_times ? row->run.ms : -1,
                       is_best ? look->accent : look->dim);
    } else {
        ui_label(gui, area, ALIGN_LEFT, TEXT_BODY, row->runs ? look->bad : look->dim,
                 row->runs ? "Gave up: too much work" : "Waiting");
    }
    return ui_control(gui, whole, name.text, NULL);
}

static void add_agreement(ui *gui, const bar_chart *chart) {
    size_t done = 0;
    for (size_t i = 0; i < chart->count; i++) {
        done += finished(&chart->rows[i]);
    }
    rect row = ui_row(gui, gui->theme->row_height);
    const colour paint = chart->agree ? gui->theme->good : gui->theme->bad;
    if (chart->was_compared) {
        ui_icon(gui, cut_left(&row, ICON_SIZE), chart->agree ? ICON_TICK : ICON_CROSS, paint);
        cut_left(&row, gui->theme->gap);
        ui_text_left(gui, &row, TEXT_BODY, paint,
                     chart->agree ? format("All %zu %sfind the same pairs.", done,
                                           done < chart->count ? "that finish " : "")
                                        .text
                                  : "Their pairs differ.");
    }
}

const method_info *add_bar_chart(ui *gui, const bar_chart *chart, size_t boxes, int height,
                                 bool shows_times, const method_info *chosen) {
    const theme *look = gui->theme;
    const bench_result *best = shows_times ? fastest(chart->rows, chart->count, false) : NULL;
    const short_string subject = format_count(boxes, "box", "boxes");
    rect row = ui_row(gui, look->line_heights[TEXT_FIGURE]);
    ui_text_left(gui, &row, TEXT_TITLE, look->text,
                 best ? best->config.method->title : subject.text);
    row.y += 4;
    ui_text_left(gui, &row, TEXT_BODY, look->dim,
                 best ? format("  is fastest on %s", subject.text).text : "  under every method");
    row = ui_row(gui, look->row_height);
    cut_left(&row, NAME_WIDTH);
    ui_label(gui, cut_right(&row, row.w * 2 / 5), ALIGN_LEFT, TEXT_SMALL, look->dim,
             "time, log scale");
    ui_label(gui, row, ALIGN_LEFT, TEXT_SMALL, look->dim, "checks, log scale");
    const int row_height =
        (int)clamp((height - look->line_heights[TEXT_FIGURE] - 2 * look->row_height) /
                       fmax((double)chart->count, 1),
                   MIN_BAR_ROW, MAX_BAR_ROW);
    const method_info *clicked = NULL;
    for (const bench_result *each = chart->rows; each < chart->rows + chart->count; each++) {
        if (add_bar_row(gui, chart, each, ui_row(gui, row_height), shows_times, chosen,
                        each == best)) {
            clicked = each->config.method;
        }
    }
    add_agreement(gui, chart);
    return clicked;
}

bool save_plot(const char *path, const theme *look, size_t boxes, const bench_result *rows,
               size_t count, message *error) {
    bar_chart chart = {.count = count, .agree = true};
    size_t done = 0;
    for (size_t i = 0; i < count; i++) {
        chart.rows[i] = rows[i];
        done += finished(&rows[i]);
    }
    chart.was_compared = done > 1;
    fit_bar_chart(&chart);
    canvas picture = {0};
    ui *gui = calloc(1, sizeof *gui);
    bool ok = (gui || fail(error, "out of memory")) && (gui->glyphs = glyph_cache_open(error));
    if (ok) {
        const rect room = {0, 0, PLOT_WIDTH, MAX_METHODS * 2 * MAX_BAR_ROW};
        gui->theme = look;
        ui_begin(gui, room);
        ui_begin_panel(gui, "plot", grow(room, -look->margin), ANCHOR_TOP, look->padding * 3 / 2);
        add_bar_chart(gui, &chart, boxes, room.h, true, NULL);
        ok = canvas_resize(&picture, PLOT_WIDTH * PLOT_SCALE,
                           (ui_end_panel(gui).h + 2 * look->margin) * PLOT_SCALE, error);
        if (ok) {
            fill_rect(&picture, canvas_area(&picture), look->ground);
            paint_draw_list(&gui->list, &picture, gui->glyphs, PLOT_SCALE);
            ok = save_png(&picture, path, error);
        }
        glyph_cache_close(gui->glyphs);
    }
    canvas_free(&picture);
    free(gui);
    return ok;
}
