/* Boxes that move in straight lines and bounce off walls. y points down. */
#ifndef WORLD_H
#define WORLD_H

#include "source_file.h"
#include "text.h"
#include "thread_pool.h"

#include <broadphase.h>

enum { MAX_WORLD_BOXES = 10000000, STEPS_PER_SECOND = 60, NO_ENCLOSURE = 0xFFFF };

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
    motion *motions;    /* NULL if nothing moves */
    bp_filter *filters; /* NULL if any box may pair with any other */

    /* Inner walls that keep a crowd together. The first `roamers` boxes bounce off the bounds,
     * and each later box i off pens[i % enclosure_count], which is a power of two. */
    bp_box *enclosures;
    size_t enclosure_count, free_count;
    uint16_t *enclosure_of; /* once it has been edited: each box's pen, or NO_ENCLOSURE, in place of
                               that rule */

    source_file *source; /* NULL unless it was read from a file */
    /* Each box's row in that file, or BP_NONE for one that was drawn. NULL if box i is row i. */
    uint32_t *source_rows;

    /* NULL unless it is many scenes in one, to be taken out one at a time: see groups.h. */
    struct grouping *groups;
} world;

#define NO_FILTER ((bp_filter){BP_ALL_LAYERS, BP_ALL_LAYERS})

static inline bool filters_allow(const world *self, size_t a, size_t b) {
    const bp_filter *filters = self->filters;
    return !filters ||
           ((filters[a].layers & filters[b].mask) && (filters[b].layers & filters[a].mask));
}

void world_free(world *self);

/* False, with `copy` empty, when memory runs out. The copy has no groups. */
bool world_copy(world *copy, const world *original);

/* The same for the boxes and their filters alone. */
bool world_copy_still(world *copy, const world *original);

/* The memory that it holds, counting all of its source. */
size_t world_bytes(const world *self);

/* The smallest box around its boxes; zero if it has none. */
bp_box world_extent(const world *self);

/* BP_NONE if the box is not from a file. */
static inline uint32_t source_row(const world *self, size_t index) {
    return !self->source ? BP_NONE : self->source_rows ? self->source_rows[index] : (uint32_t)index;
}

static inline bool has_names(const world *self) {
    return self->source && self->source->has_names;
}

/* A coordinate as the world's file would have it, for people to read. */
short_string file_coordinate(const world *self, size_t axis, float value);

/* Makes `copy` one more holder of the original's source. */
void share_source(world *copy, const world *original);

/* "" if it has none. */
const char *box_name(const world *self, size_t index);

void world_step(world *self, const thread_pool *team);

#endif
