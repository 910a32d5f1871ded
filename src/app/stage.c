#include "stage.h"

#include "box_file.h"
#include "groups.h"

#include <string.h>

/* Returns the old boxes. */
static world swap_boxes(stage *self, const world *boxes, bool is_new_subject) {
    world old = self->boxes;
    self->replaced_at = old.revision + 1;
    self->subject_at = is_new_subject ? self->replaced_at : self->subject_at;
    self->boxes = *boxes;
    self->boxes.revision = self->replaced_at;
    return old;
}

static void take_boxes(stage *self, const world *boxes, bool is_new_subject) {
    bool was_edited = stage_is_edited(self);
    world old = swap_boxes(self, boxes, is_new_subject);
    if (was_edited) {
        remember_edit(&self->undo, &(edit){EDIT_REPLACED_ALL, .all = old});
    } else {
        world_free(&old);
    }
}

bool stage_show_scene(stage *self, scene_options recipe, message *error) {
    world made;
    if (!scene_make(&recipe, &made)) {
        return fail(error, "out of memory for %s boxes", format_number(recipe.boxes).text);
    }
    bool is_new_subject = self->from_file || recipe.scene != self->recipe.scene;
    world_free(&self->file);
    self->from_file = false;
    self->recipe = recipe;
    take_boxes(self, &made, is_new_subject);
    return true;
}

short_string short_file_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return printable(strcmp(path, "-") == 0 ? "standard input" : slash ? slash + 1 : path);
}

bool stage_show_file(stage *self, world *loaded, const char *path, message *error) {
    world copy;
    if (!copy_group(&copy, loaded, 0)) {
        world_free(loaded);
        return fail(error, "%s: out of memory", printable(path).text);
    }
    world_free(&self->file);
    self->file = *loaded;
    *loaded = (world){0};
    self->from_file = true;
    self->file_name = short_file_name(path);
    self->group = 0;
    take_boxes(self, &copy, true);
    return true;
}

bool stage_restart(stage *self, message *error) {
    if (!self->from_file) {
        return stage_show_scene(self, self->recipe, error);
    }
    world copy;
    if (!copy_group(&copy, &self->file, 0)) {
        return fail(error, "out of memory");
    }
    self->group = 0;
    take_boxes(self, &copy, false);
    self->renumbered_at = self->file.groups ? self->replaced_at : self->renumbered_at;
    return true;
}

bool stage_play(stage *self, unsigned steps, bool in_use) {
    const size_t group = (self->group + steps) % self->file.groups->count;
    world next;
    if (!copy_group(&next, &self->file, group)) {
        return false;
    }
    if (in_use) {
        take_boxes(self, &next, false);
    } else {
        next.revision = self->boxes.revision + 1;
        world_free(&self->boxes);
        self->boxes = next;
    }
    self->group = group;
    self->renumbered_at = self->boxes.revision;
    return true;
}

short_string describe_file(const stage *self) {
    const grouping *groups = self->file.groups;
    if (!groups || stage_is_edited(self)) {
        return self->file_name;
    }
    return format("%s, %s (%s of %s)", self->file_name.text,
                  describe_group(groups, self->group).text, format_number(self->group + 1).text,
                  format_number(groups->count).text);
}

bool stage_show_boxes(stage *self, const world *boxes) {
    world_free(&self->file);
    self->from_file = true;
    self->file_name = (short_string){""};
    message ignored;
    bool shown = world_copy(&self->file, boxes) && stage_restart(self, &ignored);
    self->subject_at = self->replaced_at;
    return shown;
}

void stage_exchange(stage *self, stage *other) {
    const uint64_t revision = self->boxes.revision + 1;
    const bool is_edited = stage_is_edited(other);
    stage held = *self;
    *self = *other;
    *other = held;
    self->boxes.revision = self->replaced_at = self->subject_at = revision;
    self->edited_at = is_edited ? revision : 0;
}

bool stage_is_edited(const stage *self) {
    return self->edited_at > 0 && self->edited_at >= self->replaced_at;
}

static void mark_edited(stage *self, bool renumbered) {
    self->edited_at = ++self->boxes.revision;
    self->renumbered_at = renumbered ? self->edited_at : self->renumbered_at;
}

void stage_note_edit(stage *self, const edit *made) {
    remember_edit(&self->undo, made);
    mark_edited(self, made->kind == EDIT_REMOVED || made->kind == EDIT_REPLACED_ALL);
}

void stage_clear(stage *self) {
    world empty = {.bounds = self->boxes.bounds};
    share_source(&empty, &self->boxes); /* for its origin */
    world old = swap_boxes(self, &empty, false);
    stage_note_edit(self, &(edit){EDIT_REPLACED_ALL, .all = old});
}

bool stage_undo(stage *self) {
    if (self->undo.count == 0 || !prepare_to_edit(&self->boxes)) {
        return false;
    }
    const edit *last = &self->undo.edits[--self->undo.count];
    if (last->kind == EDIT_CHANGED) {
        set_box(&self->boxes, last->index, &last->before);
    } else if (last->kind == EDIT_ADDED) {
        remove_box(&self->boxes, last->index);
    } else if (last->kind == EDIT_REMOVED) {
        insert_box(&self->boxes, last->index, &last->before);
    } else {
        world newer = swap_boxes(self, &last->all, false);
        world_free(&newer);
    }
    mark_edited(self, last->kind != EDIT_CHANGED);
    return true;
}

void stage_free(stage *self) {
    history_free(&self->undo);
    world_free(&self->boxes);
    world_free(&self->file);
}
