/* The boxes on show, and where they came from: a scene or a file. */
#ifndef STAGE_H
#define STAGE_H

#include "box_file.h"
#include "history.h"
#include "scenes.h"

/* Set `recipe`, and zero the rest. */
typedef struct stage {
    world boxes;
    /* The revisions at which the boxes were last replaced, and at which that brought another scene
     * or file. Whatever was worked out at an earlier revision is about other boxes. */
    uint64_t replaced_at, subject_at;
    uint64_t edited_at, renumbered_at; /* likewise, for any edit, and for one that moved indices */
    history undo;

    scene_options recipe;
    bool from_file;
    world file;   /* as loaded, for a restart */
    size_t group; /* the one on show, if the file has groups */
    short_string file_name;
} stage;

/* These three leave the boxes alone if they fail. Edited boxes that they replace can be brought
 * back by stage_undo. */
bool stage_show_scene(stage *self, scene_options recipe, message *error);
bool stage_show_file(stage *self, world *loaded, const char *path, message *error); /* takes it */
bool stage_restart(stage *self, message *error);

/* Goes on by `steps` of the file's groups, from the last to the first. Playing only renumbers the
 * boxes, so that times and races carry on; if they are `in_use`, as by the editor, it replaces
 * them. False when memory runs out. */
bool stage_play(stage *self, unsigned steps, bool in_use);

/* Without its folder. */
short_string short_file_name(const char *path);

/* The file's name and, unless it has been edited, the group on show. */
short_string describe_file(const stage *self);

/* Shows a copy of these boxes as if they were a file's, with no name. False when memory runs out.
 */
bool stage_show_boxes(stage *self, const world *boxes);

/* Trades all that two stages hold, so that one can be put by and later brought back. */
void stage_exchange(stage *self, stage *other);

/* Whether the boxes are no longer just the scene's or the file's. */
bool stage_is_edited(const stage *self);

/* Notes an edit that has been made to the boxes, or is about to be, so that it can be undone. */
void stage_note_edit(stage *self, const edit *made);

void stage_clear(stage *self);

/* False if there is nothing to undo, or no memory. */
bool stage_undo(stage *self);

void stage_free(stage *self);

#endif
