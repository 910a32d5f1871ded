#include "document.h"

#include <math.h>

void document_init(document *self, method_config config, int width, int height) {
    *self = (document){.selected = BP_NONE,
                       .held = BP_NONE,
                       .scene = DEFAULT_SCENE,
                       .panes = {{.config = config}},
                       .pane_count = 1,
                       .camera = {width, height, .zoom = 1},
                       .shows_structure = true};
}

void document_free(document *self) {
    for (size_t i = 0; i < MAX_PANES; i++) {
        pane_free(&self->panes[i]);
    }
    history_truncate(&self->history, 0);
    world_free(&self->boxes);
    world_free(&self->file);
}

void set_second_pane(document *self, const method_info *method) {
    pane_free(&self->panes[1]);
    self->panes[1].config = (method_config){method, self->panes[0].config.options};
    self->pane_count = method ? 2 : 1;
    self->changes |= CHANGED_METHOD | (self->focus > 0 ? CHANGED_OPTIONS : 0U);
    self->focus = 0;
}

/* Some scenes open zoomed in, because their boxes would be too small to see. */
static void aim_camera(document *self) {
    camera *eye = &self->camera;
    eye->fit_bounds = self->boxes.bounds;
    eye->margin = self->from_file ? 0.04 : 0;
    camera_fit(eye);
    const initial_zoom wanted = scene_initial_zoom(self->scene.scene);
    const transform view = camera_transform(eye);
    const double zoom =
        wanted.box_pixels * eye->height / 720 / fmax(self->scene.box_size, 1) / view.scale;
    if (zoom > 1 && !self->from_file && !self->is_edited) {
        camera_zoom(
            eye, project(&view, eye->fit_bounds.max_x * wanted.x, eye->fit_bounds.max_y * wanted.y),
            zoom);
    }
}

static void note_changes(document *self, unsigned changes, bool keeps_indices) {
    self->changes |= changes;
    self->held = BP_NONE;
    if (!keeps_indices || self->selected >= self->boxes.count) {
        self->selected = BP_NONE;
    }
    if (changes & CHANGED_SOURCE ||
        memcmp(&self->camera.fit_bounds, &self->boxes.bounds, sizeof(bp_box)) != 0) {
        aim_camera(self);
    }
}

static void replace_boxes(document *self, const world *boxes, scene_options scene,
                          unsigned changes) {
    edit change = {EDIT_REPLACE_ALL, .all = *boxes, .scene = self->scene,
                   .is_unsaved = self->is_unsaved};
    self->scene = scene;
    apply_edit(&change, &self->boxes);
    history_truncate(&self->history, self->history.done);
    if (self->is_edited) {
        history_add(&self->history, &change);
        changes |= CHANGED_ALL_BOXES | CHANGED_OVER_EDITS;
    } else {
        world_free(&change.all);
    }
    self->is_edited = self->is_unsaved = false;
    if (changes & CHANGED_SOURCE) {
        self->path[0] = '\0';
    }
    note_changes(self, changes, !(changes & CHANGED_SOURCE) && !self->file.groups);
}

bool show_scene(document *self, scene_options scene) {
    world boxes;
    if (!scene_make(&scene, &boxes)) {
        return false;
    }
    const bool is_new = self->from_file || scene.scene != self->scene.scene || !self->boxes.boxes;
    world_free(&self->file);
    self->from_file = false;
    replace_boxes(self, &boxes, scene, CHANGED_ALL_BOXES | (is_new ? CHANGED_SOURCE : 0U));
    return true;
}

bool show_file(document *self, world *loaded, const char *name) {
    world boxes;
    if (!copy_group(&boxes, loaded, 0)) {
        world_free(loaded);
        return false;
    }
    world_free(&self->file);
    self->file = *loaded;
    *loaded = (world){0};
    self->from_file = true;
    self->file_name = printable(name);
    self->group = 0;
    replace_boxes(self, &boxes, self->scene, CHANGED_ALL_BOXES | CHANGED_SOURCE);
    return true;
}

static bool show_group(document *self, size_t group, unsigned changes) {
    world boxes;
    if (!copy_group(&boxes, &self->file, group)) {
        return false;
    }
    self->group = group;
    replace_boxes(self, &boxes, self->scene, changes);
    return true;
}

bool restart_document(document *self) {
    return self->from_file ? show_group(self, 0, CHANGED_ALL_BOXES) : show_scene(self, self->scene);
}

bool step_document(document *self, unsigned steps, const thread_pool *pool) {
    if (steps > 0 && self->file.groups) {
        return show_group(self, (self->group + steps) % self->file.groups->count,
                          CHANGED_POSITIONS);
    }
    for (; steps > 0 && self->boxes.motions; steps--) {
        const box_record held =
            self->held != BP_NONE ? get_box(&self->boxes, self->held) : still_box((bp_box){0});
        world_step(&self->boxes, pool);
        if (self->held != BP_NONE) {
            set_box(&self->boxes, self->held, &held);
        }
        self->changes |= CHANGED_POSITIONS;
    }
    return true;
}

static bool apply_by_hand(document *self, edit *change) {
    const edit_kind kind = change->kind;
    if (!apply_edit(change, &self->boxes)) {
        return false;
    }
    if (kind == EDIT_REPLACE_ALL) {
        const scene_options scene = self->scene;
        self->changes |= scene.scene != change->scene.scene ? CHANGED_SOURCE : 0U;
        self->scene = change->scene;
        change->scene = scene;
    }
    self->is_edited = self->is_unsaved = true;
    note_changes(self, CHANGED_BY_HAND | (kind == EDIT_REPLACE_ALL ? CHANGED_ALL_BOXES : 0U),
                 kind == EDIT_SET || (kind != EDIT_REPLACE_ALL && change->index > self->selected));
    return true;
}

bool edit_document(document *self, edit change) {
    const bool is_applied = apply_by_hand(self, &change);
    if (is_applied) {
        history_add(&self->history, &change);
    }
    return is_applied;
}

bool undo_or_redo(document *self, int direction) {
    history *edits = &self->history;
    const size_t index = edits->done - (direction < 0);
    if (index >= edits->count || !apply_by_hand(self, &edits->edits[index])) {
        return false;
    }
    edits->done = index + (direction > 0);
    return true;
}

size_t undos_to_unsaved(const document *self) {
    for (size_t undos = 1; undos <= self->history.done; undos++) {
        if (self->history.edits[self->history.done - undos].is_unsaved) {
            return undos;
        }
    }
    return 0;
}
