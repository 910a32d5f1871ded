/* What a set of boxes is like, and which settings suit it. */
#ifndef ADVICE_H
#define ADVICE_H

#include "comparison.h"

typedef struct box_stats {
    /* A box's size is the length of its longer side. These are the 5th, 50th and 95th percentiles
     * of the sizes, and the maximum. */
    double small, typical, large, largest;
    /* The share of the boxes in the fullest tenth of the world: about 0.15 if they are spread
     * evenly, up to 1. NaN if there are too few to say. */
    double crowding;
} box_stats;

/* `boxes` must hold at least one box. False when memory runs out. */
bool measure_boxes(const world *boxes, box_stats *result);

/* Returns the row with the lowest time, or NULL if no row finished. `simple_only` leaves out the
 * methods that use vector instructions. */
const bench_result *fastest(const bench_result *rows, size_t count, bool simple_only);

/* Runs a row's method with a range of values for its setting, and leaves the fastest in `best`.
 * `*tried` gets the number of values. best->runs is 0 if no run finished, or if there was no value
 * to try. */
bool tune(comparison *runs, const bench_result *row, bench_result *best, size_t *tried,
          message *error);

/* A C initialiser for the bp_options that reproduce a library method's settings. `bounds` may be
 * NULL, and is included only for a method that divides up the world's bounds. */
short_string describe_options(const method_config *config, const bp_box *bounds);

#endif
