/* `compare --plot`: the race's bars as a picture of their own. */
#ifndef PLOT_H
#define PLOT_H

#include "bench_result.h"

/* The rows' pairs have been found to agree. */
bool save_plot(const char *path, size_t boxes, const bench_result *rows, size_t count,
               message *error);

#endif
