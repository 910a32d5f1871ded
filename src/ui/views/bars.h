/* Each method's checks and time as bars on log scales: for the race, and for `compare --plot`. */
#ifndef BARS_H
#define BARS_H

#include "standing.h"
#include "views.h"

typedef struct bar_chart {
    phrase title;
    const standing *rows;
    size_t count;
    const method_row *highlighted; /* may be NULL */
    bool timings, judged, agree;
} bar_chart;

int bar_chart_height(const painter *brush, size_t rows);
void draw_bars(const painter *brush, rect room, const bar_chart *chart);

#endif
