#include "history.h"

#include <string.h>

void remember_edit(history *self, const edit *made) {
    if (self->count == MOST_UNDONE) {
        world_free(&self->edits[0].all);
        memmove(self->edits, self->edits + 1, --self->count * sizeof *self->edits);
    }
    self->edits[self->count++] = *made;
}

void history_free(history *self) {
    while (self->count > 0) {
        world_free(&self->edits[--self->count].all);
    }
}
