/* The boxes of the band that a replay of `bands` has reached. */
#ifndef BAND_LIST_H
#define BAND_LIST_H

#include "replay_log.h"

typedef struct band_list {
    uint32_t *boxes; /* the caller frees it; NULL if memory ran out */
    size_t count;
    size_t reached; /* how many of them the sweep line has reached */
    bool is_sorted; /* otherwise they are in the order in which they were added */
} band_list;

/* The list at the playhead. It is empty before the first band is drawn. */
band_list list_band(const replay_log *log);

/* Whether a box of the current band is in an earlier band too. */
bool began_earlier(const replay_log *log, uint32_t box);

#endif
