/* A method together with the memory that it runs in. The same calls work for the library's methods
 * and for exercises. */
#ifndef METHOD_INSTANCE_H
#define METHOD_INSTANCE_H

#include "cell_tree.h"
#include "exercise_runner.h"

/* Starts zeroed. */
typedef struct method_instance {
    method_config config;  /* its options.bounds is set to the world's bounds */
    bp_detector *detector; /* NULL for an exercise, which uses the fields below instead */
    world boxes;           /* borrowed from the last update */
    arena memory;
    cell_tree cells;
    bool has_crashed; /* while set, the exercise is not run, as each crash can take a second */
    double plugin_ms; /* what the last search took in a plug-in's process */
    /* The time of one run, as time_method last measured it. It is used only under a browser's
     * coarse clock, to decide how to time the next run. */
    double last_run_ms;
    short_string error; /* what the last search did wrong, or "" */
} method_instance;

/* Sets the instance up for `config`. If the method, its options and the world's bounds are all
 * unchanged, this does nothing. Otherwise the old state is discarded. */
bp_status instance_prepare(method_instance *self, const method_config *config, const world *boxes);

/* Gives the method the boxes to search. They must not change until the searches that follow are
 * over. */
bp_status instance_update(method_instance *self, const world *boxes);
bp_status instance_search(method_instance *self, const bp_search *search, bp_counts *counts);

/* An exercise reveals its cells only by drawing them as it runs. This runs it an extra time, and
 * keeps the cells for instance_list_cells. The run is separate so that drawing is never part of the
 * exercise's measured time. Returns false, and keeps no cells, if there are too many. */
bool instance_collect_cells(method_instance *self);
void instance_list_cells(const method_instance *self, bp_cell_fn *on_cell, void *user);

size_t instance_bytes(const method_instance *self);

/* The instance's options, with each automatic setting replaced by the value that the library
 * chose. */
bp_options instance_options(const method_instance *self);

/* A warning to show with the search's counts: that the library made the grid coarser than was
 * asked, or else the exercise's error. Empty if there is neither. */
short_string describe_caveat(const method_instance *self);

void instance_free(method_instance *self);

#endif
