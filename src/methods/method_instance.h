/* A method at work: whichever row it is, behind one set of calls. */
#ifndef METHOD_INSTANCE_H
#define METHOD_INSTANCE_H

#include "method.h"

/* Starts zeroed. */
typedef struct method_instance {
    method_config config; /* with the world's bounds and the host's threads */
    void *state;          /* the engine's */
} method_instance;

/* `options` with its size and the host's threads filled in. */
bp_options options_on(const host *on, bp_options options);

/* Starts afresh if the method, its settings or the world's bounds are not those of the last call.
 */
bp_status instance_prepare(method_instance *self, const host *on, const method_config *config,
                           const world *boxes);

/* These need a finder that is prepared. */
bp_status instance_update(method_instance *self, const world *boxes);
bp_status instance_search(const method_instance *self, const bp_search *search, bp_counts *counts);
void instance_list_cells(const method_instance *self, bp_cell_fn *on_cell, void *user);

size_t instance_bytes(const method_instance *self);

/* What the last search did wrong, or "". */
const char *instance_error(const method_instance *self);

/* NULL unless the method is the library's. */
bp_detector *instance_detector(const method_instance *self);

/* Its options, with whatever the library was left to choose as it chose. */
bp_options instance_options(const method_instance *self);

/* As describe_method, with what the method chose for itself: "grid auto 39x22". */
short_string describe_instance(const method_instance *self);

/* What the counts do not show, such as that the method did not do as it was set; or empty. */
short_string describe_caveat(const method_instance *self);

void instance_free(method_instance *self);

#endif
