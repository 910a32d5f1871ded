/* A drawing is a set of boxes with all that belongs to them: their names, filters and walls, where
 * they came from, and whether they are saved. It is one value, so that undo can swap it whole. */
#ifndef DRAWING_H
#define DRAWING_H

#include "disk_file.h"
#include "editing.h"
#include "groups.h"
#include "view.h"

/* A box file as it was read. The drawings that came from it share it. */
typedef struct opened_file {
    size_t references;
    world all; /* the boxes of every group */
    short_string name;
    disk_file on_disk;
} opened_file;

/* Takes over `loaded`, even when memory runs out and it returns NULL. */
opened_file *opened_file_create(world *loaded, const char *name);

/* Gives up one reference. NULL is allowed. */
void opened_file_release(opened_file *self);

/* A drawing's `version` identifies the state of its edits, and starts as UNEDITED. Every edit gives
 * the drawing a version that it has not had before, and undo restores the previous version. */
enum { UNEDITED = 0 };

typedef struct drawing {
    world boxes;

    opened_file *file;   /* NULL if the boxes are from `scene` */
    size_t group;        /* which of the file's groups of boxes this is, if it has groups */
    scene_options scene; /* if `file` is set, the scene to return to on leaving the file */

    uint64_t steps;      /* how many steps its boxes have taken */
    bool has_left_scene; /* the boxes cannot be made again by running `scene` */

    uint64_t version;
    uint64_t last_version; /* the highest version that it has had */
    uint64_t saved_version;
    bool has_been_saved;
    disk_file on_disk; /* the file that it was last read from or saved to */
} drawing;

/* These make a drawing, and return false when memory runs out. */
bool drawing_from_scene(drawing *made, scene_options scene);
bool drawing_from_file(drawing *made, opened_file *file, size_t group, scene_options scene);

/* Makes a drawing of a link's boxes. It takes them over, even if it returns false. */
bool drawing_from_link(drawing *made, world *boxes, const view *linked);

/* Returns a drawing with no boxes, which has the walls and the scene or file of `original`. */
drawing cleared_drawing(const drawing *original);

void drawing_free(drawing *self);

static inline bool is_edited(const drawing *self) {
    return self->version != UNEDITED;
}

/* Whether generating its scene and running it for `steps` steps would give exactly its boxes. */
static inline bool is_as_generated(const drawing *self) {
    return !self->file && !self->has_left_scene;
}

/* Some scenes open zoomed in, because their boxes would be too small to see. */
static inline bool may_open_zoomed_in(const drawing *self) {
    return !self->file && !is_edited(self) && scene_initial_zoom(self->scene.scene).box_pixels > 0;
}

static inline bool is_unsaved(const drawing *self) {
    return self->version != self->saved_version;
}

/* Whether the file that it was last read from or saved to has other bytes now, or is gone. */
static inline bool has_file_changed(const drawing *self) {
    return self->on_disk.is_known && !is_file_unchanged(&self->on_disk);
}

/* NULL unless the drawing is one of a file's groups. */
static inline const grouping *groups_of(const drawing *self) {
    return self->file ? self->file->all.groups : NULL;
}

/* A file with no "# world" comment has no walls of its own: its world grows around its boxes. */
static inline bool has_fixed_walls(const drawing *self) {
    return !self->file || !self->boxes.source || self->boxes.source->has_world;
}

/* The world's height divided by its width. */
double height_per_width(const drawing *self);

/* Returns a version that the drawing has never had, for an edit that is about to be made. */
uint64_t next_version(drawing *self);

typedef enum edit_kind { EDIT_SET, EDIT_INSERT, EDIT_REMOVE } edit_kind;

/* A change to one box. */
typedef struct edit {
    edit_kind kind;
    size_t index;
    box_record box;   /* not used by EDIT_REMOVE */
    bp_box walls;     /* the drawing's walls after the edit */
    uint64_t version; /* the drawing's version after the edit */
} edit;

/* Applies an edit, and turns it into the edit that takes it back. False, with nothing changed, when
 * memory runs out. */
bool apply_edit(drawing *self, edit *change);

#endif
