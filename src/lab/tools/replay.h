/* A frozen frame's checks, played back in the order that the method made them. */
#ifndef REPLAY_H
#define REPLAY_H

#include "finder.h"

enum { MOST_REPLAYED = 2000000 };

typedef struct replayed_check {
    uint32_t a, b;
    bp_outcome outcome;
} replayed_check;

/* Starts zeroed. */
typedef struct replay {
    bool on, paused;
    size_t speed;           /* checks a second */
    replayed_check *checks; /* NULL until recorded */
    size_t count, played;
    bool cut_short;
    size_t owed;    /* sixtieths of a check */
    uint64_t pairs; /* found so far */
    uint64_t *colliding;
} replay;

/* Records the finder's search, to be played from its first check. */
bp_status replay_record(replay *self, const finder *method, size_t box_count);

/* Plays this many more checks. */
void replay_advance(replay *self, size_t checks);

/* Lets this many sixtieths of a second pass. */
void replay_tick(replay *self, unsigned steps);

/* Frees the recording, and keeps the controls. */
void replay_forget(replay *self);

#endif
