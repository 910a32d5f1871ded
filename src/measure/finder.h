/* A method at work: whichever row it is, behind one set of calls. */
#ifndef FINDER_H
#define FINDER_H

#include "method.h"

/* Starts zeroed. */
typedef struct finder {
    settings made_for; /* with the world's bounds and the host's threads */
    void *state;       /* the engine's */
} finder;

/* `options` with its size and the host's threads filled in. */
bp_options options_on(const host *on, bp_options options);

/* Starts afresh if the method, its settings or the world's bounds are not those of the last call.
 */
bp_status finder_prepare(finder *self, const host *on, const settings *chosen, const world *boxes);

/* These need a finder that is prepared. */
bp_status finder_update(finder *self, const world *boxes);
bp_status finder_search(const finder *self, const bp_search *search, bp_counts *counts);
void finder_list_cells(const finder *self, bp_cell_fn *on_cell, void *user);

size_t finder_bytes(const finder *self);

/* What the last search did wrong, or "". */
const char *finder_fault(const finder *self);

/* NULL unless the method is the library's. */
bp_detector *finder_detector(const finder *self);

/* Its options, with whatever the library was left to choose as it chose. */
bp_options finder_settled_options(const finder *self);

/* As describe_method, with what the method chose for itself: "grid auto 39x22". */
phrase describe_finder(const finder *self);

/* What the counts do not show, such as that the method did not do as it was set; or empty. */
phrase describe_caveat(const finder *self);

void finder_free(finder *self);

#endif
