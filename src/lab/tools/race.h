/* All the library's methods, measured on the live frame. */
#ifndef RACE_H
#define RACE_H

#include "standing.h"
#include "world.h"

/* Starts zeroed. */
typedef struct race {
    standing lanes[LIBRARY_METHODS]; /* times are smoothed */
    bool judged, agree;              /* of the last full round */
    bp_detector *detectors[LIBRARY_METHODS];
    size_t next;
    world frame; /* a copy, so that a round that takes several frames runs on the same boxes */
} race;

/* Runs every method or, in a large scene, the next one. Call race_reset first if the settings or
 * the world have been replaced. */
bp_status race_advance(race *self, const host *on, const bp_options *options, const world *boxes);

void race_reset(race *self);

#endif
