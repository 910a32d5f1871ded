#include "advice.h"

#include "groups.h"

#include <assert.h>
#include <ctype.h>
#include <math.h>
#include <stdlib.h>

enum { MAX_SAMPLES = 100000 }; /* boxes from which the percentiles of size are taken */

/* Crowding is measured on a square grid with about BOXES_PER_CELL boxes to a cell, and with between
 * COARSEST_SIDE and FINEST_SIDE cells along each side. */
enum { BOXES_PER_CELL = 16, COARSEST_SIDE = 3, FINEST_SIDE = 32 };

enum { TRYING_FRAMES = 5 }; /* the frames over which `tune` times each value of a setting */

/* Cuts the range from `low` to `high` into `slots` equal parts, and returns the index of the part
 * that holds the midpoint of `min` and `max`. */
static size_t slot_of(double min, double max, double low, double high, size_t slots) {
    double place = ((min + max) / 2 - low) / (high - low) * (double)slots;
    return place > 0 ? (size_t)fmin(place, (double)slots - 1) : 0;
}

static double measure_crowding(const world *boxes) {
    size_t side = (size_t)fmin(sqrt((double)boxes->count / BOXES_PER_CELL), FINEST_SIDE);
    if (side < COARSEST_SIDE) {
        return NAN;
    }
    double loads[FINEST_SIDE * FINEST_SIDE] = {0};
    for (size_t i = 0; i < boxes->count; i++) {
        const bp_box *box = &boxes->boxes[i];
        const bp_box *all = &boxes->bounds;
        const size_t row = slot_of(box->min_y, box->max_y, all->min_y, all->max_y, side);
        const size_t column = slot_of(box->min_x, box->max_x, all->min_x, all->max_x, side);
        loads[row * side + column]++;
    }
    size_t cells = side * side;
    sort_doubles(loads, cells);
    const double tenth_of_cells = (double)cells / 10;
    double held = 0;
    for (size_t i = 0; i < cells; i++) {
        /* Only the fullest tenth of the cells are added up. If that is not a whole number of cells,
         * the last one has a weight below 1. */
        const double weight = fmax(0, fmin(tenth_of_cells - (double)i, 1));
        held += loads[cells - 1 - i] * weight;
    }
    return held / (double)boxes->count;
}

static double longer_side(const bp_box *box) {
    return fmax((double)box->max_x - box->min_x, (double)box->max_y - box->min_y);
}

bool measure_boxes(const world *boxes, box_stats *result) {
    assert(boxes->count > 0);
    size_t count = boxes->count < MAX_SAMPLES ? boxes->count : MAX_SAMPLES;
    double *sides = malloc(count * sizeof *sides);
    if (!sides) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        const uint64_t sampled = (uint64_t)i * boxes->count / count; /* evenly spaced */
        sides[i] = longer_side(&boxes->boxes[sampled]);
    }
    sort_doubles(sides, count);
    const size_t five_percent = count / 20;
    *result = (box_stats){.small = sides[five_percent],
                          .typical = sides[count / 2],
                          .large = sides[count - 1 - five_percent],
                          .crowding = measure_crowding(boxes)};
    free(sides);
    for (size_t i = 0; i < boxes->count; i++) {
        /* This loop avoids fmax, because GCC 12 for AArch64 crashes while vectorising it. */
        double side = longer_side(&boxes->boxes[i]);
        if (side > result->largest) {
            result->largest = side;
        }
    }
    return true;
}

/* Gives the entry the nth value to try for its method's setting. False if there is no such value.
 */
static bool use_nth_setting(bench_result *entry, const world *boxes, unsigned nth) {
    const setting_info *setting = entry->config.method->setting;
    if (!setting || !setting->try_value) {
        return false;
    }
    return setting->try_value(&entry->config.options, boxes, nth);
}

const bench_result *fastest(const bench_result *rows, size_t count, bool simple_only) {
    const bench_result *best = NULL;
    for (const bench_result *row = rows; row < rows + count; row++) {
        if (!finished(row)) {
            continue;
        }
        if (simple_only && row->config.method->vectorised) {
            continue;
        }
        if (!best || row->run.ms < best->run.ms) {
            best = row;
        }
    }
    return best;
}

/* The budget for trying another value of a setting, when `rival` is the result to beat. A value
 * that needs far more checks than the rival cannot win, so a lower budget stops it early. */
static uint64_t budget_to_beat(const comparison *runs, const bench_result *rival, uint64_t budget) {
    if (!finished(rival)) {
        return budget;
    }
    const uint64_t most_boxes = largest_group_size(runs->recording ? runs->recording : runs->start);
    enum { TIMES_THE_RIVAL = 3, SPARE_CHECKS_PER_BOX = 100 };
    const uint64_t too_many =
        TIMES_THE_RIVAL * rival->run.counts.checks + SPARE_CHECKS_PER_BOX * most_boxes;
    return too_many < budget ? too_many : budget;
}

/* Runs the row's method with each value of its setting, and leaves the fastest in `best`. It
 * changes runs->budget, which the caller must restore. */
static bool try_settings(comparison *runs, const bench_result *row, bench_result *best,
                         size_t *tried, message *error) {
    const uint64_t budget = runs->budget;
    bench_result entry = *row;
    *best = (bench_result){0};
    *tried = 0;
    while (use_nth_setting(&entry, runs->start, (unsigned)*tried)) {
        *tried += 1;
        const bench_result *rival = finished(best) ? best : row;
        runs->budget = budget_to_beat(runs, rival, budget);
        if (!comparison_run(runs, &entry, error)) {
            return false;
        }
        const bool is_fastest = !finished(best) || entry.run.ms < best->run.ms;
        if (finished(&entry) && is_fastest) {
            *best = entry;
        }
    }
    return true;
}

bool tune(comparison *runs, const bench_result *row, bench_result *best, size_t *tried,
          message *error) {
    const size_t frames = runs->frames;
    const uint64_t budget = runs->budget;
    if (runs->frames > TRYING_FRAMES) {
        runs->frames = TRYING_FRAMES;
    }
    const bool ok = try_settings(runs, row, best, tried, error);
    runs->frames = frames;
    runs->budget = budget;
    if (!ok) {
        return false;
    }
    if (!finished(best)) {
        return true;
    }
    /* The winner of many short tries was partly lucky, so it runs again over all the frames. */
    return comparison_run(runs, best, error);
}

static short_string in_capitals(const char *word) {
    short_string result = format("%s", word);
    for (char *c = result.text; *c; c++) {
        *c = (char)toupper((unsigned char)*c);
    }
    return result;
}

short_string describe_options(const method_config *config, const bp_box *bounds) {
    const bp_options *options = &config->options;
    const setting_info *setting = config->method->setting;
    short_string fields = format(".size = sizeof(bp_options), .method = BP_METHOD_%s",
                                 in_capitals(bp_method_name(config->method->library)).text);
    if (setting) {
        setting->print_fields(options, &fields);
    }
    if (options->strict) {
        add_to_list(&fields, ".strict = 1");
    }
    if (config->method->vectorised && options->kernel != BP_KERNEL_BEST) {
        const short_string kernel = in_capitals(bp_kernel_name(options->kernel));
        add_to_list(&fields, format(".kernel = BP_KERNEL_%s", kernel.text).text);
    }
    const bool divides_bounds = setting && setting->divides_bounds;
    if (bounds && divides_bounds) {
        const short_string field = format(".bounds = {%.9g, %.9g, %.9g, %.9g}", bounds->min_x,
                                          bounds->min_y, bounds->max_x, bounds->max_y);
        add_to_list(&fields, field.text);
    }
    if (options->threads > 1) {
        add_to_list(&fields, format(".threads = %u, .parallel_for = yours", options->threads).text);
    }
    return format("{%s}", fields.text);
}
