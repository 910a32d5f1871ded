/* Checks and time against the method's setting, one above the other. The best is the lowest. */
#include "bars.h"
#include "tuning.h"

#include <string.h>

enum { Y_LABEL_COLUMNS = 7, TALLEST = 24 /* lines */ };

typedef struct plot {
    const painter *brush;
    const tuning *tool;
    int left, right;
} plot;

static double x_of(const plot *self, size_t index) {
    return self->left +
           (self->right - self->left) * ((double)index + 0.5) / (double)self->tool->count;
}

static short_string label_of(const tuning *tool, size_t index) {
    return tool->method->setting->describe(&tool->values[index].config.options);
}

static double value_of(const bench_result *one, bool is_time) {
    return is_time ? one->result.ms : tests_of(one);
}

static void draw_curve(const plot *self, int top, int bottom, bool is_time) {
    const painter *brush = self->brush;
    const tuning *tool = self->tool;
    decades span = {0};
    const bench_result *best = NULL;
    /* An automatic value is no point of the curve. */
    const size_t on_curve = tool->count - tool->method->setting->ends_automatic;
    for (const bench_result *one = tool->values; one < tool->values + tool->count; one++) {
        if (finished(one)) {
            widen_decades(&span, value_of(one, is_time), is_time ? 1e-6 : 1);
            bool is_best = !best || value_of(one, is_time) < value_of(best, is_time);
            best = is_best && one < tool->values + on_curve ? one : best;
        }
    }
    const log_axis y = make_axis(span, bottom, top + brush->line * 3 / 2, is_time);
    int end = write_text(brush, self->left, top, MUTED, is_time ? "time" : "checks and node tests");
    draw_rungs(brush, &y, self->left, self->right);
    point last = {0, 0};
    for (size_t i = 0; i < tool->count; i++) {
        const bench_result *one = &tool->values[i];
        point at = {x_of(self, i), axis_position(&y, value_of(one, is_time))};
        if (finished(one) && i > 0 && i < on_curve && finished(one - 1)) {
            stroke(&brush->page, last, at, brush->unit / 5.0, tool->method->colour, 1);
        }
        if (finished(one)) {
            ring(&brush->page, at, brush->unit * 0.15, brush->unit * 0.3, tool->method->colour);
        }
        if (one == best) {
            ring(&brush->page, at, brush->unit * 0.8, 2 * brush->hair, INK);
            short_string least =
                is_time ? format_duration(one->result.ms) : format_number((uint64_t)tests_of(one));
            write_text(brush, end, top, INK,
                       format(": least at %s, %s", label_of(tool, i).text, least.text).text);
        }
        last = at;
    }
}

/* Labels the values that have room, and shades the one that is set. */
static void draw_values(const plot *self, int top, int bottom, const bp_options *set) {
    const painter quiet = painter_quiet(self->brush);
    const tuning *tool = self->tool;
    const int width = (self->right - self->left) / (int)tool->count;
    int free_to = quiet.page.width;
    for (size_t i = tool->count; i-- > 0;) {
        short_string label = label_of(tool, i);
        int x = (int)x_of(self, i);
        int half = text_length(label.text) * quiet.cell / 2;
        if (strcmp(label.text, tool->method->setting->describe(set).text) == 0) {
            fill(&quiet.page, (rect){x - width / 2, top, width, bottom - top},
                 mix(PANEL, HAIRLINE, 150));
            write_centred(&quiet, x, bottom + quiet.line, INK, "now");
        }
        if (x + half + quiet.cell <= free_to) {
            write_centred(&quiet, x, bottom + quiet.unit / 4, MUTED, label.text);
            fill(&quiet.page, (rect){x, bottom, quiet.hair, quiet.unit / 2}, MUTED);
            free_to = x - half;
        }
    }
}

static void draw_tuning(const void *tool, const painter *brush, rect room, const lab *state) {
    const tuning *self = tool;
    const setting_info *setting = self->method->setting;
    if (!setting) {
        room.h = panel_size(brush, 0, brush->line).h;
        rect inside = draw_panel(brush, room);
        write_text(
            brush, inside.x, inside.y, INK,
            format("%s has no setting to chart; choose another method", self->method->name).text);
        return;
    }
    room.h = max_int(min_int(room.h, TALLEST * brush->line), 14 * brush->line);
    rect inside = draw_panel(brush, room);
    write_text(brush, inside.x, inside.y, INK,
               format("%s against its %s, on these %s", self->method->name, setting->name,
                      format_count(self->frame.count, "box", "boxes").text)
                   .text);
    write_right(brush, inside.x + inside.w, inside.y, MUTED,
                tuning_is_done(self) ? "← → set it" : "measuring…");
    const int top = draw_title_rule(brush, inside);
    const int bottom = inside.y + inside.h - 2 * brush->line;
    const int middle = (top + bottom) / 2;
    const plot both = {brush, self, inside.x + Y_LABEL_COLUMNS * brush->cell,
                       inside.x + inside.w - brush->cell};
    draw_values(&both, top, bottom, &state->panes[state->focus].config.options);
    draw_curve(&both, top, state->shows.timings ? middle - brush->line / 2 : bottom, false);
    if (state->shows.timings) {
        draw_curve(&both, middle, bottom, true);
    }
}

const tool_view tuning_view = {.draw_panel = draw_tuning};
