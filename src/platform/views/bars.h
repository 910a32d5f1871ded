/* Each method's checks and time as bars on log scales: for the race, and for `compare --plot`. */
#ifndef BARS_H
#define BARS_H

#include "bench_result.h"
#include "log_axis.h"
#include "views.h"

typedef struct bar_chart {
    short_string title;
    const bench_result *rows;
    size_t count;
    result_axes axes;
    const method_info *highlighted; /* may be NULL */
    bool timings, judged, agree;
} bar_chart;

static inline log_axis make_axis(decades span, int from, int to, bool is_time) {
    return (log_axis){span.first, max_int(span.last, span.first + 1), from, to, is_time};
}

int bar_chart_height(const painter *brush, size_t rows);
void draw_bars(const painter *brush, rect room, const bar_chart *chart);

#endif
