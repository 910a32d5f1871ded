/* One method on the boxes: its options, and what it found in this frame. */
#ifndef PANE_H
#define PANE_H

#include "frame_timer.h"
#include "verify.h"

enum { MAX_PANES = 2 };

typedef struct pane {
    method_config config;
    method_instance instance;
    /* The latest search. If the method gave up, the counts in `run` are incomplete. `colliding` is
     * always complete. */
    timed_run run;
    /* One bit per box, set if the box collides. The same array then holds a scratch copy of the
     * bits for each extra thread. */
    uint64_t *colliding;
    size_t colliding_count;
    bp_options effective; /* the options in use, including any that the method chose */
    short_string caveat;
    frame_timer times;
    /* Runs the bands method to help fill `colliding` when the pane's method gives up. */
    method_instance fallback;
} pane;

/* Runs the pane's method on the boxes. Running out of budget is not an error: this returns BP_OK,
 * and run.status says that the method gave up. If `is_timed`, a short search may be repeated to
 * time it accurately; otherwise run.ms may be as coarse as the clock. */
bp_status pane_detect(pane *self, const world *boxes, uint64_t budget, bool is_timed);

void pane_free(pane *self);

#endif
