/* A method with its memory: one set of calls for the library's methods and for exercises. */
#ifndef METHOD_INSTANCE_H
#define METHOD_INSTANCE_H

#include "cell_tree.h"
#include "exercise_runner.h"

/* Starts zeroed. */
typedef struct method_instance {
    method_config config;  /* with the world's bounds */
    bp_detector *detector; /* NULL for an exercise, which has the fields below */
    world boxes;           /* borrowed from the last update */
    arena memory;
    cell_tree cells;
    bool has_crashed;   /* it is not run again while this is set, as a crash can take a second */
    double plugin_ms;   /* what the last search took in a plug-in's process */
    double last_run_ms; /* under a browser's clock, what time_method found last */
    short_string error; /* what the last search did wrong, or "" */
} method_instance;

/* Starts afresh if the method, its options or the world's bounds have changed. */
bp_status instance_prepare(method_instance *self, const method_config *config, const world *boxes);

/* The boxes must stay as they are until the searches that follow are over. */
bp_status instance_update(method_instance *self, const world *boxes);
bp_status instance_search(method_instance *self, const bp_search *search, bp_counts *counts);

/* An exercise shows its cells only by running. This runs it once more, so that drawing is never
 * part of its time, and keeps the cells for instance_list_cells. */
void instance_collect_cells(method_instance *self);
void instance_list_cells(const method_instance *self, bp_cell_fn *on_cell, void *user);

size_t instance_bytes(const method_instance *self);

/* Its options, with each automatic one replaced by what the library chose. */
bp_options instance_options(const method_instance *self);

/* What the counts do not show, such as that the grid is coarser than it was set; or "". */
short_string describe_caveat(const method_instance *self);

void instance_free(method_instance *self);

#endif
