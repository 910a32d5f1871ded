/* A logarithmic axis over whole powers of ten, for times in ms or for counts. */
#ifndef LOG_AXIS_H
#define LOG_AXIS_H

#include "painter.h"

#include <math.h>

typedef struct log_axis {
    int first, last; /* powers of ten */
    int from, to;    /* their pixels */
    bool is_time;
} log_axis;

static inline double axis_position(const log_axis *axis, double value) {
    double share = value > 0 ? (log10(value) - axis->first) / (axis->last - axis->first) : 0;
    return axis->from + fmax(0, fmin(share, 1)) * (axis->to - axis->from);
}

static inline int tick_position(const log_axis *axis, int power) {
    return axis->from +
           (axis->to - axis->from) * (power - axis->first) / (axis->last - axis->first);
}

/* "100k", "10 µs" */
static inline short_string tick_label(const log_axis *axis, int power) {
    static const char *const counts[] = {"", "k", "M", "G", "T", "P", "E"};
    static const char *const times[] = {" ns", " µs", " ms", " s", " ks", " Ms", " Gs"};
    int steps = axis->is_time ? power + 6 : power;
    return format("%.*s%s", steps % 3 + 1, "100", (axis->is_time ? times : counts)[steps / 3]);
}

/* A line across the plot and a label to its left, for each power of a vertical axis. */
static inline void draw_rungs(const painter *brush, const log_axis *y, int left, int right) {
    const int apart = (y->from - y->to) / (y->last - y->first);
    for (int power = y->first; power <= y->last; power++) {
        int at = tick_position(y, power);
        fill(&brush->page, (rect){left, at, right - left + brush->hair, brush->hair},
             power == y->first ? FRAME : HAIRLINE);
        if (apart >= brush->line * 3 / 4 || (power - y->first) % 2 == 0) {
            write_right(brush, left - brush->unit, at - brush->line / 2, MUTED,
                        tick_label(y, power).text);
        }
    }
}

#endif
