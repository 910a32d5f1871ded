#include "saved_edges.h"

#include "radix_sort.h"
#include "text.h"

#include <math.h>

/* The decimal with the fewest places that rounds to `value`, as a double or as a float. False if
 * it needs an exponent, or more than 15 digits. */
static bool find_places(double value, bool as_float, decimal *found) {
    double power = 1;
    for (int places = 0; places <= 22 && fabs(value) * power < 1e15; places++) {
        const double digits = rint(value * power);
        *found = (decimal){.value = digits / power, .digits = (int64_t)digits, .exponent = -places};
        if (as_float ? (float)found->value == (float)value : found->value == value) {
            return true;
        }
        power *= 10;
    }
    return false;
}

decimal decimal_of(double value) {
    decimal found;
    if (!find_places(value, false, &found)) {
        read_decimal(format("%.14e", value).text, &found);
        found.is_long = found.value != value;
        found.value = value;
    }
    return found;
}

double float_to_decimal(float value, double origin) {
    decimal found;
    bool is_found = find_places(value, true, &found);
    for (int places = 0; !is_found; places++) {
        is_found =
            read_decimal(format("%.*e", places, value).text, &found) && (float)found.value == value;
    }
    return origin == 0 ? found.value : round_to_15_digits(add_decimals(found, decimal_of(origin)));
}

size_t find_written_numbers(const world *boxes, size_t i, const char *numbers[6]) {
    const uint32_t row = source_row(boxes, i);
    size_t count = 0;
    for (const char *at = row != BP_NONE && boxes->source->boxes ? row_numbers(boxes->source, row)
                                                                 : "";
         *at; at = strchr(at, ',') + 1) {
        numbers[count++] = at;
    }
    return count;
}

static float edge_of(const bp_box *box, size_t axis, bool is_max) {
    const float edges[2][2] = {{box->min_x, box->max_x}, {box->min_y, box->max_y}};
    return edges[axis][is_max];
}

static bool is_unmoved_edge(const world *boxes, size_t i, size_t axis, bool is_max) {
    const uint32_t row = source_row(boxes, i);
    return row != BP_NONE && boxes->source->boxes &&
           edge_of(&boxes->boxes[i], axis, is_max) ==
               edge_of(&boxes->source->boxes[row], axis, is_max);
}

bool is_unmoved(const world *boxes, size_t i, size_t axis) {
    return is_unmoved_edge(boxes, i, axis, false) && is_unmoved_edge(boxes, i, axis, true);
}

static decimal read_written(const char *text) {
    char number[MAX_NUMBER_BYTES];
    decimal read;
    (void)snprintf(number, sizeof number, "%.*s", (int)strcspn(text, ","), text);
    read_decimal(number, &read);
    return read;
}

/* An edge that has not moved is the file's. */
static void recover_edges(const world *boxes, size_t i, size_t axis, exact_box *box) {
    const double origin = boxes->source ? boxes->source->origin[axis] : 0;
    const bool has_min = is_unmoved_edge(boxes, i, axis, false);
    const bool has_max = is_unmoved_edge(boxes, i, axis, true);
    const char *numbers[6];
    if ((has_min || has_max) && find_written_numbers(boxes, i, numbers) >= 4) {
        set_edges(box, axis, boxes->source->form, read_written(numbers[axis]),
                  read_written(numbers[axis + 2]));
    }
    if (!has_min) {
        box->min[axis] = float_to_decimal(edge_of(&boxes->boxes[i], axis, false), origin);
    }
    if (!has_max) {
        box->max[axis] = float_to_decimal(edge_of(&boxes->boxes[i], axis, true), origin);
    }
}

/* The next decimal of 15 digits, up or down. */
static double next_decimal(double value, int direction) {
    const double unit = pow(10, floor(log10(fmax(fabs(value), 1e-280))) - 14);
    return round_to_15_digits(value + direction * unit);
}

/* A moved edge may have come to tie with an unmoved one as a float, or to pass it as a decimal. Two
 * passes over the sorted edges, up and then down, nudge moved ones back into order. */
static void keep_order(const world *boxes, exact_box *edges, size_t axis, const uint64_t *sorted,
                       int direction) {
    const size_t count = 2 * boxes->count;
    const uint64_t *first = direction > 0 ? sorted : sorted + count - 1;
    double last = direction > 0 ? -INFINITY : INFINITY;
    for (size_t start = 0, end; start < count; start = end) {
        double value = NAN;
        bool is_fixed = false;
        for (end = start; end < count && first[(ptrdiff_t)end * direction] >> 32 ==
                                             first[(ptrdiff_t)start * direction] >> 32;
             end++) {
            const uint32_t edge = (uint32_t)first[(ptrdiff_t)end * direction];
            value = is_fixed ? value : *edge_at(edges, axis, edge);
            is_fixed = is_fixed || is_unmoved_edge(boxes, edge / 2, axis, edge % 2);
        }
        last = is_fixed || (value - last) * direction > 0 ? value : next_decimal(last, direction);
        for (size_t i = start; i < end; i++) {
            *edge_at(edges, axis, (uint32_t)first[(ptrdiff_t)i * direction]) = last;
        }
    }
}

static bool order_edges(const world *boxes, exact_box *edges) {
    const size_t count = 2 * boxes->count;
    uint64_t *keys = calloc(2 * count + 1, sizeof *keys);
    for (size_t axis = 0; keys && count > 0 && axis < 2; axis++) {
        for (size_t i = 0; i < count; i++) {
            keys[i] = sort_key(edge_of(&boxes->boxes[i / 2], axis, i % 2), i);
        }
        sort_keys(keys, keys + count, count);
        keep_order(boxes, edges, axis, keys + count, 1);
        keep_order(boxes, edges, axis, keys + count, -1);
        for (exact_box *box = edges; box < edges + boxes->count; box++) {
            /* Only where two of the file's edges leave no 15-digit number between them. */
            box->max[axis] = box->max[axis] < box->min[axis] ? box->min[axis] : box->max[axis];
        }
    }
    free(keys);
    return keys != NULL;
}

exact_box *saved_edges(const world *boxes) {
    exact_box *edges = calloc(boxes->count + 1, sizeof *edges);
    for (size_t i = 0; edges && i < 2 * boxes->count; i++) {
        recover_edges(boxes, i / 2, i % 2, &edges[i / 2]);
    }
    if (edges && boxes->source && !order_edges(boxes, edges)) {
        free(edges);
        return NULL;
    }
    return edges;
}
