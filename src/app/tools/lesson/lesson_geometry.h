/* Where boxes lie, and the words for the way from one place to another. */
#ifndef LESSON_GEOMETRY_H
#define LESSON_GEOMETRY_H

#include "rect.h"
#include "text.h"

#include <broadphase.h>

/* Boxes that only touch overlap too, as they do for the library. */
bool do_overlap(bp_box a, bp_box b);

point middle_of_box(bp_box box);
double distance_between(point a, point b);

/* The shortest move that makes `from` touch `to`. It is 0 on an axis where they overlap. */
point move_to_touch(bp_box from, bp_box to);

/* Such as "left" or "up and right". It is empty for a move of no length. */
short_string describe_way(point move);

/* A world's quarters are numbered row by row. A point on a midline is right of it, or below it. */
enum { QUARTERS = 4, NO_QUARTER = QUARTERS };

bool is_left_quarter(size_t quarter);
bool is_top_quarter(size_t quarter);
size_t quarter_of_point(bp_box bounds, point at);
size_t quarter_of_box(bp_box bounds, bp_box box); /* NO_QUARTER if it lies across a midline */
bp_box quarter_area(bp_box bounds, size_t quarter);
const char *quarter_name(size_t quarter); /* such as "top left" */

/* On each axis, -1 if the whole box is before the midline, 1 if it is after, and 0 if across. */
point sides_of_midlines(bp_box bounds, bp_box box);

#endif
