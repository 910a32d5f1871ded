#include "history.h"

#include <string.h>

void remember_edit(history *self, const edit *made) {
    size_t bytes = world_bytes(&made->all);
    for (size_t i = 0; i < self->count; i++) {
        bytes += world_bytes(&self->edits[i].all);
    }
    while (self->count == MAX_UNDONE || (self->count > 0 && bytes > MAX_UNDO_BYTES)) {
        bytes -= world_bytes(&self->edits[0].all);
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
