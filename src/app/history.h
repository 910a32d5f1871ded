/* The edits that can be undone, the latest last. */
#ifndef HISTORY_H
#define HISTORY_H

#include "editing.h"

enum { MAX_UNDONE = 256, MAX_UNDO_BYTES = 512 << 20 };

typedef enum edit_kind { EDIT_CHANGED, EDIT_ADDED, EDIT_REMOVED, EDIT_REPLACED_ALL } edit_kind;

typedef struct edit {
    edit_kind kind;
    size_t index;
    box_record before;
    world all; /* what EDIT_REPLACED_ALL replaced; the history owns it */
} edit;

/* Starts zeroed. */
typedef struct history {
    edit edits[MAX_UNDONE];
    size_t count;
} history;

/* Forgets the oldest edits while either limit is passed, but never the latest. */
void remember_edit(history *self, const edit *made);

void history_free(history *self);

#endif
