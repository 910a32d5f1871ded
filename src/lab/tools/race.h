/* Every exact method, measured on the live frame. */
#ifndef RACE_H
#define RACE_H

#include "lab.h"
#include "standing.h"

typedef struct race {
    standing lanes[MOST_METHODS]; /* times are smoothed */
    size_t lane_count;
    standing_axes axes;
    bool judged, agree; /* of the last full round */
    finder finders[MOST_METHODS];
    size_t next;
    world frame; /* a copy, so that a round that takes several frames runs on the same boxes */
} race;

#endif
