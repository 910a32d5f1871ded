/* A frozen frame's checks, played back in the order that the method made them. */
#ifndef REPLAY_H
#define REPLAY_H

#include "lab.h"

enum { MOST_REPLAYED = 2000000 };

typedef struct replayed_check {
    uint32_t a, b;
    bp_outcome outcome;
} replayed_check;

typedef struct replay {
    bool paused;
    size_t speed;                           /* checks a second */
    replayed_check *checks;                 /* NULL until recorded */
    uint64_t world_revision, pane_revision; /* of the recording */
    size_t count, played;
    bool cut_short;
    size_t owed;    /* sixtieths of a check */
    uint64_t pairs; /* found so far */
    uint64_t *colliding;
} replay;

#endif
