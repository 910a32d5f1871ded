/* Undo and redo. Applying an edit turns it into the edit that takes it back. */
#ifndef HISTORY_H
#define HISTORY_H

#include "editing.h"
#include "scenes.h"

enum { MAX_EDITS = 256, MAX_UNDO_BYTES = 512 << 20 };

typedef enum edit_kind { EDIT_SET, EDIT_INSERT, EDIT_REMOVE, EDIT_REPLACE_ALL } edit_kind;

typedef struct edit {
    edit_kind kind;
    size_t index;
    box_record box;
    world all;           /* of EDIT_REPLACE_ALL; the edit owns it */
    scene_options scene; /* that goes with `all` */
    bool is_unsaved;     /* `all` had unsaved edits when a restart, a scene or a file replaced it */
} edit;

/* Starts zeroed. Edits before `done` can be undone, and the rest redone. */
typedef struct history {
    edit edits[MAX_EDITS];
    size_t count, done;
} history;

/* False, with nothing changed, when memory runs out. */
bool apply_edit(edit *change, world *boxes);

/* Takes over an edit that has been applied. It forgets those that could be redone, and then the
 * oldest while either limit is passed. */
void history_add(history *self, const edit *applied);

/* Forgets every edit after the first `kept`. */
void history_truncate(history *self, size_t kept);

#endif
