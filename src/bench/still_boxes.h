/* Telling a comparison's still boxes, the level, from its movers. A box is still if its velocity is
 * zero or, in a recording, if every frame that is timed has it with the same edges and filter. */
#ifndef STILL_BOXES_H
#define STILL_BOXES_H

#include "comparison.h"

typedef struct still_boxes {
    size_t count;           /* of still boxes */
    double share;           /* of the boxes in all the frames that are still */
    struct key_count *keys; /* of a recording: its first frame's different boxes, sorted */
    size_t distinct_keys;
} still_boxes;

/* It finds none if there are neither velocities nor a recording. False when memory runs out. */
bool find_still_boxes(still_boxes *self, const comparison *runs);

/* These copy one part of a frame. False when memory runs out. */
bool copy_still_boxes(still_boxes *self, const world *frame, world *part);
bool copy_movers(still_boxes *self, const world *frame, world *part);

void still_boxes_free(still_boxes *self);

#endif
