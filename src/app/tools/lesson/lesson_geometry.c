#include "lesson_geometry.h"

#include <math.h>

bool do_overlap(bp_box a, bp_box b) {
    return a.min_x <= b.max_x && b.min_x <= a.max_x && a.min_y <= b.max_y && b.min_y <= a.max_y;
}

point middle_of_box(bp_box box) {
    return (point){((double)box.min_x + box.max_x) / 2, ((double)box.min_y + box.max_y) / 2};
}

double distance_between(point a, point b) {
    return hypot(a.x - b.x, a.y - b.y);
}

static float move_on_axis(float from_min, float from_max, float to_min, float to_max) {
    if (from_max < to_min) {
        return to_min - from_max;
    }
    if (from_min > to_max) {
        return to_max - from_min;
    }
    return 0;
}

point move_to_touch(bp_box from, bp_box to) {
    return (point){move_on_axis(from.min_x, from.max_x, to.min_x, to.max_x),
                   move_on_axis(from.min_y, from.max_y, to.min_y, to.max_y)};
}

short_string describe_way(point move) {
    const char *horizontal = move.x < 0 ? "left" : "right";
    const char *vertical = move.y < 0 ? "up" : "down";
    if (move.x == 0 && move.y == 0) {
        return (short_string){""};
    }
    if (move.x == 0) {
        return format("%s", vertical);
    }
    if (move.y == 0) {
        return format("%s", horizontal);
    }
    return format("%s and %s", vertical, horizontal);
}

bool is_left_quarter(size_t quarter) {
    return quarter % 2 == 0;
}

bool is_top_quarter(size_t quarter) {
    return quarter / 2 == 0;
}

size_t quarter_of_point(bp_box bounds, point at) {
    const point middle = middle_of_box(bounds);
    const size_t column = at.x < middle.x ? 0 : 1;
    const size_t row = at.y < middle.y ? 0 : 1;
    return 2 * row + column;
}

size_t quarter_of_box(bp_box bounds, bp_box box) {
    const size_t first = quarter_of_point(bounds, (point){box.min_x, box.min_y});
    const size_t last = quarter_of_point(bounds, (point){box.max_x, box.max_y});
    return first == last ? first : NO_QUARTER;
}

bp_box quarter_area(bp_box bounds, size_t quarter) {
    const point middle = middle_of_box(bounds);
    bp_box area = bounds;
    if (is_left_quarter(quarter)) {
        area.max_x = (float)middle.x;
    } else {
        area.min_x = (float)middle.x;
    }
    if (is_top_quarter(quarter)) {
        area.max_y = (float)middle.y;
    } else {
        area.min_y = (float)middle.y;
    }
    return area;
}

const char *quarter_name(size_t quarter) {
    static const char *const names[QUARTERS] = {"top left", "top right", "bottom left",
                                                "bottom right"};
    return names[quarter];
}

static double side_of_line(double min, double max, double line) {
    if (max < line) {
        return -1;
    }
    return min >= line ? 1 : 0;
}

point sides_of_midlines(bp_box bounds, bp_box box) {
    const point middle = middle_of_box(bounds);
    return (point){side_of_line(box.min_x, box.max_x, middle.x),
                   side_of_line(box.min_y, box.max_y, middle.y)};
}
