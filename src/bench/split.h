/* Timing a scene that is split in two: its still boxes (the level), which are indexed once, and its
 * moving boxes (the movers), which are indexed in every frame. */
#ifndef SPLIT_H
#define SPLIT_H

#include "comparison.h"

typedef struct split {
    /* The number of still boxes. The split is measured only if most boxes are still and some move;
     * otherwise every field is 0. */
    size_t still;
    double share; /* the fraction of all the boxes that are still */
    bool over_budget;
    uint64_t still_pairs; /* pairs of two still boxes, which are found only once */
    double level_ms;      /* to build the level and find its pairs */
    double split_ms;      /* the median time per frame to find the movers' pairs */
} split;

/* `config` is a library method that has already searched every frame of `runs` without a split.
 * Fails if the split finds a different number of pairs. */
bool measure_split(const comparison *runs, const method_config *config, split *result,
                   message *error);

#endif
