#include "history.h"

#include <assert.h>
#include <string.h>

static void free_step(undo_step *step) {
    if (step->swap) {
        drawing_free(&step->swap->drawing);
        free(step->swap);
    }
}

void history_free(history *self) {
    for (size_t i = 0; i < self->count; i++) {
        free_step(&self->steps[i]);
    }
    free(self->steps);
    *self = (history){0};
}

/* Takes a step out of the list, without freeing it. */
static undo_step remove_step(history *self, size_t index) {
    assert(index < self->count);
    const undo_step removed = self->steps[index];
    self->count--;
    memmove(&self->steps[index], &self->steps[index + 1], (self->count - index) * sizeof removed);
    if (index < self->done) {
        self->done--;
    }
    return removed;
}

static void forget_step(history *self, size_t index) {
    undo_step removed = remove_step(self, index);
    free_step(&removed);
}

static size_t step_bytes(const undo_step *step) {
    return step->swap ? world_bytes(&step->swap->drawing.boxes) : 0;
}

/* Returns the index of the first swap after step `index`, or the number of steps if there is none.
 * All the steps in between are edits. */
static size_t end_of_edits_after(const history *self, size_t index) {
    size_t end = index + 1;
    while (end < self->count && !self->steps[end].swap) {
        end++;
    }
    return end;
}

/* A drawing after the last of its edits. */
typedef struct last_state {
    uint64_t version;
    size_t boxes;
} last_state;

/* Returns the version and box count that the drawing in step `swap` has after all its edits. If the
 * swap can be undone, the stored drawing already includes its edits. If the swap can be redone, the
 * drawing is stored as it began, and its edits are the steps that follow. */
static last_state find_last_state(const history *self, size_t swap) {
    const drawing *held = &self->steps[swap].swap->drawing;
    last_state last = {.version = held->version, .boxes = held->boxes.count};
    if (swap < self->done) {
        return last;
    }
    const size_t end = end_of_edits_after(self, swap);
    for (size_t i = swap + 1; i < end; i++) {
        const edit *change = &self->steps[i].change;
        last.version = change->version;
        if (change->kind == EDIT_INSERT) {
            last.boxes++;
        } else if (change->kind == EDIT_REMOVE) {
            last.boxes--;
        }
    }
    return last;
}

static bool holds_unsaved_drawing(const history *self, size_t index) {
    const stored_drawing *held = self->steps[index].swap;
    if (!held) {
        return false;
    }
    const last_state last = find_last_state(self, index);
    return last.boxes > 0 && last.version != held->drawing.saved_version;
}

/* Whether the step holds edits that were saved, in a file that has changed or gone since. */
static bool holds_drawing_whose_file_changed(const history *self, size_t index) {
    const stored_drawing *held = self->steps[index].swap;
    if (!held) {
        return false;
    }
    const last_state last = find_last_state(self, index);
    return last.boxes > 0 && last.version != UNEDITED && has_file_changed(&held->drawing);
}

static bool holds_only_copy(const history *self, size_t index) {
    return holds_unsaved_drawing(self, index) || holds_drawing_whose_file_changed(self, index);
}

/* Rescues a drawing from the redo steps, which are about to be forgotten. The next step to redo
 * must be a swap. This applies the edits that follow the swap to the swap's drawing, and then makes
 * the swap the oldest step to undo. That is safe because a swap holds a whole drawing, and so
 * depends on no other step. */
static bool keep_next_drawing(history *self) {
    drawing *kept = &self->steps[self->done].swap->drawing;
    const size_t next = self->done + 1;
    while (next < self->count && !self->steps[next].swap) {
        if (!apply_edit(kept, &self->steps[next].change)) {
            return false;
        }
        forget_step(self, next);
    }
    const undo_step swap = self->steps[self->done];
    memmove(&self->steps[1], &self->steps[0], self->done * sizeof swap);
    self->steps[0] = swap;
    self->done++;
    return true;
}

bool history_prepare(history *self) {
    while (self->done < self->count) {
        if (!holds_only_copy(self, self->done)) {
            forget_step(self, self->done);
        } else if (!keep_next_drawing(self)) {
            return false;
        }
    }
    /* resize_array always makes room for one more item than it is asked for. */
    return resize_array(&self->steps, self->count, sizeof *self->steps);
}

/* Walks from the latest step back, and forgets the steps that lie past MAX_UNDO_STEPS or
 * MAX_UNDO_BYTES. It always keeps the latest step, unsaved drawings, and saved drawings whose file
 * has since changed. */
static void forget_oldest_steps(history *self) {
    size_t steps = 0;
    size_t bytes = 0;
    for (size_t remaining = self->count; remaining > 0; remaining--) {
        const size_t index = remaining - 1;
        if (holds_unsaved_drawing(self, index)) {
            continue;
        }
        steps++;
        bytes += step_bytes(&self->steps[index]);
        const bool is_latest = index + 1 == self->count;
        const bool is_past_limit = steps > MAX_UNDO_STEPS || bytes > MAX_UNDO_BYTES;
        if (is_latest || !is_past_limit) {
            continue;
        }
        if (!holds_drawing_whose_file_changed(self, index)) {
            forget_step(self, index);
        }
    }
}

void history_add(history *self, undo_step applied) {
    assert(self->done == self->count);
    self->steps[self->count] = applied;
    self->count++;
    self->done = self->count;
    forget_oldest_steps(self);
}

bool history_has_room_for(const history *self, const drawing *unsaved) {
    size_t bytes = 0;
    for (size_t i = 0; i < self->count; i++) {
        if (holds_unsaved_drawing(self, i)) {
            bytes += step_bytes(&self->steps[i]);
        }
    }
    return bytes == 0 || bytes + world_bytes(&unsaved->boxes) <= MAX_UNDO_BYTES;
}

/* If there are several, the position is that of the last one in the history. */
unsaved_drawings find_unsaved_drawings(const history *self) {
    unsaved_drawings found = {0};
    for (size_t i = 0; i < self->count; i++) {
        if (holds_only_copy(self, i)) {
            found.count++;
            found.position = i < self->done ? i : end_of_edits_after(self, i);
        }
    }
    return found;
}

/* ---- The validator ---- */

/* What is known of a drawing at some step of the history. */
typedef struct drawing_summary {
    size_t boxes;
    uint64_t last_version;
} drawing_summary;

static drawing_summary summarise(const drawing *one) {
    return (drawing_summary){.boxes = one->boxes.count, .last_version = one->last_version};
}

/* Updates `now` as if the step were applied. Returns what is wrong with the step, or NULL. */
static const char *validate_step(const undo_step *step, drawing_summary *now) {
    if (step->swap) {
        const drawing *held = &step->swap->drawing;
        if (held->version > held->last_version || held->saved_version > held->last_version) {
            return "a drawing has a version that it was never given";
        }
        *now = summarise(held);
        return step->swap->config.method ? NULL : "a drawing has no method";
    }
    const edit *change = &step->change;
    if (change->version > now->last_version) {
        return "an edit has a version that its drawing was never given";
    }
    if (change->kind == EDIT_INSERT) {
        now->boxes++;
    }
    if (change->index >= now->boxes) {
        return "an edit is of a box that will not be there";
    }
    if (change->kind == EDIT_REMOVE) {
        now->boxes--;
    }
    return NULL;
}

const char *validate_history(const history *self, const drawing *shown) {
    if (self->done > self->count) {
        return "more steps are done than there are";
    }
    drawing_summary now = summarise(shown);
    for (size_t done = self->done; done > 0; done--) {
        const char *problem = validate_step(&self->steps[done - 1], &now);
        if (problem) {
            return problem;
        }
    }
    now = summarise(shown);
    for (size_t i = self->done; i < self->count; i++) {
        const char *problem = validate_step(&self->steps[i], &now);
        if (problem) {
            return problem;
        }
    }
    return NULL;
}
