/* Timing a scene that is split in two: its still boxes (the level), which are indexed once, and its
 * moving boxes (the movers), which are indexed in every frame. */
#ifndef SPLIT_H
#define SPLIT_H

#include "comparison.h"

typedef struct split {
    size_t still; /* boxes; 0, with nothing measured, unless most are still and some are not */
    double share; /* of all the boxes */
    bool over_budget;
    uint64_t still_pairs; /* which the split finds only once */
    double level_ms;      /* to build the level and find those */
    double split_ms;      /* the median over the frames */
} split;

/* `config` is a library method that has finished the frames. Fails if the split finds a different
 * number of pairs. */
bool measure_split(const comparison *runs, const method_config *config, split *result,
                   message *error);

#endif
