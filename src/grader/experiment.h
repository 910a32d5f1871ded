/* An experiment changes a copy of the failing boxes in one way, and runs the plug-in again. If the
 * mistake is about a pair, the change keeps that pair colliding. An experiment that makes the
 * mistake go away adds a sentence to the diagnosis, and returns true. Guesses at the cause are
 * worded as questions, so that name_cause (cause.h) can drop them when it knows which function is
 * wrong. */
#ifndef EXPERIMENT_H
#define EXPERIMENT_H

#include "diagnosis.h"
#include "observation.h"

#define NUDGE 0.25F /* a small distance, in pixels */

enum { MAX_ADDED_BOXES = 2 }; /* the most boxes that one experiment may add */

typedef struct experiment {
    diagnosis *result;
    const observation *seen; /* the failing run */
    const bp_box *original;  /* the failing boxes */
    const char *outcome;     /* what to say if the mistake goes away: "the pair is found" */

    /* The copy, which an experiment changes. */
    world boxes; /* with room for MAX_ADDED_BOXES more */
    bp_options options;
    bp_pair pair;
} experiment;

/* Whether the plug-in asked for the grid's size in the failing run. */
static inline bool reads_grid_setting(const experiment *self) {
    return self->seen->run.call.setting_read == &grid_setting;
}

/* Makes the copy the same as the failing run. */
void reset_experiment(experiment *self);

/* Runs the plug-in on the copy, and then undoes the changes. True if the mistake was gone. */
bool try_changes(experiment *self);

/* Whether the mistake goes away when the world is mirrored from left to right, or from top to
 * bottom. */
bool try_mirrored(experiment *self);

/* Adds a sentence if the plug-in drew cells, and their counts add up to fewer boxes than there are.
 */
void describe_held_boxes(experiment *self);

#endif
