#include "edges.h"

#include "radix_sort.h"

#include <math.h>

static double value_of(decimal number) {
    return number.is_long ? round_to_15_digits(number.value) : number.value;
}

/* Half of a number, times `sign`. To stay exact, it multiplies the digits by 5 and lowers the
 * exponent by one. */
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

/* The origin is 0 unless the coordinates' distance from 0 is at least 16 times their spread. An
 * origin that is not 0 is therefore within a factor of two of every coordinate, which makes
 * subtracting it exact in floating point. */
double choose_origin(double min, double max) {
    const double spread = max - min;
    if (spread == 0 || fmin(fabs(min), fabs(max)) < 16 * spread) {
        return 0;
    }
    const double unit = pow(10, floor(log10(spread)));
    return round_to_15_digits(floor(min / unit) * unit);
}

bp_box round_box(const exact_box *box, const double origin[2]) {
    return (bp_box){.min_x = (float)(box->min[0] - origin[0]),
                    .min_y = (float)(box->min[1] - origin[1]),
                    .max_x = (float)(box->max[0] - origin[0]),
                    .max_y = (float)(box->max[1] - origin[1])};
}

static int by_value(const void *a, const void *b) {
    const double left = **(double *const *)a;
    const double right = **(double *const *)b;
    if (left < right) {
        return -1;
    }
    return left > right ? 1 : 0;
}

/* `run` points to edges that all have the same nearest float. This replaces each with a float above
 * `last`, stepping up to the next float where needed, so that edges that differ stay different and
 * in order. Returns the greatest float that it used. */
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
            if ((float)previous > last) {
                last = (float)previous;
            } else {
                last = nextafterf(last, INFINITY);
            }
        }
        *run[i] = last;
    }
    return last;
}

/* The high half of a sort key is an edge's nearest float, and the low half is the edge's number. */
static bool share_a_float(uint64_t key, uint64_t other) {
    return key >> 32 == other >> 32;
}

/* Prefetches the edges of two keys if they have the same nearest float, since separate_edges will
 * then read them. Otherwise the multiplication turns both edge numbers into 0, so the same harmless
 * address is fetched, with no branch for the processor to mispredict. The function must be inlined,
 * or gcc drops the call as having no effect. */
__attribute__((always_inline)) static inline void prefetch_if_shared(exact_box *boxes, size_t axis,
                                                                     const uint64_t keys[2]) {
    const bool is_needed = share_a_float(keys[0], keys[1]);
    __builtin_prefetch(edge_at(boxes, axis, (uint32_t)keys[0] * is_needed));
    __builtin_prefetch(edge_at(boxes, axis, (uint32_t)keys[1] * is_needed));
}

/* Moves apart the edges that differ but would round to one float. `run` is scratch space. */
static void separate_edges(exact_box *boxes, size_t axis, const uint64_t *sorted, size_t count,
                           double **run) {
    enum { PREFETCH_DISTANCE = 32 };
    float last = -INFINITY;
    size_t length = 0;
    for (size_t i = 0; i < count; i++) {
        const bool ends_run = i + 1 == count || !share_a_float(sorted[i], sorted[i + 1]);
        if (i + PREFETCH_DISTANCE + 2 < count) {
            prefetch_if_shared(boxes, axis, &sorted[i + PREFETCH_DISTANCE]);
        }
        if (ends_run && length == 0 && key_value(sorted[i]) > last) {
            last = key_value(sorted[i]); /* the usual case, which need not fetch the edge */
            continue;
        }
        run[length] = edge_at(boxes, axis, (uint32_t)sorted[i]);
        length++;
        if (ends_run) {
            last = round_run(run, length, last);
            length = 0;
        }
    }
}

bp_box *round_edges(exact_box *boxes, size_t count, const double origin[2]) {
    const size_t edges = 2 * count;
    /* The two extra keys keep each size above 0 when there are no boxes. */
    uint64_t *keys = calloc(edges + 2, sizeof *keys);
    uint64_t *sorted = calloc(edges + 2, sizeof *sorted);
    if (!keys || !sorted) {
        free(keys);
        free(sorted);
        return NULL;
    }
    for (size_t axis = 0; axis < 2; axis++) {
        for (uint32_t i = 0; i < edges; i++) {
            double *edge = edge_at(boxes, axis, i);
            *edge -= origin[axis];
            keys[i] = sort_key((float)*edge, i);
        }
        sort_keys(keys, sorted, edges);
        /* `keys` is not needed after the sort, so its memory is reused as scratch space. */
        separate_edges(boxes, axis, sorted, edges, (void *)keys);
    }
    free(keys);
    bp_box *rounded = (void *)sorted; /* reused: two keys are the size of one box */
    const double no_origin[2] = {0, 0};
    for (size_t i = 0; i < count; i++) {
        rounded[i] = round_box(&boxes[i], no_origin);
    }
    return rounded;
}
