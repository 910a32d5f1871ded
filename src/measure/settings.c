#include "settings.h"

#include <string.h>

enum { FINEST_GRID = 512, LARGEST_CAPACITY = 1024, DEFAULT_CAPACITY = 4 };

const char *method_name(int method) {
    return method == METHOD_CENTRE_GRID ? "centre-grid" : bp_method_name((bp_method)method);
}

int method_named(const char *name) {
    int method = METHOD_CENTRE_GRID;
    while (method > 0 && strcmp(method_name(method), name) != 0) {
        method--;
    }
    return method;
}

static uint32_t capacity_of(const bp_options *options) {
    return options->capacity ? options->capacity : DEFAULT_CAPACITY;
}

phrase describe_method(int method, const bp_options *options) {
    static const char *const axes[] = {"best axis", "along x", "along y"};
    const char *name = method_name(method);
    switch (method) {
    case BP_METHOD_GRID:
    case METHOD_CENTRE_GRID:
        return options->grid_columns
                   ? say("%s %ux%u", name, options->grid_columns, options->grid_rows)
                   : say("%s auto", name);
    case BP_METHOD_QUADTREE:
        return say("%s cap %u", name, capacity_of(options));
    case BP_METHOD_SWEEP:
        return say("%s %s", name, axes[options->axis]);
    default:
        return say("%s", name);
    }
}

static uint32_t double_or_halve(uint32_t value, int direction) {
    return direction > 0 ? value * 2 : (value + 1) / 2;
}

/* 1x1, 2x2, 4x4 and on to the finest, and then auto. */
static void adjust_grid(bp_options *options, int direction) {
    if (options->grid_columns == 0) {
        options->grid_columns = options->grid_rows = direction < 0 ? FINEST_GRID : 0;
    } else if (direction > 0 &&
               (options->grid_columns >= FINEST_GRID || options->grid_rows >= FINEST_GRID)) {
        options->grid_columns = options->grid_rows = 0;
    } else {
        options->grid_columns = double_or_halve(options->grid_columns, direction);
        options->grid_rows = double_or_halve(options->grid_rows, direction);
    }
}

bool adjust_setting(settings *chosen, int direction) {
    bp_options *options = &chosen->options;
    switch (chosen->method) {
    case BP_METHOD_GRID:
    case METHOD_CENTRE_GRID:
        adjust_grid(options, direction);
        return true;
    case BP_METHOD_QUADTREE:
        if (direction < 0 || options->capacity < LARGEST_CAPACITY) {
            options->capacity = double_or_halve(capacity_of(options), direction);
        }
        return true;
    case BP_METHOD_SWEEP:
        options->axis = (bp_axis)(((int)options->axis + direction + 3) % 3);
        return true;
    default:
        return false;
    }
}

size_t ladder_rung(size_t index) {
    static const size_t first[] = {2, 5, 10};
    return index < COUNT_OF(first) ? first[index] : 10 * ladder_rung(index - COUNT_OF(first));
}

size_t climb_ladder(size_t value, int direction) {
    for (size_t i = 0; i < LADDER_RUNGS; i++) {
        size_t rung = ladder_rung(direction > 0 ? i : LADDER_RUNGS - 1 - i);
        if (direction > 0 ? rung > value : rung < value) {
            return rung;
        }
    }
    return value;
}
