/* What the race, the two charts and `compare --plot` share: logarithmic axes and a bar chart. */
#ifndef CHARTS_H
#define CHARTS_H

#include "timing.h"
#include "widgets.h"

/* ---- chart_axis.c ---- */

/* A logarithmic axis over whole powers of ten. Zeroed, it holds no values yet. */
typedef struct log_axis {
    int first, last; /* the exponents at its ends: 0 and 3 span 1 to 1,000 */
    bool is_time;    /* its values are times in ms, and not counts */
} log_axis;

/* Makes the axis hold the value, with room to spare. It never narrows, so it seldom jumps. */
void widen_axis(log_axis *self, double value);

/* Where a value lies: from 0 at the axis's first power to 1 at its last. */
double axis_share(const log_axis *self, double value);

/* The label for a power of ten, such as "100k" or "10 µs". */
short_string axis_label(const log_axis *self, int power);

enum { AXIS_LABEL_WIDTH = 48 };

/* Draws a vertical axis and its lines in an area, and returns the part that is left for points. */
rect add_vertical_axis(ui *gui, rect area, const log_axis *axis);

/* ---- bar_chart.c ---- */

typedef struct bar_chart {
    bench_result rows[MAX_METHODS];
    size_t count;
    log_axis checks, time;
    bool was_compared, agree; /* whether the pairs have been compared, and were the same */
} bar_chart;

/* Widens the axes to hold every row. */
void fit_bar_chart(bar_chart *chart);

size_t count_finished_rows(const bar_chart *chart);

/* Adds the chart to the open panel, sizing its rows to fill about `height`. The row of `chosen` is
 * highlighted. Returns the method whose row was clicked, or NULL. */
const method_info *add_bar_chart(ui *gui, const bar_chart *chart, size_t boxes, int height,
                                 bool shows_times, const method_info *chosen);

/* ---- plot_file.c ---- */

/* Saves the bar chart as a PNG file. The caller has checked that the rows' pairs agree. */
bool save_plot(const char *path, const theme *look, size_t boxes, const bench_result *rows,
               size_t count, message *error);

#endif
