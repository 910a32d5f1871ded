/* What tools draw on the boxes. A miss is a thin grey line. A hit is a thick green one that ends in
 * a ring, so that the two differ in more than colour. */
#ifndef MARKS_H
#define MARKS_H

#include "projection.h"
#include "views.h"

/* More full-sized rings than this would hide the boxes. */
enum { MAX_RINGS = 200 };

point centre_of(const viewport *port, uint32_t box);

/* A ring with a pale halo, to stand out on any background. */
void draw_ring(const viewport *port, point centre, double radius, colour paint);

/* "box 7", or "box crate" if it has a name. */
short_string describe_box(const viewport *port, uint32_t box);

void frame_box(const viewport *port, uint32_t box, colour paint);
void draw_check(const viewport *port, uint32_t a, uint32_t b, bool hit, double opacity);

#endif
