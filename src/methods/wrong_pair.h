/* Finds a pair that a replay's method got wrong, so that the replay can point it out. */
#ifndef WRONG_PAIR_H
#define WRONG_PAIR_H

#include "replay_log.h"

typedef enum pair_error { PAIR_RIGHT, PAIR_MISSED, PAIR_REPEATED, PAIR_NOT_COLLIDING } pair_error;

enum { MAX_COUNTED_MISSES = 10000 };

typedef struct wrong_pair {
    pair_error error; /* PAIR_RIGHT if every pair is right */
    bp_pair pair;
    size_t misses; /* how many pairs were missed, up to MAX_COUNTED_MISSES */
} wrong_pair;

/* Compares the reports of a complete log with the true pairs. A missed pair comes before any other
 * error. Fails only when memory runs out. */
bp_status find_wrong_pair(const replay_log *log, const world *boxes, wrong_pair *found);

#endif
