/* The numbers that saving writes for a world's boxes. A saved file must give the same pairs as the
 * world's floats, so the floats are turned into decimals that have the same order and ties. */
#ifndef SAVED_NUMBERS_H
#define SAVED_NUMBERS_H

#include "edges.h"
#include "world.h"

/* Each box's edges in the file's coordinates, malloc'd. NULL when memory runs out. */
exact_box *find_saved_edges(const world *boxes);

/* Chooses the form in which to save the boxes. It is the form of the file that they came from
 * (CORNER_AND_SIZE if there was none), unless that cannot give some box's `edges` exactly. Then it
 * is TWO_CORNERS. */
box_form choose_saved_form(const world *boxes, const exact_box *edges);

/* What a row holds for one axis: a position, and a size or the far edge. */
typedef struct axis_numbers {
    double position, extent;
} axis_numbers;

axis_numbers find_saved_numbers(const world *boxes, size_t box, size_t axis, const exact_box *edges,
                                box_form form);

/* The text of one of a box's numbers, as its file had it. `n` is 0 to 3 for the box and 4 or 5 for
 * its velocity. Returns NULL if the file had no such number, or the text was not kept. */
const char *original_number(const world *boxes, size_t box, size_t n);

#endif
