/* The boxes in words, for a screen reader. While the boxes move, these texts leave out whatever
 * changes in each frame. */
#ifndef BOX_DESCRIPTIONS_H
#define BOX_DESCRIPTIONS_H

#include "app.h"

/* A summary, such as "1,000 boxes, moving in a world of 1280 by 720." */
short_string describe_boxes(const app *self);

/* How many boxes to list under the summary: all of them if they are few and still, or else none. */
size_t count_listed_boxes(const app *self);

/* Such as "Box 3, at 690, 410, is 84 by 84. It hits box 4." */
message describe_one_box(const app *self, uint32_t index);

/* Such as "690, 410", in the coordinates of the boxes' file. */
short_string describe_point(const world *boxes, bp_point position);

/* Such as "84 by 84". */
short_string describe_size(bp_box box);

/* Such as "box 4, box 7 and 12 more". `listed` holds the first `count` boxes, or the first
 * MAX_NAMED_BOXES if there are more. */
enum { MAX_NAMED_BOXES = 5 };
message name_boxes(const world *boxes, const uint32_t *listed, size_t count);

#endif
