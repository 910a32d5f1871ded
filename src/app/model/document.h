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
    CHANGED_ALL_BOXES = 4,  /* they were replaced, as by a restart */
    CHANGED_SOURCE = 8,     /* they are of another scene or file */
    CHANGED_METHOD = 16,    /* the focused pane has another method, or another pane has the focus */
    CHANGED_OPTIONS = 32,   /* the same for its options */
    CHANGED_OVER_EDITS = 64 /* the boxes that were replaced had been edited */
};

typedef struct document {
    drawing drawing;
    history history;
    unsigned changes;
    uint32_t selected; /* the box that the inspector shows, or BP_NONE */
    uint32_t held;     /* the box that the editor holds still, or BP_NONE */

    pane panes[MAX_PANES];
    size_t pane_count;
    size_t focus;             /* the pane that the keys and the bar act on */
    bp_options first_options; /* that the document began with */
    camera camera;            /* which the panes share */
    bool paused, shows_structure;
    unsigned single_steps; /* asked for while paused */
} document;

/* It has one pane, no boxes, and a camera of this size. */
void document_init(document *self, method_config config, int width, int height);

void document_free(document *self);

/* False until it is first given a scene or a file. */
bool has_drawing(const document *self);

/* Adds a second pane with this method or, with NULL, takes it away. */
void set_second_pane(document *self, const method_info *method);

/* Gives the first pane a method and its options. Any second pane gets the same touching rule. */
void set_first_pane(document *self, method_config config);

/* These replace the drawing. Undo can bring it back if it was edited, and after clear_drawing in
 * any case. They return false, and leave it alone, if memory runs out or is_undo_full. */
bool show_drawing(document *self, drawing *next); /* it takes that over in any case */
bool show_scene(document *self, scene_options scene);
bool show_file(document *self, opened_file *file); /* it takes a reference of its own */
bool show_copy(document *self, const world *boxes);
bool restart_document(document *self);
bool clear_drawing(document *self);

/* Whether the drawing is unsaved, and the history has no room to keep it. */
bool is_undo_full(const document *self);

/* Moves the boxes on by some steps or, if the file has groups, goes on by as many groups. */
bool step_document(document *self, unsigned steps, const thread_pool *pool);

/* Changes one box, so that it can be undone. False when memory runs out. */
bool edit_document(document *self, edit_kind kind, size_t index, box_record box);

/* Changes the held box again, as a part of the latest edit. */
void move_held_box(document *self, box_record box);

/* Lets go of the held box. Walls that are not fixed move out to take in what has been edited. */
void release_held_box(document *self);

/* Undoes a step or, with a positive direction, redoes one. False if it cannot. */
bool undo_or_redo(document *self, int direction);

/* Undoes or redoes until history.done is this. False when memory runs out. */
bool go_to_history_position(document *self, size_t position);

#endif
