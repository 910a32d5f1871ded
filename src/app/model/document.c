#include "document.h"

#include <assert.h>
#include <math.h>

void document_init(document *self, method_config config, int width, int height) {
    *self = (document){.drawing = {.scene = DEFAULT_SCENE},
                       .selected = BP_NONE,
                       .held = BP_NONE,
                       .panes = {{.config = config}},
                       .pane_count = 1,
                       .first_options = config.options,
                       .camera = {.width = width, .height = height, .zoom = 1},
                       .shows_structure = true};
}

void document_free(document *self) {
    for (size_t i = 0; i < MAX_PANES; i++) {
        pane_free(&self->panes[i]);
    }
    history_free(&self->history);
    drawing_free(&self->drawing);
}

bool has_drawing(const document *self) {
    const drawing *shown = &self->drawing;
    return shown->file || shown->boxes.boxes || is_edited(shown);
}

/* ---- The panes and the camera ---- */

void set_second_pane(document *self, const method_info *method) {
    pane_free(&self->panes[1]);
    self->panes[1].config = (method_config){method, self->panes[0].config.options};
    self->pane_count = method ? 2 : 1;
    self->changes |= CHANGED_METHOD;
    if (self->focus > 0) {
        self->changes |= CHANGED_OPTIONS;
    }
    self->focus = 0;
}

void set_first_pane(document *self, method_config config) {
    method_config *first = &self->panes[0].config;
    if (config.method != first->method) {
        self->changes |= CHANGED_METHOD;
    }
    if (!same_options(&config.options, &first->options)) {
        self->changes |= CHANGED_OPTIONS;
    }
    *first = config;
    /* The window has no control for these two, so the second pane cannot have its own. */
    self->panes[1].config.options.strict = config.options.strict;
    self->panes[1].config.options.max_depth = config.options.max_depth;
}

/* A file may have brought settings that no control can change. They end when the file is left. */
static void reset_settings_without_controls(document *self) {
    method_config config = self->panes[0].config;
    config.options.strict = self->first_options.strict;
    config.options.max_depth = self->first_options.max_depth;
    set_first_pane(self, config);
}

/* Some scenes open zoomed in, because their boxes would be too small to see. */
static void aim_camera(document *self) {
    const drawing *shown = &self->drawing;
    camera *eye = &self->camera;
    eye->fit_bounds = shown->boxes.bounds;
    eye->margin = shown->file ? 0.04 : 0;
    camera_fit(eye);
    if (!may_open_zoomed_in(shown)) {
        return;
    }
    const initial_zoom wanted = scene_initial_zoom(shown->scene.scene);
    const transform fitted = camera_transform(eye);
    const double box_pixels = wanted.box_pixels * eye->height / 720;
    const double zoom = box_pixels / fmax(shown->scene.box_size, 1) / fitted.scale;
    if (zoom > 1) {
        const bp_box all = eye->fit_bounds;
        camera_zoom(eye, project(&fitted, all.max_x * wanted.x, all.max_y * wanted.y), zoom);
    }
}

/* `keeps_indices` says that the selected box still has its number. */
static void note_changes(document *self, unsigned changes, bool keeps_indices) {
    const world *boxes = &self->drawing.boxes;
    self->changes |= changes;
    if (!keeps_indices || self->selected >= boxes->count) {
        self->selected = BP_NONE;
    }
    const bool has_other_walls =
        memcmp(&self->camera.fit_bounds, &boxes->bounds, sizeof(bp_box)) != 0;
    if (changes & CHANGED_SOURCE || has_other_walls) {
        aim_camera(self);
    }
}

/* ---- Replacing the drawing ---- */

static bool is_of_same_source(const drawing *a, const drawing *b) {
    return a->file == b->file && a->scene.scene == b->scene.scene;
}

bool is_undo_full(const document *self) {
    return is_unsaved(&self->drawing) && !history_has_room_for(&self->history, &self->drawing);
}

/* Moves the drawing into the history, as the step that brings it back. */
static bool store_drawing(document *self) {
    stored_drawing *stored = malloc(sizeof *stored);
    if (!stored) {
        return false;
    }
    *stored = (stored_drawing){self->drawing, self->panes[0].config};
    history_add(&self->history, (undo_step){.swap = stored});
    return true;
}

/* Takes over `next`, even if it fails. A drawing that has no edits is not kept for undo unless it
 * is being cleared. */
static bool replace_drawing(document *self, drawing *next, unsigned changes) {
    drawing *shown = &self->drawing;
    release_held_box(self);
    if (is_undo_full(self) || !history_prepare(&self->history)) {
        drawing_free(next);
        return false;
    }
    if (!has_drawing(self) || !is_of_same_source(shown, next)) {
        changes |= CHANGED_SOURCE;
    }
    const bool has_edits = is_edited(shown) || is_unsaved(shown);
    if (has_edits) {
        changes |= CHANGED_ALL_BOXES | CHANGED_OVER_EDITS;
    }
    const bool is_cleared = changes & CHANGED_BY_HAND;
    if (!has_edits && !is_cleared) {
        drawing_free(shown);
    } else if (!store_drawing(self)) {
        drawing_free(next);
        return false;
    }
    *shown = *next;
    if (changes & CHANGED_SOURCE) {
        reset_settings_without_controls(self);
    }
    note_changes(self, changes, !(changes & CHANGED_SOURCE) && !groups_of(shown));
    return true;
}

bool show_drawing(document *self, drawing *next) {
    return replace_drawing(self, next, CHANGED_ALL_BOXES | CHANGED_SOURCE);
}

bool show_scene(document *self, scene_options scene) {
    drawing next;
    if (!drawing_from_scene(&next, scene)) {
        return false;
    }
    return replace_drawing(self, &next, CHANGED_ALL_BOXES);
}

static bool show_group(document *self, opened_file *file, size_t group, unsigned changes) {
    drawing next;
    if (!drawing_from_file(&next, file, group, self->drawing.scene)) {
        return false;
    }
    return replace_drawing(self, &next, changes);
}

bool show_file(document *self, opened_file *file) {
    return show_group(self, file, 0, CHANGED_ALL_BOXES);
}

bool show_copy(document *self, const world *boxes) {
    world copy;
    if (!world_copy(&copy, boxes)) {
        return false;
    }
    opened_file *file = opened_file_create(&copy, "");
    if (!file) {
        return false;
    }
    const bool is_shown = show_file(self, file);
    opened_file_release(file);
    return is_shown;
}

bool restart_document(document *self) {
    if (self->drawing.file) {
        return show_file(self, self->drawing.file);
    }
    return show_scene(self, self->drawing.scene);
}

bool clear_drawing(document *self) {
    release_held_box(self);
    drawing next = cleared_drawing(&self->drawing);
    return replace_drawing(self, &next, CHANGED_ALL_BOXES | CHANGED_BY_HAND);
}

/* ---- Motion ---- */

static void step_boxes(document *self, const thread_pool *pool) {
    world *boxes = &self->drawing.boxes;
    if (self->held == BP_NONE) {
        world_step(boxes, pool);
    } else {
        const box_record held = get_box(boxes, self->held);
        world_step(boxes, pool);
        set_box(boxes, self->held, &held);
        self->drawing.has_left_scene = true;
    }
    self->drawing.steps++;
    self->changes |= CHANGED_POSITIONS;
}

bool step_document(document *self, unsigned steps, const thread_pool *pool) {
    const grouping *groups = groups_of(&self->drawing);
    if (steps > 0 && groups) {
        const size_t group = (self->drawing.group + steps) % groups->count;
        return show_group(self, self->drawing.file, group, CHANGED_POSITIONS);
    }
    for (unsigned i = 0; i < steps && self->drawing.boxes.motions; i++) {
        step_boxes(self, pool);
    }
    return true;
}

/* ---- Edits and undo ---- */

static bool apply_by_hand(document *self, edit *change) {
    const bool keeps_indices = change->kind == EDIT_SET || change->index > self->selected;
    if (!apply_edit(&self->drawing, change)) {
        return false;
    }
    self->held = BP_NONE;
    note_changes(self, CHANGED_BY_HAND, keeps_indices);
    return true;
}

bool edit_document(document *self, edit_kind kind, size_t index, box_record box) {
    edit change = {.kind = kind,
                   .index = index,
                   .box = box,
                   .walls = self->drawing.boxes.bounds,
                   .version = next_version(&self->drawing)};
    if (!history_prepare(&self->history)) {
        return false;
    }
    if (!apply_by_hand(self, &change)) {
        return false;
    }
    history_add(&self->history, (undo_step){.change = change});
    return true;
}

void move_held_box(document *self, box_record box) {
    assert(self->held < self->drawing.boxes.count);
    set_box(&self->drawing.boxes, self->held, &box);
    self->drawing.version = next_version(&self->drawing);
    self->changes |= CHANGED_BY_HAND;
}

void release_held_box(document *self) {
    world *boxes = &self->drawing.boxes;
    const uint32_t held = self->held;
    self->held = BP_NONE;
    if (held == BP_NONE || has_fixed_walls(&self->drawing) || !is_edited(&self->drawing)) {
        return;
    }
    const bp_box walls = box_around(boxes->bounds, boxes->boxes[held]);
    if (memcmp(&walls, &boxes->bounds, sizeof walls) != 0) {
        boxes->bounds = walls;
        aim_camera(self);
    }
}

static void swap_drawing(document *self, stored_drawing *other) {
    const stored_drawing shown = {self->drawing, self->panes[0].config};
    unsigned changes = CHANGED_BY_HAND | CHANGED_ALL_BOXES;
    if (!is_of_same_source(&shown.drawing, &other->drawing)) {
        changes |= CHANGED_SOURCE;
    }
    self->drawing = other->drawing;
    set_first_pane(self, other->config);
    *other = shown;
    note_changes(self, changes, false);
}

bool undo_or_redo(document *self, int direction) {
    history *past = &self->history;
    const bool is_redo = direction > 0;
    if (past->done == (is_redo ? past->count : 0)) {
        return false;
    }
    release_held_box(self);
    undo_step *step = &past->steps[is_redo ? past->done : past->done - 1];
    if (step->swap) {
        swap_drawing(self, step->swap);
    } else if (!apply_by_hand(self, &step->change)) {
        return false;
    }
    past->done = is_redo ? past->done + 1 : past->done - 1;
    return true;
}

bool go_to_history_position(document *self, size_t position) {
    while (self->history.done != position) {
        if (!undo_or_redo(self, position > self->history.done ? 1 : -1)) {
            return false;
        }
    }
    return true;
}
