/* A frozen frame, played through the method's own code: first the build, then the search. */
#ifndef REPLAY_H
#define REPLAY_H

#include "lab.h"
#include "replay_log.h"

typedef struct replay {
    replay_log played;
    uint64_t world_revision, pane_revision; /* of the transcript */
    bool paused;
    int speed;       /* doublings of the usual pace */
    double progress; /* through its time, from 0 to 1 */
} replay;

/* The progress at which the search begins. */
double search_begins(const replay *self);

#endif
