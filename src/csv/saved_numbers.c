/* The edges to save are found in three steps. First, each edge that has not moved since the file
 * was read is worked out again from the file's numbers. Second, each edge that has moved is placed
 * so that its box keeps exactly the same size. Third, the moved edges are adjusted, as little as
 * possible, until the decimals of all the edges are in the same order as their floats. */
#include "saved_numbers.h"

#include "array.h"
#include "radix_sort.h"

#include <math.h>

/* One axis of a world. Edges are numbered as for edge_at. */
typedef struct world_axis {
    const world *boxes;
    size_t axis;
} world_axis;

const char *original_number(const world *boxes, size_t box, size_t n) {
    const uint32_t row = source_row(boxes, box);
    if (row == BP_NONE || n >= boxes->source->numbers_per_row) {
        return NULL;
    }
    /* A row's text 0 is its name, and its numbers follow. */
    return row_text(boxes->source, row, n + 1);
}

static float float_edge(const bp_box *boxes, size_t axis, size_t edge) {
    const bp_box *box = &boxes[edge / 2];
    const float edges[2][2] = {{box->min_x, box->max_x}, {box->min_y, box->max_y}};
    return edges[axis][edge % 2];
}

static double origin_of(world_axis on) {
    return on.boxes->source ? on.boxes->source->origin[on.axis] : 0;
}

static box_form form_of(const world *boxes) {
    return boxes->source ? boxes->source->form : CORNER_AND_SIZE;
}

/* The box as its file had it, or NULL if that is not known. */
static const bp_box *original_box(const world *boxes, size_t box) {
    const uint32_t row = source_row(boxes, box);
    if (row == BP_NONE || !boxes->source->boxes) {
        return NULL;
    }
    return &boxes->source->boxes[row];
}

static bool is_unmoved_edge(world_axis on, size_t edge) {
    const bp_box *original = original_box(on.boxes, edge / 2);
    return original &&
           float_edge(on.boxes->boxes, on.axis, edge) == float_edge(original, on.axis, edge % 2);
}

static bool is_unmoved(world_axis on, size_t box) {
    return is_unmoved_edge(on, 2 * box) && is_unmoved_edge(on, 2 * box + 1);
}

/* Reads the two numbers that the source file had for the box on this axis. Call it only if
 * original_box is not NULL for this box. */
static void read_original(world_axis on, size_t box, decimal *position, decimal *extent) {
    read_decimal(original_number(on.boxes, box, on.axis), position);
    read_decimal(original_number(on.boxes, box, on.axis + 2), extent);
}

static double subtract_decimals(decimal from, decimal taken) {
    taken.value = -taken.value;
    taken.digits = -taken.digits;
    return add_decimals(from, taken);
}

/* ---- Keeping a box's size ---- */

/* The size that a box should be saved with: its file's, unless it has been resized. False if that
 * is not known. */
static bool find_size(world_axis on, size_t box, decimal *size) {
    if (!on.boxes->motions) {
        return false;
    }
    const motion *kept = &on.boxes->motions[box];
    const float length = on.axis == 0 ? kept->width : kept->height;
    if (!isfinite(length)) {
        return false;
    }
    const bp_box *original = original_box(on.boxes, box);
    if (!original ||
        length != float_edge(original, on.axis, 1) - float_edge(original, on.axis, 0)) {
        *size = decimal_of(float_to_decimal(length, /*origin=*/0));
        return true;
    }
    decimal position;
    read_original(on, box, &position, size);
    if (form_of(on.boxes) == TWO_CORNERS) {
        *size = decimal_of(subtract_decimals(*size, position));
    }
    return true;
}

/* Where an edge must be for its box to have this size, given the box's other edge. */
static double edge_for_size(world_axis on, const exact_box *edges, size_t edge, decimal size) {
    const exact_box *box = &edges[edge / 2];
    if (edge % 2 == 0) {
        return round_to_15_digits(subtract_decimals(decimal_of(box->max[on.axis]), size));
    }
    const double max = add_decimals(decimal_of(box->min[on.axis]), size);
    return form_of(on.boxes) == TWO_CORNERS ? round_to_15_digits(max) : max;
}

/* Whether an edge may be saved as `value`. A generated scene must reopen with the very same floats,
 * so there the value must round to the edge's float. In a scene from a file, any finite value will
 * do. */
static bool may_be_at(world_axis on, size_t edge, double value) {
    if (on.boxes->source) {
        return isfinite((float)value);
    }
    return (float)value == float_edge(on.boxes->boxes, on.axis, edge);
}

/* Moves one edge so that its box has this size. Returns false, and changes nothing, if the edge is
 * still where its file had it, or if may_be_at rejects the new place. */
static bool move_edge_for_size(world_axis on, exact_box *edges, size_t edge, decimal size) {
    const double wanted = edge_for_size(on, edges, edge, size);
    if (is_unmoved_edge(on, edge) || !may_be_at(on, edge, wanted)) {
        return false;
    }
    *edge_at(edges, on.axis, (uint32_t)edge) = wanted;
    return true;
}

/* The last way to keep a box's size in a generated scene, when neither edge can be placed from the
 * other. It moves the min a quarter of the way to the next float, which takes more digits, and puts
 * the max `size` beyond it. Nothing changes unless both still round to their floats. */
static void nudge_min_for_size(world_axis on, exact_box *edges, size_t box, decimal size) {
    const float min = float_edge(on.boxes->boxes, on.axis, 2 * box);
    const float max = float_edge(on.boxes->boxes, on.axis, 2 * box + 1);
    const double next_float = nextafterf(min, max - size.value > min ? INFINITY : -INFINITY);
    const double nearer = strtod(format("%.10g", min + (next_float - min) / 4).text, NULL);
    const double far_edge = add_decimals(decimal_of(nearer), size);
    if (!on.boxes->source && may_be_at(on, 2 * box, nearer) &&
        may_be_at(on, 2 * box + 1, far_edge)) {
        edges[box].min[on.axis] = nearer;
        edges[box].max[on.axis] = far_edge;
    }
}

static decimal centre_of_box(world_axis on, size_t box) {
    const double min = float_edge(on.boxes->boxes, on.axis, 2 * box);
    const double max = float_edge(on.boxes->boxes, on.axis, 2 * box + 1);
    return decimal_of(float_to_decimal((float)((min + max) / 2), origin_of(on)));
}

/* ---- The edges ---- */

/* Sets one box's edges, with no regard to the other boxes. */
static void place_box(world_axis on, size_t box, exact_box *edges) {
    const bool has_unmoved_edge = is_unmoved_edge(on, 2 * box) || is_unmoved_edge(on, 2 * box + 1);
    if (has_unmoved_edge) {
        decimal position;
        decimal extent;
        read_original(on, box, &position, &extent);
        set_edges(&edges[box], on.axis, form_of(on.boxes), position, extent);
    }
    for (size_t edge = 2 * box; edge < 2 * box + 2; edge++) {
        if (!is_unmoved_edge(on, edge)) {
            const float value = float_edge(on.boxes->boxes, on.axis, edge);
            *edge_at(edges, on.axis, (uint32_t)edge) = float_to_decimal(value, origin_of(on));
        }
    }
    decimal size;
    if (is_unmoved(on, box) || !find_size(on, box, &size)) {
        return;
    }
    if (form_of(on.boxes) == CENTRE_AND_SIZE && !has_unmoved_edge) {
        set_edges(&edges[box], on.axis, CENTRE_AND_SIZE, centre_of_box(on, box), size);
        return;
    }
    if (move_edge_for_size(on, edges, 2 * box + 1, size)) {
        return;
    }
    if (move_edge_for_size(on, edges, 2 * box, size)) {
        return;
    }
    nudge_min_for_size(on, edges, box, size);
}

/* Adds one unit in the 15th significant digit if `direction` is 1, or subtracts one if it is -1.
 * The lower limit of 1e-280 avoids taking the logarithm of 0. */
static double next_decimal(double value, int direction) {
    const double unit = pow(10, floor(log10(fmax(fabs(value), 1e-280))) - 14);
    return round_to_15_digits(value + direction * unit);
}

static uint32_t edge_of(uint64_t key) {
    return (uint32_t)key;
}

static bool is_same_float(uint64_t key, uint64_t other) {
    return key >> 32 == other >> 32;
}

/* Gives the edges' decimals the same order and ties as their floats, which a moved edge may have
 * broken. It goes through the sorted edges, upwards if `direction` is 1 and downwards if it is -1.
 * Edges that share a float all get one decimal. If one of them is unmoved, its decimal is used. If
 * none is, and their decimal is out of order, they go just past the previous edge. */
static void keep_order(world_axis on, exact_box *edges, const uint64_t *sorted, int direction) {
    const ptrdiff_t count = 2 * (ptrdiff_t)on.boxes->count;
    const ptrdiff_t stop = direction > 0 ? count : -1;
    ptrdiff_t start = direction > 0 ? 0 : count - 1;
    double previous = direction > 0 ? -INFINITY : INFINITY;
    while (start != stop) {
        double value = NAN;
        bool is_fixed = false;
        ptrdiff_t end = start;
        for (; end != stop && is_same_float(sorted[end], sorted[start]); end += direction) {
            if (!is_fixed) {
                value = *edge_at(edges, on.axis, edge_of(sorted[end]));
                is_fixed = is_unmoved_edge(on, edge_of(sorted[end]));
            }
        }
        if (!is_fixed && (value - previous) * direction <= 0) {
            value = next_decimal(previous, direction);
        }
        for (; start != end; start += direction) {
            *edge_at(edges, on.axis, edge_of(sorted[start])) = value;
        }
        previous = value;
    }
}

/* Whether keep_order has changed an edge. */
static bool was_adjusted(world_axis on, exact_box *edges, exact_box *placed, uint32_t edge) {
    return *edge_at(edges, on.axis, edge) != *edge_at(placed, on.axis, edge);
}

/* Where keep_order has changed one edge of a box, this moves the opposite edge to restore the box's
 * size, provided that it does not reach or pass any other edge. So a box that is put down against
 * another keeps its size. */
static void restore_sizes(world_axis on, exact_box *edges, exact_box *placed,
                          const uint64_t *sorted) {
    const size_t count = 2 * on.boxes->count;
    for (size_t i = 0; i < count; i++) {
        const uint32_t edge = edge_of(sorted[i]);
        const uint32_t opposite = edge % 2 == 0 ? edge + 1 : edge - 1;
        decimal size;
        if (!was_adjusted(on, edges, placed, opposite) || !find_size(on, edge / 2, &size)) {
            continue;
        }
        const double below = i > 0 ? *edge_at(edges, on.axis, edge_of(sorted[i - 1])) : -INFINITY;
        const double above =
            i + 1 < count ? *edge_at(edges, on.axis, edge_of(sorted[i + 1])) : INFINITY;
        const double now = *edge_at(edges, on.axis, edge);
        const double wanted = edge_for_size(on, edges, edge, size);
        if (below < fmin(now, wanted) && fmax(now, wanted) < above) {
            move_edge_for_size(on, edges, edge, size);
        }
    }
}

/* `keys` has room for twice the number of edges. */
static void put_in_order(world_axis on, exact_box *edges, exact_box *placed, uint64_t *keys) {
    const size_t count = 2 * on.boxes->count;
    uint64_t *sorted = keys + count;
    for (size_t edge = 0; edge < count; edge++) {
        keys[edge] = sort_key(float_edge(on.boxes->boxes, on.axis, edge), edge);
    }
    sort_keys(keys, sorted, count);
    keep_order(on, edges, sorted, /*direction=*/1);
    keep_order(on, edges, sorted, /*direction=*/-1);
    restore_sizes(on, edges, placed, sorted);
    /* A box's max can end up below its min only if no 15-digit number lies between two of the
     * file's edges. Such a box gets a size of 0. */
    for (size_t box = 0; box < on.boxes->count; box++) {
        edges[box].max[on.axis] = fmax(edges[box].max[on.axis], edges[box].min[on.axis]);
    }
}

exact_box *find_saved_edges(const world *boxes) {
    exact_box *edges = allocate_array(boxes->count, sizeof *edges);
    exact_box *placed = allocate_array(boxes->count, sizeof *placed);
    uint64_t *keys = allocate_array(4 * boxes->count, sizeof *keys);
    if (!edges || !placed || !keys) {
        free(edges);
        free(placed);
        free(keys);
        return NULL;
    }
    for (size_t box = 0; box < boxes->count; box++) {
        place_box((world_axis){boxes, 0}, box, placed);
        place_box((world_axis){boxes, 1}, box, placed);
        edges[box] = placed[box];
    }
    if (boxes->count > 0) {
        put_in_order((world_axis){boxes, 0}, edges, placed, keys);
        put_in_order((world_axis){boxes, 1}, edges, placed, keys);
    }
    free(placed);
    free(keys);
    return edges;
}

/* ---- From edges to a row's numbers ---- */

/* Whether reading these numbers would give the box's edges. */
static bool gives_edges(const exact_box *box, size_t axis, box_form form, axis_numbers numbers) {
    const decimal position = decimal_of(numbers.position);
    const decimal extent = decimal_of(numbers.extent);
    exact_box again;
    set_edges(&again, axis, form, position, extent);
    return !position.is_long && !extent.is_long && isfinite((float)extent.value) &&
           again.min[axis] == box->min[axis] && again.max[axis] == box->max[axis];
}

axis_numbers find_saved_numbers(const world *boxes, size_t box, size_t axis, const exact_box *edges,
                                box_form form) {
    const world_axis on = {boxes, axis};
    if (form == form_of(boxes) && is_unmoved(on, box)) {
        decimal position;
        decimal extent;
        read_original(on, box, &position, &extent);
        return (axis_numbers){position.value, extent.value};
    }
    const exact_box *saved = &edges[box];
    if (form == TWO_CORNERS) {
        return (axis_numbers){saved->min[axis], saved->max[axis]};
    }
    /* Try the size from find_size first, because max - min may have lost the size's last digits. */
    decimal size;
    if (find_size(on, box, &size)) {
        axis_numbers numbers = {saved->min[axis], size.value};
        if (form == CENTRE_AND_SIZE) {
            numbers.position = centre_of_box(on, box).value;
        }
        if (gives_edges(saved, axis, form, numbers)) {
            return numbers;
        }
    }
    const decimal min = decimal_of(saved->min[axis]);
    const decimal max = decimal_of(saved->max[axis]);
    const double position = form == CENTRE_AND_SIZE ? add_decimals(min, max) / 2 : min.value;
    return (axis_numbers){position, subtract_decimals(max, min)};
}

/* The file's own form cannot always hold a box: no width of 15 digits leads from -1e30 to 1, for
 * example. Two corners always can. */
box_form choose_saved_form(const world *boxes, const exact_box *edges) {
    const box_form form = form_of(boxes);
    for (size_t box = 0; form != TWO_CORNERS && box < boxes->count; box++) {
        for (size_t axis = 0; axis < 2; axis++) {
            if (is_unmoved((world_axis){boxes, axis}, box)) {
                continue;
            }
            const axis_numbers numbers = find_saved_numbers(boxes, box, axis, edges, form);
            if (!gives_edges(&edges[box], axis, form, numbers)) {
                return TWO_CORNERS;
            }
        }
    }
    return form;
}
