/* Boxes that move in straight lines and bounce off walls. y points down. */
#ifndef WORLD_H
#define WORLD_H

#include "crew.h"

#include <broadphase.h>

enum { WORLD_MOST_BOXES = 10000000, STEPS_PER_SECOND = 60, NO_PEN = 0xFFFF };

typedef struct motion {
    float vx, vy; /* px per step */
    /* Kept apart from the box, whose edges would drift apart by rounding if both were moved. */
    float width, height;
} motion;

typedef struct world {
    /* Rises whenever the boxes change, so that what was worked out from them knows it is stale. */
    uint64_t revision;
    bp_box bounds;
    size_t count;
    bp_box *boxes;
    motion *motions; /* NULL if nothing moves */

    /* Inner walls that keep a crowd together. The first `roamers` boxes bounce off the bounds,
     * and each later box i off pens[i % pen_count], which is a power of two. */
    bp_box *pens;
    size_t pen_count, roamers;
    uint16_t
        *pen_of; /* once it has been edited: each box's pen, or NO_PEN, in place of that rule */

    char *names; /* NULL, or each box's name at names + name_starts[i] */
    uint32_t *name_starts;
    size_t name_bytes;
    bool has_other_columns; /* its file holds more than boxes and velocities */
} world;

void world_free(world *self);

/* False, with `copy` empty, when memory runs out. */
bool world_copy(world *copy, const world *original);

/* The same for the boxes alone. */
bool world_copy_still(world *copy, const world *original);

/* "" if it has none. */
const char *box_name(const world *self, size_t index);

void world_step(world *self, const crew *team);

#endif
