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

point move_to_touch(bp_box from, bp_box to) {
    return (point){fmaxf(to.min_x - from.max_x, 0) + fminf(to.max_x - from.min_x, 0),
                   fmaxf(to.min_y - from.max_y, 0) + fminf(to.max_y - from.min_y, 0)};
}

short_string describe_way(point move) {
    const char *across = move.x < 0 ? "left" : "right";
    const char *upright = move.y < 0 ? "up" : "down";
    if (move.x == 0) {
        return format("%s", move.y == 0 ? "" : upright);
    }
    if (move.y == 0) {
        return format("%s", across);
    }
    return format("%s and %s", upright, across);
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
    if (quarter % 2 == 0) {
        area.max_x = (float)middle.x;
    } else {
        area.min_x = (float)middle.x;
    }
    if (quarter / 2 == 0) {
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
