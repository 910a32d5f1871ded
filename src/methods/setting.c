#include "setting.h"

#include <math.h>
#include <string.h>

enum { FINEST_GRID = 512, LARGEST_CAPACITY = 1024, DEFAULT_CAPACITY = 4 };

bool same_options(const bp_options *a, const bp_options *b) {
    return memcmp(a, b, sizeof *a) == 0;
}

/* The next of 1, 2, 3, 4, 6, 8, 12, 16, 24 .. above or below `value`. */
static uint32_t half_doubling(uint32_t value, int direction) {
    uint32_t below = 1;
    uint32_t above = 1;
    while (direction > 0 ? above <= value : above < value) {
        below = above;
        above += above == 1 ? 1 : above % 3 == 0 ? above / 3 : above / 2;
    }
    return direction > 0 ? above : below;
}

static void spell_number(short_string *fields, const char *name, uint32_t value) {
    if (value) {
        add_to_list(fields, format(".%s = %u", name, value).text);
    }
}

/* ---- A grid's columns and rows ---- */

static short_string describe_grid(const bp_options *options) {
    return options->grid_columns ? format("%ux%u", options->grid_columns, options->grid_rows)
                                 : format("auto");
}

static void least_grid(bp_options *options) {
    options->grid_columns = options->grid_rows = 1;
}

/* 1x1, 2x2, 3x3 and on to the finest, and then auto. */
static void adjust_grid(bp_options *options, int direction) {
    if (options->grid_columns == 0) {
        options->grid_columns = options->grid_rows = direction < 0 ? FINEST_GRID : 0;
    } else if (direction > 0 &&
               (options->grid_columns >= FINEST_GRID || options->grid_rows >= FINEST_GRID)) {
        options->grid_columns = options->grid_rows = 0;
    } else {
        options->grid_columns = half_doubling(options->grid_columns, direction);
        options->grid_rows = half_doubling(options->grid_rows, direction);
    }
}

/* Square cells, finest first, so that a good result soon cuts the hopeless coarse ones short. */
static bool try_grid(bp_options *options, const world *boxes, unsigned nth) {
    double width = (double)boxes->bounds.max_x - boxes->bounds.min_x;
    double height = (double)boxes->bounds.max_y - boxes->bounds.min_y;
    double longer = fmax(width, height);
    if (longer == 0) {
        return false;
    }
    double finest = sqrt(8 * (double)boxes->count * longer / fmin(width, height));
    finest = fmin(fmin(finest, 8 * (double)boxes->count), BP_MAX_GRID_SIDE);
    double side = floor(finest / pow(1.6, nth));
    options->grid_columns = (uint32_t)fmax(1, round(side * width / longer));
    options->grid_rows = (uint32_t)fmax(1, round(side * height / longer));
    return side >= 1;
}

static void spell_grid(const bp_options *options, short_string *fields) {
    spell_number(fields, "grid_columns", options->grid_columns);
    spell_number(fields, "grid_rows", options->grid_rows);
}

static double cells_across(float min, float first_edge, float max, uint32_t asked) {
    return first_edge > min && max > min ? round(((double)max - min) / ((double)first_edge - min))
                                         : asked;
}

static void settle_grid(bp_options *options, const bp_box *first) {
    const bp_box *all = &options->bounds;
    double columns = cells_across(all->min_x, first->max_x, all->max_x, options->grid_columns);
    double rows = cells_across(all->min_y, first->max_y, all->max_y, options->grid_rows);
    options->grid_columns = (uint32_t)fmax(1, fmin(columns, BP_MAX_GRID_SIDE));
    options->grid_rows = (uint32_t)fmax(1, fmin(rows, BP_MAX_GRID_SIDE));
}

static short_string describe_choice(const bp_options *asked, const bp_box *first) {
    bp_options used = *asked;
    settle_grid(&used, first);
    return asked->grid_columns ? (short_string){""} : format(" %s", describe_grid(&used).text);
}

static short_string describe_coarsening(const bp_options *asked, const bp_box *first) {
    bp_options used = *asked;
    settle_grid(&used, first);
    const double columns = used.grid_columns;
    const double rows = used.grid_rows;
    /* Coarsening halves; anything less is rounding in the cell's edge. */
    bool coarser =
        asked->grid_columns > 0 && columns * rows <= 0.6 * asked->grid_columns * asked->grid_rows;
    return coarser
               ? format("coarsened to %.0fx%.0f, as its copies of large boxes would take too much "
                        "memory",
                        columns, rows)
               : (short_string){""};
}

const setting_info grid_setting = {.name = "size",
                                   .plural = "sizes",
                                   .least = least_grid,
                                   .describe = describe_grid,
                                   .adjust = adjust_grid,
                                   .try_value = try_grid,
                                   .spell = spell_grid,
                                   .choice = describe_choice,
                                   .settle = settle_grid,
                                   .ends_automatic = true,
                                   .caveat = describe_coarsening,
                                   .divides_bounds = true};

/* ---- The boxes that a node holds before it splits ---- */

static uint32_t capacity_of(const bp_options *options) {
    return options->capacity ? options->capacity : DEFAULT_CAPACITY;
}

static short_string describe_capacity(const bp_options *options) {
    return format("cap %u", capacity_of(options));
}

static void least_capacity(bp_options *options) {
    options->capacity = 1;
}

static void adjust_capacity(bp_options *options, int direction) {
    if (direction < 0 || options->capacity < LARGEST_CAPACITY) {
        options->capacity = half_doubling(capacity_of(options), direction);
    }
}

static bool try_capacity(bp_options *options, const world *boxes, unsigned nth) {
    (void)boxes;
    options->capacity = 2U << nth;
    return options->capacity <= 256;
}

static void spell_capacity(const bp_options *options, short_string *fields) {
    spell_number(fields, "capacity", options->capacity);
    spell_number(fields, "max_depth", options->max_depth);
}

const setting_info capacity_setting = {.name = "capacity",
                                       .plural = "capacities",
                                       .least = least_capacity,
                                       .describe = describe_capacity,
                                       .adjust = adjust_capacity,
                                       .try_value = try_capacity,
                                       .spell = spell_capacity,
                                       .divides_bounds = true};

/* ---- The axis of a sweep ---- */

static const char *const axes[] = {
    [BP_AXIS_BEST] = "best axis", [BP_AXIS_X] = "along x", [BP_AXIS_Y] = "along y"};

static short_string describe_axis(const bp_options *options) {
    return format("%s", axes[options->axis]);
}

static void least_axis(bp_options *options) {
    options->axis = BP_AXIS_X;
}

static void adjust_axis(bp_options *options, int direction) {
    const int count = (int)COUNT_OF(axes);
    options->axis = (bp_axis)(((int)options->axis + direction + count) % count);
}

/* A sweep's cells are slices across its axis. */
static void settle_axis(bp_options *options, const bp_box *first) {
    if (options->axis == BP_AXIS_BEST) {
        options->axis = first->max_y == options->bounds.max_y ? BP_AXIS_X : BP_AXIS_Y;
    }
}

static void spell_axis(const bp_options *options, short_string *fields) {
    if (options->axis != BP_AXIS_BEST) {
        add_to_list(fields, options->axis == BP_AXIS_X ? ".axis = BP_AXIS_X" : ".axis = BP_AXIS_Y");
    }
}

const setting_info axis_setting = {.name = "axis",
                                   .plural = "axes",
                                   .least = least_axis,
                                   .describe = describe_axis,
                                   .adjust = adjust_axis,
                                   .spell = spell_axis,
                                   .settle = settle_axis,
                                   .ends_automatic = true};
