/* How one method did: a row of the race, or of `compare`. */
#ifndef STANDING_H
#define STANDING_H

#include "trial.h"

typedef struct standing {
    settings chosen;
    bool measured;
    trial result;
    size_t bytes;
} standing;

static inline bool finished(const standing *one) {
    return one->measured && one->result.status == BP_OK;
}

#endif
