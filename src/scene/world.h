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
    /* The size is stored, because moving a box's two edges separately would change it by
     * rounding. */
    float width, height;
} motion;

typedef struct world {
    bp_box bounds;
    size_t count;
    bp_box *boxes;
    motion *motions;    /* NULL if nothing moves */
    bp_filter *filters; /* NULL if any box may pair with any other */

    /* Inner walls that keep a cluster together. Box i bounces off enclosures[enclosure_of[i]], or
     * off the bounds if that index is NO_ENCLOSURE or `enclosure_of` is NULL. */
    bp_box *enclosures;
    size_t enclosure_count;
    uint16_t *enclosure_of;

    source_file *source; /* NULL unless it was read from a file */
    /* Each box's row in that file, or BP_NONE for one that was drawn. NULL if box i is row i. */
    uint32_t *source_rows;

    /* NULL unless the boxes are of many scenes, which copy_group takes out one at a time. */
    struct grouping *groups;
} world;

#define NO_FILTER ((bp_filter){BP_ALL_LAYERS, BP_ALL_LAYERS})

static inline bool filters_allow(const world *self, size_t a, size_t b) {
    const bp_filter *filters = self->filters;
    if (!filters) {
        return true;
    }
    return (filters[a].layers & filters[b].mask) && (filters[b].layers & filters[a].mask);
}

void world_free(world *self);

/* False, with `copy` empty, when memory runs out. The copy has no groups. */
bool world_copy(world *copy, const world *original);

/* Like world_copy, but copies only the `count` boxes whose indices are in `rows`. `original` must
 * have been read from a file, and not edited since. */
bool world_copy_rows(world *copy, const world *original, const uint32_t *rows, size_t count);

/* Like world_copy, but copies only the bounds, the boxes and their filters, so nothing moves. */
bool world_copy_still(world *copy, const world *original);

/* The memory that a world holds, including all of its source file's. */
size_t world_bytes(const world *self);

/* The smallest box around both. */
bp_box box_around(bp_box a, bp_box b);

/* The area that is in both. On an axis where they are apart, it spans the gap, with min > max. */
bp_box box_overlap(bp_box a, bp_box b);

/* The smallest box around all of a world's boxes. Its edges are all 0 if the world has no boxes. */
bp_box world_extent(const world *self);

/* The box's row in the source file, or BP_NONE if the box is not from a file. */
static inline uint32_t source_row(const world *self, size_t index) {
    if (!self->source) {
        return BP_NONE;
    }
    return self->source_rows ? self->source_rows[index] : (uint32_t)index;
}

static inline bool has_names(const world *self) {
    return self->source && self->source->has_names;
}

/* Formats a coordinate for people to read. It is rounded to six digits, and the source file's
 * origin is added back, so that it matches the file. `axis` is 0 for x and 1 for y. */
short_string file_coordinate(const world *self, size_t axis, float value);

/* Gives `copy` a counted reference to the original's source file. */
void share_source(world *copy, const world *original);

/* "" if the box has no name. */
const char *box_name(const world *self, size_t index);

/* Moves every box by one step of its velocity. */
void world_step(world *self, const thread_pool *pool);

#endif
