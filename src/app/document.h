/* The boxes on show and all that goes with them: where they came from, their undo history, the
 * panes, the camera and the open tools. */
#ifndef DOCUMENT_H
#define DOCUMENT_H

#include "box_file.h"
#include "camera.h"
#include "history.h"
#include "os.h"
#include "pane.h"
#include "scenes.h"
#include "tool.h"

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
    world boxes;
    unsigned changes;
    uint32_t selected; /* the box that the inspector shows, or BP_NONE */
    uint32_t held;     /* the box that the editor holds still, or BP_NONE */
    history history;
    bool is_edited;        /* the boxes are no longer just the scene's or the file's */
    bool is_unsaved;       /* and have not been saved since */
    char path[PATH_BYTES]; /* of the file that it was opened from or saved to, or "" */

    scene_options scene;
    bool from_file;
    world file;   /* as it was loaded, for a restart */
    size_t group; /* the one on show, if the file has groups */
    short_string file_name;

    pane panes[MAX_PANES];
    size_t pane_count;
    size_t focus;  /* the pane that the keys and the bar act on */
    camera camera; /* which the panes share */
    bool paused, shows_structure;
    unsigned single_steps; /* asked for while paused */
    tool_instance tools[SLOTS];
} document;

/* It has one pane, no boxes, and a camera of this size. */
void document_init(document *self, method_config config, int width, int height);

/* Close its tools first. */
void document_free(document *self);

/* Adds a second pane with this method or, with NULL, takes it away. */
void set_second_pane(document *self, const method_info *method);

/* These return false, and leave the boxes alone, when memory runs out. Edited boxes that they
 * replace can be brought back by undo. */
bool show_scene(document *self, scene_options scene);
bool show_file(document *self, world *loaded, const char *name); /* takes over `loaded` */
bool restart_document(document *self);

/* Moves the boxes on by some steps or, if the file has groups, goes on by as many groups. */
bool step_document(document *self, unsigned steps, const thread_pool *pool);

/* Applies an edit so that it can be undone. False when memory runs out. */
bool edit_document(document *self, edit change);

/* Undoes an edit or, with a positive direction, redoes one. False if it cannot. */
bool undo_or_redo(document *self, int direction);

/* How many undos bring back the latest unsaved boxes that were replaced; 0 if there are none. */
size_t undos_to_unsaved(const document *self);

#endif
