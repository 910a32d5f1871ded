#include "edges.h"

#include "radix_sort.h"

#include <math.h>

static double value_of(decimal number) {
    return number.is_long ? round_to_15_digits(number.value) : number.value;
}

static decimal half_of(decimal number, int sign) {
    number.value *= sign * 0.5;
    number.digits *= sign * 5;
    number.exponent--;
    return number;
}

void set_edges(exact_box *box, size_t axis, box_form form, decimal position, decimal extent) {
    if (form == CENTRE_AND_SIZE) {
        box->min[axis] = add_decimals(position, half_of(extent, -1));
        box->max[axis] = add_decimals(position, half_of(extent, 1));
    } else {
        box->min[axis] = value_of(position);
        box->max[axis] = form == TWO_CORNERS ? value_of(extent) : add_decimals(position, extent);
    }
}

/* The origin is within a factor of two of every coordinate, so subtracting it is exact. */
double choose_origin(double min, double max) {
    const double spread = max - min;
    if (spread == 0 || fmin(fabs(min), fabs(max)) < 16 * spread) {
        return 0;
    }
    const double unit = pow(10, floor(log10(spread)));
    return round_to_15_digits(floor(min / unit) * unit);
}

bp_box round_box(const exact_box *box, const double origin[2]) {
    return (bp_box){(float)(box->min[0] - origin[0]), (float)(box->min[1] - origin[1]),
                    (float)(box->max[0] - origin[0]), (float)(box->max[1] - origin[1])};
}

static int by_value(const void *a, const void *b) {
    const double left = **(double *const *)a;
    const double right = **(double *const *)b;
    return (left > right) - (left < right);
}

/* Rounds a run of edges that share their nearest float, so that edges that differ get different
 * floats, all above `last`. Returns the greatest float that it used. */
static float round_run(double **run, size_t count, float last) {
    for (size_t i = 1; i < count; i++) {
        if (*run[i] < *run[i - 1]) {
            qsort(run, count, sizeof *run, by_value);
            break;
        }
    }
    double previous = NAN;
    for (size_t i = 0; i < count; i++) {
        if (*run[i] != previous) {
            previous = *run[i];
            last = (float)previous > last ? (float)previous : nextafterf(last, INFINITY);
        }
        *run[i] = last;
    }
    return last;
}

/* Moves apart the edges that differ but would round to one float. `run` is scratch space. */
static void separate_edges(exact_box *boxes, size_t axis, const uint64_t *sorted, size_t count,
                           double **run) {
    float last = -INFINITY;
    for (size_t i = 0, length = 0; i < count; i++) {
        const bool ends_run = i + 1 == count || sorted[i] >> 32 != sorted[i + 1] >> 32;
        if (i + 34 < count) {
            const bool is_in_run = sorted[i + 32] >> 32 == sorted[i + 33] >> 32;
            __builtin_prefetch(edge_at(boxes, axis, (uint32_t)sorted[i + 32] * is_in_run));
            __builtin_prefetch(edge_at(boxes, axis, (uint32_t)sorted[i + 33] * is_in_run));
        }
        if (ends_run && length == 0 && key_value(sorted[i]) > last) {
            last = key_value(sorted[i]); /* the usual case, which need not fetch the edge */
            continue;
        }
        run[length++] = edge_at(boxes, axis, (uint32_t)sorted[i]);
        if (ends_run) {
            last = round_run(run, length, last);
            length = 0;
        }
    }
}

bp_box *round_edges(exact_box *boxes, size_t count, const double origin[2]) {
    const size_t edges = 2 * count;
    uint64_t *keys = calloc(edges + 2, sizeof *keys);
    uint64_t *sorted = calloc(edges + 2, sizeof *sorted);
    if (!keys || !sorted) {
        free(keys);
        free(sorted);
        return NULL;
    }
    for (size_t axis = 0; axis < 2; axis++) {
        for (uint32_t i = 0; i < edges; i++) {
            keys[i] = sort_key((float)(*edge_at(boxes, axis, i) -= origin[axis]), i);
        }
        sort_keys(keys, sorted, edges);
        separate_edges(boxes, axis, sorted, edges, (void *)keys);
    }
    free(keys);
    bp_box *rounded = (void *)sorted; /* reused: it is the right size */
    for (size_t i = 0; i < count; i++) {
        rounded[i] = round_box(&boxes[i], (double[]){0, 0});
    }
    return rounded;
}
