#include "drawing.h"

#include <assert.h>
#include <math.h>

opened_file *opened_file_create(world *loaded, const char *name) {
    opened_file *self = calloc(1, sizeof *self);
    if (!self) {
        world_free(loaded);
        return NULL;
    }
    self->references = 1;
    self->all = *loaded;
    self->name = printable(name);
    *loaded = (world){0};
    return self;
}

void opened_file_release(opened_file *self) {
    if (!self) {
        return;
    }
    self->references--;
    if (self->references == 0) {
        world_free(&self->all);
        free(self);
    }
}

bool drawing_from_scene(drawing *made, scene_options scene) {
    *made = (drawing){.scene = scene};
    return scene_make(&scene, &made->boxes);
}

bool drawing_from_file(drawing *made, opened_file *file, size_t group, scene_options scene) {
    *made = (drawing){.group = group, .scene = scene, .on_disk = file->on_disk};
    if (!copy_group(&made->boxes, &file->all, group)) {
        return false;
    }
    made->file = file;
    file->references++;
    return true;
}

static bool drawing_from_linked_file(drawing *made, world *boxes, const view *linked) {
    opened_file *file = opened_file_create(boxes, linked->file_name.text);
    if (!file) {
        return false;
    }
    const bool is_made = drawing_from_file(made, file, /*group=*/0, linked->scene);
    opened_file_release(file);
    return is_made;
}

/* The drawing's edits do not count as unsaved, since the link still has them. */
bool drawing_from_link(drawing *made, world *boxes, const view *linked) {
    if (!linked->file_name.text[0]) {
        *made = (drawing){.boxes = *boxes, .scene = linked->scene, .has_left_scene = true};
        *boxes = (world){0};
    } else if (!drawing_from_linked_file(made, boxes, linked)) {
        return false;
    }
    if (linked->is_edited) {
        made->version = next_version(made);
        made->saved_version = made->version;
    }
    return true;
}

drawing cleared_drawing(const drawing *original) {
    drawing made = {.boxes = {.bounds = original->boxes.bounds},
                    .file = original->file,
                    .group = original->group,
                    .scene = original->scene,
                    .on_disk = original->on_disk};
    share_source(&made.boxes, &original->boxes);
    if (made.file) {
        made.file->references++;
    }
    /* Save still offers the file's name, but now asks before it overwrites that file. */
    made.on_disk.is_known = false;
    made.version = next_version(&made);
    return made;
}

void drawing_free(drawing *self) {
    world_free(&self->boxes);
    opened_file_release(self->file);
    self->file = NULL;
}

double height_per_width(const drawing *self) {
    const double min_width = 1e-30; /* a world may have no width */
    const bp_box walls = self->boxes.bounds;
    const double width = fmax((double)walls.max_x - walls.min_x, min_width);
    return ((double)walls.max_y - walls.min_y) / width;
}

uint64_t next_version(drawing *self) {
    self->has_left_scene = true;
    self->last_version++;
    return self->last_version;
}

bool apply_edit(drawing *self, edit *change) {
    world *boxes = &self->boxes;
    assert(change->index < boxes->count ||
           (change->kind == EDIT_INSERT && change->index == boxes->count));
    if (!prepare_to_edit(boxes)) {
        return false;
    }
    edit reverse = {.index = change->index, .walls = boxes->bounds, .version = self->version};
    switch (change->kind) {
    case EDIT_SET:
        reverse.kind = EDIT_SET;
        reverse.box = get_box(boxes, change->index);
        set_box(boxes, change->index, &change->box);
        break;
    case EDIT_INSERT:
        reverse.kind = EDIT_REMOVE;
        insert_box(boxes, change->index, &change->box);
        break;
    case EDIT_REMOVE:
        reverse.kind = EDIT_INSERT;
        reverse.box = get_box(boxes, change->index);
        remove_box(boxes, change->index);
        break;
    }
    boxes->bounds = change->walls;
    self->version = change->version;
    *change = reverse;
    return true;
}
