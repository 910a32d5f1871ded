#include "setting.h"

#include <math.h>
#include <string.h>

enum { FINEST_GRID = 512, LARGEST_CAPACITY = 1024, DEFAULT_CAPACITY = 4 };
enum { AUTO_GRID_SIDE = 0 };
enum { AUTO_GRID_INDEX = 18 }; /* "auto" follows the 18 sizes from 1 to FINEST_GRID */

bool same_options(const bp_options *a, const bp_options *b) {
    return memcmp(a, b, sizeof *a) == 0;
}

/* The values on offer are 1, 2, 3, 4, 6, 8, 12, 16, 24 and so on: the powers of two, and the
 * numbers halfway between them. `value` must be one of them. */
static uint32_t next_value(uint32_t value) {
    if (value == 1) {
        return 2;
    }
    const bool is_halfway = value % 3 == 0;
    if (is_halfway) {
        return value / 3 * 4; /* as from 6 to 8 */
    }
    return value / 2 * 3; /* as from 8 to 12 */
}

/* The nearest value on offer above `value`, or below it if `direction` is not positive. */
static uint32_t step_value(uint32_t value, int direction) {
    uint32_t offered = 1;
    if (direction > 0) {
        while (offered <= value) {
            offered = next_value(offered);
        }
    } else {
        while (next_value(offered) < value) {
            offered = next_value(offered);
        }
    }
    return offered;
}

static uint32_t nth_value(size_t index) {
    uint32_t value = 1;
    for (size_t i = 0; i < index; i++) {
        value = next_value(value);
    }
    return value;
}

static size_t index_of_value(uint32_t value, uint32_t max) {
    size_t index = 0;
    while (nth_value(index) < value && nth_value(index) < max) {
        index++;
    }
    return index;
}

static void print_field(short_string *fields, const char *name, uint32_t value) {
    if (value) {
        add_to_list(fields, format(".%s = %u", name, value).text);
    }
}

/* ---- A grid's columns and rows ---- */

static short_string describe_grid(const bp_options *options) {
    if (options->grid_columns == AUTO_GRID_SIDE) {
        return format("auto");
    }
    return format("%ux%u", options->grid_columns, options->grid_rows);
}

static short_string grid_value(const bp_options *options) {
    if (options->grid_columns == AUTO_GRID_SIDE) {
        return format("auto");
    }
    return format("%u × %u", options->grid_columns, options->grid_rows);
}

/* A `side` of AUTO_GRID_SIDE lets the method choose the grid's size. */
static void set_square_grid(bp_options *options, uint32_t side) {
    options->grid_columns = side;
    options->grid_rows = side;
}

static void set_grid(bp_options *options, size_t index) {
    set_square_grid(options, index < AUTO_GRID_INDEX ? nth_value(index) : AUTO_GRID_SIDE);
}

static size_t grid_index(const bp_options *options) {
    if (options->grid_columns == AUTO_GRID_SIDE) {
        return AUTO_GRID_INDEX;
    }
    return index_of_value(options->grid_columns, FINEST_GRID);
}

/* Steps through the sizes in the order 1x1, 2x2, 3x3, 4x4, 6x6 and so on to the finest, and then
 * auto. */
static void adjust_grid(bp_options *options, int direction) {
    const bool is_auto = options->grid_columns == AUTO_GRID_SIDE;
    const bool is_finest =
        options->grid_columns >= FINEST_GRID || options->grid_rows >= FINEST_GRID;
    if (is_auto) {
        set_square_grid(options, direction < 0 ? FINEST_GRID : AUTO_GRID_SIDE);
    } else if (is_finest && direction > 0) {
        set_square_grid(options, AUTO_GRID_SIDE);
    } else {
        options->grid_columns = step_value(options->grid_columns, direction);
        options->grid_rows = step_value(options->grid_rows, direction);
    }
}

/* Sets the nth grid size to time, with roughly square cells. The finest comes first, so that a fast
 * time is already known when the slow, coarse grids are tried, and those can be cut short. */
static bool try_grid(bp_options *options, const world *boxes, unsigned nth) {
    double width = (double)boxes->bounds.max_x - boxes->bounds.min_x;
    double height = (double)boxes->bounds.max_y - boxes->bounds.min_y;
    double longer = fmax(width, height);
    if (longer == 0) {
        return false;
    }
    const double max_cells_per_box = 8;
    const double max_cells = max_cells_per_box * (double)boxes->count;
    const double coarsening = 1.6; /* from each try to the next */
    /* `finest` and `side` count the cells along the longer side of the world. */
    double finest = sqrt(max_cells * longer / fmin(width, height));
    finest = fmin(finest, fmin(max_cells, BP_MAX_GRID_SIDE));
    double side = floor(finest / pow(coarsening, nth));
    options->grid_columns = (uint32_t)fmax(1, round(side * width / longer));
    options->grid_rows = (uint32_t)fmax(1, round(side * height / longer));
    return side >= 1;
}

static void print_grid(const bp_options *options, short_string *fields) {
    print_field(fields, "grid_columns", options->grid_columns);
    print_field(fields, "grid_rows", options->grid_rows);
}

/* How many equal cells span `min` to `max`, if the first one ends at `first_edge`. Returns `asked`
 * if the first cell or the span has no width. */
static double cells_across(float min, float first_edge, float max, uint32_t asked) {
    if (first_edge > min && max > min) {
        return round(((double)max - min) / ((double)first_edge - min));
    }
    return asked;
}

static void read_back_grid(bp_options *options, const bp_box *first) {
    const bp_box *all = &options->bounds;
    double columns = cells_across(all->min_x, first->max_x, all->max_x, options->grid_columns);
    double rows = cells_across(all->min_y, first->max_y, all->max_y, options->grid_rows);
    options->grid_columns = (uint32_t)fmax(1, fmin(columns, BP_MAX_GRID_SIDE));
    options->grid_rows = (uint32_t)fmax(1, fmin(rows, BP_MAX_GRID_SIDE));
}

const setting_info grid_setting = {.label = "Cells",
                                   .name = "size",
                                   .plural = "sizes",
                                   .describe = describe_grid,
                                   .value = grid_value,
                                   .count = AUTO_GRID_INDEX + 1,
                                   .set = set_grid,
                                   .index = grid_index,
                                   .last_is_auto = true,
                                   .adjust = adjust_grid,
                                   .try_value = try_grid,
                                   .print_fields = print_grid,
                                   .read_effective = read_back_grid,
                                   .divides_bounds = true};

/* ---- The boxes that a node holds before it splits ---- */

uint32_t capacity_of(const bp_options *options) {
    return options->capacity ? options->capacity : DEFAULT_CAPACITY;
}

static short_string describe_capacity(const bp_options *options) {
    return format("cap %u", capacity_of(options));
}

static short_string capacity_value(const bp_options *options) {
    return format_number(capacity_of(options));
}

static void set_capacity(bp_options *options, size_t index) {
    options->capacity = nth_value(index);
}

static size_t capacity_index(const bp_options *options) {
    return index_of_value(capacity_of(options), LARGEST_CAPACITY);
}

static void adjust_capacity(bp_options *options, int direction) {
    if (direction < 0 || options->capacity < LARGEST_CAPACITY) {
        options->capacity = step_value(capacity_of(options), direction);
    }
}

static bool try_capacity(bp_options *options, const world *boxes, unsigned nth) {
    (void)boxes;
    const uint32_t largest_tried = 256;
    options->capacity = 2U << nth; /* 2, 4, 8 and so on */
    return options->capacity <= largest_tried;
}

static void print_capacity(const bp_options *options, short_string *fields) {
    print_field(fields, "capacity", options->capacity);
    print_field(fields, "max_depth", options->max_depth);
}

const setting_info capacity_setting = {.label = "Capacity",
                                       .name = "capacity",
                                       .plural = "capacities",
                                       .describe = describe_capacity,
                                       .value = capacity_value,
                                       .count = MAX_SETTING_VALUES,
                                       .set = set_capacity,
                                       .index = capacity_index,
                                       .adjust = adjust_capacity,
                                       .try_value = try_capacity,
                                       .print_fields = print_capacity,
                                       .divides_bounds = true};

/* ---- The axis of a sweep ---- */

static const bp_axis axes[] = {BP_AXIS_X, BP_AXIS_Y, BP_AXIS_BEST};

static size_t axis_index(const bp_options *options) {
    for (size_t i = 0; i < COUNT_OF(axes); i++) {
        if (axes[i] == options->axis) {
            return i;
        }
    }
    return 0;
}

static short_string axis_value(const bp_options *options) {
    static const char *const names[] = {"x", "y", "best"};
    return format("%s", names[axis_index(options)]);
}

static short_string describe_axis(const bp_options *options) {
    if (options->axis == BP_AXIS_BEST) {
        return format("best axis");
    }
    return format("along %s", axis_value(options).text);
}

static void set_axis(bp_options *options, size_t index) {
    options->axis = axes[index % COUNT_OF(axes)];
}

/* set_axis wraps round, so a step back is nearly a whole turn forward. */
static void adjust_axis(bp_options *options, int direction) {
    const size_t steps_forward = direction > 0 ? 1 : COUNT_OF(axes) - 1;
    set_axis(options, axis_index(options) + steps_forward);
}

/* Finds which axis the library chose. A sweep's cells are slices across its axis, so a first cell
 * of the world's full height means that the sweep is along x. */
static void read_back_axis(bp_options *options, const bp_box *first) {
    if (options->axis == BP_AXIS_BEST) {
        options->axis = first->max_y == options->bounds.max_y ? BP_AXIS_X : BP_AXIS_Y;
    }
}

static void print_axis(const bp_options *options, short_string *fields) {
    if (options->axis != BP_AXIS_BEST) {
        add_to_list(fields, options->axis == BP_AXIS_X ? ".axis = BP_AXIS_X" : ".axis = BP_AXIS_Y");
    }
}

const setting_info axis_setting = {.label = "Axis",
                                   .name = "axis",
                                   .plural = "axes",
                                   .describe = describe_axis,
                                   .value = axis_value,
                                   .count = COUNT_OF(axes),
                                   .set = set_axis,
                                   .index = axis_index,
                                   .last_is_auto = true,
                                   .adjust = adjust_axis,
                                   .print_fields = print_axis,
                                   .read_effective = read_back_axis};
