/* From a world's floats back to decimals that have the same order, and so give the same pairs. */
#ifndef SAVED_EDGES_H
#define SAVED_EDGES_H

#include "edges.h"
#include "world.h"

/* The shortest decimal that rounds to this float, plus the origin. */
double float_to_decimal(float value, double origin);

/* The value as a decimal, which is long if 15 digits do not give it exactly. */
decimal decimal_of(double value);

/* Points `numbers` at box i's four or six numbers as its file had them, each ended by a comma, and
 * returns how many there are: 0 if the box is not from a file. */
size_t find_written_numbers(const world *boxes, size_t i, const char *numbers[6]);

/* Whether box i lies on this axis just where its file put it. */
bool is_unmoved(const world *boxes, size_t i, size_t axis);

/* Every box in the file's coordinates, malloc'd. NULL when memory runs out. */
exact_box *saved_edges(const world *boxes);

#endif
