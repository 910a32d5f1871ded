#include "document.h"

#include <assert.h>
#include <math.h>

/* The share of the pane that is left clear on each side of a file's boxes. */
static const double margin_around_file = 0.04;

/* A scene's initial_zoom gives the size of a box in a pane of this height. */
enum { REFERENCE_PANE_HEIGHT = 720 };

void document_init(document *self, method_config config, int width, int height) {
    *self = (document){.drawing = {.scene = DEFAULT_SCENE},
                       .selected = BP_NONE,
                       .chosen = BP_NONE,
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
    self->panes[1].config =
        (method_config){.method = method, .options = self->panes[0].config.options};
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
    /* The window has no control for `strict` or `max_depth`, so the second pane always takes them
     * from the first. */
    self->panes[1].config.options.strict = config.options.strict;
    self->panes[1].config.options.max_depth = config.options.max_depth;
}

/* Puts `strict` and `max_depth` back to the values that the document began with. A file may have
 * set them, and the user has no control with which to change them back. */
static void reset_settings_without_controls(document *self) {
    method_config config = self->panes[0].config;
    config.options.strict = self->first_options.strict;
    config.options.max_depth = self->first_options.max_depth;
    set_first_pane(self, config);
}

/* Fits the camera to the world. Then it zooms in if the scene asks for that, because the scene's
 * boxes would otherwise be too small to see. */
static void aim_camera(document *self) {
    const drawing *shown = &self->drawing;
    camera *eye = &self->camera;
    eye->fit_bounds = shown->boxes.bounds;
    eye->margin = shown->file ? margin_around_file : 0;
    camera_fit(eye);
    if (!may_open_zoomed_in(shown)) {
        return;
    }
    const initial_zoom wanted = scene_initial_zoom(shown->scene.scene);
    const transform fitted = camera_transform(eye);
    const double box_pixels = wanted.box_pixels * eye->height / REFERENCE_PANE_HEIGHT;
    const double zoom = box_pixels / fmax(shown->scene.box_size, 1) / fitted.scale;
    if (zoom > 1) {
        const bp_box all = eye->fit_bounds;
        const point fixed_pixel = project(&fitted, all.max_x * wanted.x, all.max_y * wanted.y);
        camera_zoom(eye, fixed_pixel, zoom);
    }
}

/* Sets the dirty flags, drops a selection whose box is gone, and aims the camera at a new world. */
static void note_changes(document *self, unsigned changes) {
    const world *boxes = &self->drawing.boxes;
    self->changes |= changes;
    if (self->selected >= boxes->count) {
        self->selected = BP_NONE;
    }
    if (self->chosen >= boxes->count || (changes & CHANGED_ALL_BOXES)) {
        self->chosen = BP_NONE;
    }
    const bool has_other_walls =
        memcmp(&self->camera.fit_bounds, &boxes->bounds, sizeof(bp_box)) != 0;
    if ((changes & CHANGED_SOURCE) || has_other_walls) {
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

/* Moves the drawing into the history, as an undo step that brings the drawing back. */
static bool store_drawing(document *self) {
    stored_drawing *stored = malloc(sizeof *stored);
    if (!stored) {
        return false;
    }
    *stored = (stored_drawing){.drawing = self->drawing, .config = self->panes[0].config};
    history_add(&self->history, (undo_step){.swap = stored});
    return true;
}

/* Shows `next` in place of the current drawing, and takes ownership of `next` even on failure. The
 * old drawing is kept for undo only if it has edits or is being cleared. */
static bool replace_drawing(document *self, drawing *next, unsigned changes) {
    drawing *shown = &self->drawing;
    release_held_box(self);
    if (is_undo_full(self)) {
        drawing_free(next);
        return false;
    }
    if (!history_prepare(&self->history)) {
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
    /* Of the callers, only clear_drawing passes CHANGED_BY_HAND. */
    const bool is_cleared = changes & CHANGED_BY_HAND;
    const bool is_kept_for_undo = has_edits || is_cleared;
    if (!is_kept_for_undo) {
        drawing_free(shown);
    } else if (!store_drawing(self)) {
        drawing_free(next);
        return false;
    }
    *shown = *next;
    if (changes & CHANGED_SOURCE) {
        reset_settings_without_controls(self);
    }
    /* In another source or group, the selected box's number belongs to some other box. */
    if ((changes & CHANGED_SOURCE) || groups_of(shown)) {
        self->selected = BP_NONE;
        self->chosen = BP_NONE;
    }
    note_changes(self, changes);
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
    return show_group(self, file, /*group=*/0, CHANGED_ALL_BOXES);
}

bool show_copy(document *self, const world *boxes) {
    world copy;
    if (!world_copy(&copy, boxes)) {
        return false;
    }
    opened_file *file = opened_file_create(&copy, /*name=*/"");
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
    if (!self->drawing.boxes.motions) {
        return true;
    }
    for (unsigned i = 0; i < steps; i++) {
        step_boxes(self, pool);
    }
    return true;
}

/* ---- Edits and undo ---- */

static bool apply_by_hand(document *self, edit *change) {
    /* Inserting or removing a box renumbers the boxes from there on. */
    const bool renumbers_selected = change->kind != EDIT_SET && change->index <= self->selected;
    const bool renumbers_chosen = change->kind != EDIT_SET && change->index <= self->chosen;
    if (!apply_edit(&self->drawing, change)) {
        return false;
    }
    self->held = BP_NONE;
    if (renumbers_selected) {
        self->selected = BP_NONE;
    }
    if (renumbers_chosen) {
        self->chosen = BP_NONE;
    }
    note_changes(self, CHANGED_BY_HAND);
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
    const bool may_walls_grow = !has_fixed_walls(&self->drawing) && is_edited(&self->drawing);
    if (held == BP_NONE || !may_walls_grow) {
        return;
    }
    const bp_box walls = box_around(boxes->bounds, boxes->boxes[held]);
    if (memcmp(&walls, &boxes->bounds, sizeof walls) != 0) {
        boxes->bounds = walls;
        camera_set_bounds(&self->camera, walls);
    }
}

static void swap_drawing(document *self, stored_drawing *other) {
    const stored_drawing shown = {.drawing = self->drawing, .config = self->panes[0].config};
    unsigned changes = CHANGED_BY_HAND | CHANGED_ALL_BOXES;
    if (!is_of_same_source(&shown.drawing, &other->drawing)) {
        changes |= CHANGED_SOURCE;
    }
    self->drawing = other->drawing;
    set_first_pane(self, other->config);
    *other = shown;
    self->selected = BP_NONE;
    note_changes(self, changes);
}

static bool apply_step(document *self, size_t index) {
    release_held_box(self);
    undo_step *step = &self->history.steps[index];
    if (step->swap) {
        swap_drawing(self, step->swap);
        return true;
    }
    return apply_by_hand(self, &step->change);
}

static bool undo(document *self) {
    history *past = &self->history;
    if (past->done == 0) {
        return false;
    }
    if (!apply_step(self, past->done - 1)) {
        return false;
    }
    past->done--;
    return true;
}

static bool redo(document *self) {
    history *past = &self->history;
    if (past->done == past->count) {
        return false;
    }
    if (!apply_step(self, past->done)) {
        return false;
    }
    past->done++;
    return true;
}

bool undo_or_redo(document *self, int direction) {
    if (direction > 0) {
        return redo(self);
    }
    return undo(self);
}

bool go_to_history_position(document *self, size_t position) {
    while (self->history.done != position) {
        const int direction = position > self->history.done ? 1 : -1;
        if (!undo_or_redo(self, direction)) {
            return false;
        }
    }
    return true;
}
