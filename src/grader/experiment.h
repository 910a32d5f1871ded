/* An experiment changes a copy of the failing boxes in one way, keeping the wrong pair colliding,
 * and runs the plug-in again. One that makes the mistake go away adds a sentence to the diagnosis,
 * and returns true. A guess at the cause is put as a question, which name_cause removes. */
#ifndef EXPERIMENT_H
#define EXPERIMENT_H

#include "diagnosis.h"
#include "observation.h"

#define NUDGE 0.25F /* a small distance, in pixels */

enum { MAX_ADDED_BOXES = 2 }; /* by one experiment */

typedef struct experiment {
    diagnosis *result;
    const observation *seen; /* the failing run */
    const bp_box *original;  /* the failing boxes */
    const char *outcome;     /* the words for the mistake having gone: "the pair is found" */

    /* The copy, which an experiment changes. */
    world boxes; /* with room for MAX_ADDED_BOXES more */
    bp_options options;
    bp_pair pair;
} experiment;

/* Makes the copy the same as the failing run. */
void reset_experiment(experiment *self);

/* Runs the plug-in on the copy, and then undoes the changes. True if the mistake was gone. */
bool try_changes(experiment *self);

/* Scales the world and its boxes by a factor on each axis, and then moves them. */
void transform_world(world *all, float scale_x, float scale_y, float x, float y);

/* Whether it helps to mirror the world from left to right, or from top to bottom. */
bool try_mirrored(experiment *self);

/* Adds a sentence if the plug-in drew cells, and they hold too few boxes. */
void describe_held_boxes(experiment *self);

#endif
