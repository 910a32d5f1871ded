/* Undo and redo. A step is an edit of one box, or a swap of the whole drawing for another. Applying
 * a step turns it into the step that takes it back.
 *
 * The history never forgets a drawing that is unsaved, or whose file has changed since it was
 * saved: undo or redo can always reach it. */
#ifndef HISTORY_H
#define HISTORY_H

#include "drawing.h"
#include "method.h"

/* Past these limits the oldest steps are forgotten. Unsaved drawings do not count towards the
 * limits; they have a separate allowance of MAX_UNDO_BYTES. */
enum { MAX_UNDO_STEPS = 256, MAX_UNDO_BYTES = 512 << 20 };

/* A drawing that is not on show, and the method that it was last shown with. */
typedef struct stored_drawing {
    drawing drawing;
    method_config config;
} stored_drawing;

typedef struct undo_step {
    stored_drawing *swap; /* malloc'd; NULL if the step is the edit in `change` */
    edit change;
} undo_step;

/* Starts zeroed. The steps before `done` can be undone, and the rest redone. */
typedef struct history {
    undo_step *steps;
    size_t count, done;
} history;

void history_free(history *self);

/* Forgets the steps that could be redone, and makes room for one more step. If a redo step holds an
 * unsaved drawing, it is kept, and becomes the oldest step to undo. False when memory runs out. */
bool history_prepare(history *self);

/* After history_prepare, takes over a step that has been applied. It then forgets the oldest steps,
 * until the history is within its limits. */
void history_add(history *self, undo_step applied);

/* Whether the history's unsaved drawings and `unsaved` together fit in MAX_UNDO_BYTES. Always true
 * if the history holds no unsaved drawing yet. */
bool history_has_room_for(const history *self, const drawing *unsaved);

/* The drawings that are not on show, and are in no file. Those with no boxes do not count. */
typedef struct unsaved_drawings {
    size_t count;
    size_t position; /* the value of history.done that shows one of them, with all its edits */
} unsaved_drawings;

unsaved_drawings find_unsaved_drawings(const history *self);

/* For tests: NULL if every step could be applied in its turn to the drawing that is on show, and
 * otherwise what is wrong. */
const char *validate_history(const history *self, const drawing *shown);

#endif
