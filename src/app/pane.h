/* One method on the world: its settings, its last search and its verdict. */
#ifndef PANE_H
#define PANE_H

#include "meter.h"
#include "stage.h"
#include "verdict.h"

/* Set `chosen`, and zero the rest. */
typedef struct pane {
    method_config config;
    uint64_t revision; /* rises whenever `chosen` is set */
    method_instance method_instance;
    detection frame;
    uint64_t searched_at; /* the world's revision */
    verdict verdict;      /* of this frame, while the verifier runs */
    meter times;
} pane;

void pane_choose(pane *self, method_config config);
bp_status pane_search(pane *self, const host *on, const stage *shown, uint64_t budget);
void pane_free(pane *self);

#endif
