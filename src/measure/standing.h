/* How one method did: a row of the race, or of `compare`. */
#ifndef STANDING_H
#define STANDING_H

#include "settings.h"

typedef struct standing {
    int method;
    bool measured;
    bp_options options;
    trial result;
    size_t bytes;
} standing;

static inline bool finished(const standing *one) {
    return one->measured && one->result.status == BP_OK;
}

#endif
