/* Separating a comparison's still boxes (the level) from its moving boxes (the movers). A box is
 * still if its velocity is zero. In a recording, a box is still if it appears with the same edges
 * and filter in every frame that is timed. */
#ifndef STILL_BOXES_H
#define STILL_BOXES_H

#include "comparison.h"

typedef struct still_boxes {
    size_t count; /* of still boxes */
    double share; /* the fraction of boxes that are still, over all frames */
    /* For a recording, the distinct still boxes, sorted, with the number of copies of each.
     * Otherwise NULL. */
    struct key_count *keys;
    size_t distinct_keys;
} still_boxes;

/* Finds the still boxes. There are none if `runs` has neither velocities nor a recording. False
 * when memory runs out. */
bool find_still_boxes(still_boxes *self, const comparison *runs);

/* These copy a frame's still boxes, or its moving boxes, into `part`. False when memory runs
 * out. */
bool copy_still_boxes(still_boxes *self, const world *frame, world *part);
bool copy_movers(still_boxes *self, const world *frame, world *part);

void still_boxes_free(still_boxes *self);

#endif
