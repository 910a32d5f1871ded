/* One method on the boxes: its options, and what it found in this frame. */
#ifndef PANE_H
#define PANE_H

#include "frame_timer.h"
#include "verify.h"

enum { MAX_PANES = 2 };

typedef struct pane {
    method_config config;
    method_instance instance;
    timed_run run;       /* if the method gave up, its counts are short; `colliding` never is */
    uint64_t *colliding; /* a bit for each box; after it, each further thread's own */
    size_t colliding_count;
    bp_options effective; /* as instance_options gives them */
    short_string caveat;
    frame_timer times;
    method_instance fallback; /* finds the colours when the method gives up */
} pane;

/* Running out of budget is no error: see run.status. Unless `is_timed`, run.ms may be as coarse as
 * the clock. */
bp_status pane_detect(pane *self, const world *boxes, uint64_t budget, bool is_timed);

void pane_free(pane *self);

#endif
