/* The drawing on show, its undo history, and how it is shown: the panes and the camera. */
#ifndef DOCUMENT_H
#define DOCUMENT_H

#include "camera.h"
#include "history.h"
#include "pane.h"

/* Dirty flags: what has changed since the last frame's detection. They are the one way to tell that
 * a result is stale. */
enum {
    CHANGED_POSITIONS = 1,  /* the boxes took a step */
    CHANGED_BY_HAND = 2,    /* an edit, an undo or a redo */
    CHANGED_ALL_BOXES = 4,  /* all the boxes were replaced, as by a restart */
    CHANGED_SOURCE = 8,     /* the boxes now come from another scene or file */
    CHANGED_METHOD = 16,    /* the focused pane has another method, or another pane has the focus */
    CHANGED_OPTIONS = 32,   /* the focused pane has other options, or another pane has the focus */
    CHANGED_OVER_EDITS = 64 /* the boxes that were replaced had been edited */
};

typedef struct document {
    drawing drawing;
    history history;
    unsigned changes;
    uint32_t selected; /* the box that the inspector shows, or BP_NONE */
    uint32_t chosen;   /* the box that the keys chose or the editor last held, or BP_NONE */
    uint32_t held;     /* the box that the editor holds still, or BP_NONE */

    pane panes[MAX_PANES];
    size_t pane_count;
    size_t focus;             /* the pane that the keys and the bar act on */
    bp_options first_options; /* the options that the document began with */
    camera camera;            /* shared by the panes */
    bool paused, shows_structure;
    unsigned single_steps; /* steps that the user has asked for while paused, not yet taken */
} document;

/* Starts a document with one pane, no boxes, and a camera of this size in pixels. */
void document_init(document *self, method_config config, int width, int height);

void document_free(document *self);

/* False until the document is first given a scene or a file. */
bool has_drawing(const document *self);

/* Adds a second pane with this method or, with NULL, takes it away. */
void set_second_pane(document *self, const method_info *method);

/* Gives the first pane a method and its options. The options `strict` and `max_depth` are copied to
 * the second pane too. */
void set_first_pane(document *self, method_config config);

/* The next six functions replace the drawing.
 * Undo can bring the old drawing back if it was edited. After clear_drawing it always can.
 * If memory runs out or is_undo_full is true, they return false and the old drawing stays. */
bool show_drawing(document *self, drawing *next); /* it takes over `next`, even if it fails */
bool show_scene(document *self, scene_options scene);
bool show_file(document *self, opened_file *file); /* it adds its own reference to `file` */
bool show_copy(document *self, const world *boxes);
bool restart_document(document *self);
bool clear_drawing(document *self);

/* Whether the drawing is unsaved, and the history has no room to keep it. */
bool is_undo_full(const document *self);

/* Moves the boxes by `steps` steps. A file may instead hold several groups of boxes, which are
 * shown one at a time; then this advances by `steps` groups, wrapping round at the end. */
bool step_document(document *self, unsigned steps, const thread_pool *pool);

/* Sets, inserts or removes one box, and records the edit for undo. False when memory runs out. */
bool edit_document(document *self, edit_kind kind, size_t index, box_record box);

/* Replaces the held box with `box`. This adds no undo step: it counts as part of the latest
 * edit. */
void move_held_box(document *self, box_record box);

/* Lets go of the held box. If the drawing is edited and its walls are not fixed (see
 * has_fixed_walls), the walls move outwards to enclose that box. */
void release_held_box(document *self);

/* Undoes a step or, with a positive direction, redoes one. False if it cannot. */
bool undo_or_redo(document *self, int direction);

/* Undoes or redoes until history.done equals `position`. False when memory runs out. */
bool go_to_history_position(document *self, size_t position);

#endif
