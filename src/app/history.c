#include "history.h"

#include <string.h>

bool apply_edit(edit *change, world *boxes) {
    if (change->kind == EDIT_REPLACE_ALL) {
        const world old = *boxes;
        *boxes = change->all;
        change->all = old;
        return true;
    }
    if (!prepare_to_edit(boxes)) {
        return false;
    }
    if (change->kind == EDIT_INSERT) {
        insert_box(boxes, change->index, &change->box);
        change->kind = EDIT_REMOVE;
        return true;
    }
    const box_record old = get_box(boxes, change->index);
    if (change->kind == EDIT_REMOVE) {
        remove_box(boxes, change->index);
        change->kind = EDIT_INSERT;
    } else {
        set_box(boxes, change->index, &change->box);
    }
    change->box = old;
    return true;
}

void history_add(history *self, const edit *applied) {
    history_truncate(self, self->done);
    size_t bytes = world_bytes(&applied->all);
    for (size_t i = 0; i < self->count; i++) {
        bytes += world_bytes(&self->edits[i].all);
    }
    while (self->count == MAX_EDITS || (self->count > 0 && bytes > MAX_UNDO_BYTES)) {
        bytes -= world_bytes(&self->edits[0].all);
        world_free(&self->edits[0].all);
        memmove(self->edits, self->edits + 1, --self->count * sizeof *self->edits);
    }
    self->edits[self->count++] = *applied;
    self->done = self->count;
}

void history_truncate(history *self, size_t kept) {
    while (self->count > kept) {
        world_free(&self->edits[--self->count].all);
    }
    self->done = self->count;
}
