/* Where a box lives in a method's structure, and why. */
#ifndef BOX_LOCATION_H
#define BOX_LOCATION_H

#include "method_instance.h"

typedef struct box_location {
    size_t cells;      /* how many cells hold the box */
    short_string text; /* a sentence on where the box is; empty if the method has no structure */
} box_location;

box_location locate_box(const method_instance *method, const world *boxes, uint32_t box);

/* Copies a library method's tree into `cells`, and sets cell_of[box] to the index of the node that
 * holds each box. */
void locate_boxes(const method_instance *method, const world *boxes, cell_tree *cells,
                  uint32_t *cell_of);

/* "Box 7", or "Box crate" if it has a name. */
short_string describe_box(const world *boxes, uint32_t box);

#endif
