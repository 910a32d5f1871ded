/* Timing the split of a scene into a level that is built once and movers, against rebuilding all.
 */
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

/* `config` is a library method that has finished the frames. Fails if the split loses or adds
 * pairs, by their number. */
bool measure_split(const comparison *runs, const method_config *config, split *result,
                   message *error);

#endif
