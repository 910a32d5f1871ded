/* The numbers that saving writes for a world's boxes. A saved file must give the same pairs as the
 * world's floats, so the floats are turned into decimals that have the same order and ties. */
#ifndef SAVED_NUMBERS_H
#define SAVED_NUMBERS_H

#include "edges.h"
#include "world.h"

/* Each box's edges in the file's coordinates, malloc'd. NULL when memory runs out. */
exact_box *find_saved_edges(const world *boxes);

/* The form of the world's file if it can hold every box, or else two corners. */
box_form choose_saved_form(const world *boxes, const exact_box *edges);

/* What a row holds for one axis: a position, and a size or the far edge. */
typedef struct axis_numbers {
    double position, extent;
} axis_numbers;

axis_numbers find_saved_numbers(const world *boxes, size_t box, size_t axis, const exact_box *edges,
                                box_form form);

/* The Nth number of a box as its file wrote it; NULL if the file had none, or it was not kept. */
const char *original_number(const world *boxes, size_t box, size_t n);

#endif
