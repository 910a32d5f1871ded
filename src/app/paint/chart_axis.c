/* The logarithmic axes of the charts. */
#include "charts.h"

#include <assert.h>
#include <math.h>

enum { NS_PER_MS_DIGITS = 6, DIGITS_PER_UNIT = 3, GRID_LINE_WIDTH = 1 };

static const double smallest_time_ms = 1e-6;
static const double smallest_count = 1;

/* An axis grows downwards when a value is less than `min_room_below` times the axis's start. After
 * growing, it reaches at least from value / room_below to value * room_above. */
static const double min_room_below = 1.2;
static const double room_below = 2.5;
static const double room_above = 1.3;

void widen_axis(log_axis *self, double value) {
    const bool is_empty = self->first == self->last;
    const double smallest = self->is_time ? smallest_time_ms : smallest_count;
    value = fmax(value, smallest);
    if (is_empty || value / min_room_below < pow(10, self->first)) {
        const double start = fmax(value / room_below, smallest);
        self->first = (int)floor(log10(start));
    }
    if (is_empty || value > pow(10, self->last)) {
        const double last_power = ceil(log10(value * room_above));
        self->last = (int)fmax(last_power, self->first + 1);
    }
    assert(self->first < self->last);
}

double axis_share(const log_axis *self, double value) {
    if (value <= 0) {
        return 0;
    }
    const int powers = max_int(self->last - self->first, 1);
    return clamp((log10(value) - self->first) / powers, 0, 1);
}

short_string axis_label(const log_axis *self, int power) {
    static const char *const numbers[DIGITS_PER_UNIT] = {"1", "10", "100"};
    static const char *const count_units[] = {"", "k", "M", "G", "T", "P", "E"};
    static const char *const time_units[] = {" ns", " µs", " ms", " s", " ks", " Ms", " Gs"};
    const char *const *units = count_units;
    int zeros = power;
    if (self->is_time) {
        units = time_units;
        zeros += NS_PER_MS_DIGITS;
    }
    assert(zeros >= 0 && zeros < (int)COUNT_OF(count_units) * DIGITS_PER_UNIT);
    return format("%s%s", numbers[zeros % DIGITS_PER_UNIT], units[zeros / DIGITS_PER_UNIT]);
}

rect add_vertical_axis(ui *gui, rect area, const log_axis *axis) {
    const theme *look = gui->theme;
    const int label_height = look->line_heights[TEXT_SMALL];
    const rect labels = cut_left(&area, AXIS_LABEL_WIDTH);
    const int powers = axis->last - axis->first;
    if (powers == 0) {
        return area;
    }
    const bool is_crowded = area.h < powers * label_height;
    const int step = is_crowded ? 2 : 1;
    for (int power = axis->first; power <= axis->last; power += step) {
        const int above_bottom = (int)(area.h * axis_share(axis, pow(10, power)));
        const int y = area.y + area.h - above_bottom;
        const rect label = {labels.x, y - label_height / 2, labels.w - look->gap / 2, label_height};
        ui_rect(gui, (rect){area.x, y, area.w, GRID_LINE_WIDTH}, /*radius=*/0, look->edge);
        /* The passage's empty text hides the label from a screen reader. */
        ui_begin_passage(gui);
        ui_label(gui, label, ALIGN_RIGHT, TEXT_SMALL, look->dim, axis_label(axis, power).text);
        ui_end_passage(gui, PASSAGE_PARAGRAPH, "");
    }
    return area;
}
