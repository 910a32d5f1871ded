/* Turning a file's numbers into the library's floats without changing which boxes collide.
 *
 * Whether two boxes collide depends only on the order of their edges along each axis. So the edges
 * are worked out exactly, and then given floats that have the same order and the same ties. */
#ifndef EDGES_H
#define EDGES_H

#include "decimal.h"
#include "source_file.h"

/* A box in the file's coordinates. Each array is x and then y. */
typedef struct exact_box {
    double min[2], max[2];
} exact_box;

/* A pointer to one edge on `axis`. Edge number 2i is box i's min, and 2i + 1 is its max. */
static inline double *edge_at(exact_box *boxes, size_t axis, uint32_t edge) {
    return edge % 2 ? &boxes[edge / 2].max[axis] : &boxes[edge / 2].min[axis];
}

/* Sets the edges on one axis, from a position and from the size or the far edge. */
void set_edges(exact_box *box, size_t axis, box_form form, decimal position, decimal extent);

/* Chooses the origin for an axis whose coordinates run from `min` to `max`. If they are close
 * together but far from 0, it is a round number near them, and subtracting it lets floats keep
 * their detail. Otherwise it is 0. */
double choose_origin(double min, double max);

/* Subtracts the origin, and rounds each edge to the nearest float. */
bp_box round_box(const exact_box *box, const double origin[2]);

/* Returns malloc'd boxes of floats, relative to the origin, that keep the order and the ties of all
 * the edges. It overwrites `boxes`. NULL when memory runs out. */
bp_box *round_edges(exact_box *boxes, size_t count, const double origin[2]);

#endif
