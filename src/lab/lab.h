/* The demo's whole state, and one frame's work on it. commands.h changes it; src/ui draws it. */
#ifndef LAB_H
#define LAB_H

#include "camera.h"
#include "columns.h"
#include "inspector.h"
#include "meter.h"
#include "race.h"
#include "replay.h"
#include "scaling.h"
#include "verifier.h"

typedef enum panel { PANEL_NONE, PANEL_HELP, PANEL_RACE, PANEL_CHART } panel;

/* What the command line decides. */
typedef struct lab_setup {
    host on;
    settings chosen;
    scene_recipe recipe;
    const columns *file_columns; /* NULL to go by a file's header */
    int width, height;
    bool paused, overlay, timings;
} lab_setup;

typedef struct lab {
    lab_setup now; /* as the keys have since changed it */
    world boxes;
    world file; /* as loaded, for a restart */
    bool from_file;
    phrase file_name;
    unsigned single_steps; /* asked for while paused */

    finder method;
    detection frame;
    meter times;
    camera eye;

    bool structure, captioned, verifying, overlay_was_toggled;
    panel open;
    inspector watched;
    replay playback;
    verifier audit;
    race contest;
    scaling chart;

    message notice;
    bool notice_is_fault;
    unsigned notice_steps; /* left on screen */

    bool wants_quit, wants_screenshot, wants_full_screen_toggled; /* for src/ui to carry out */
} lab;

/* NULL when memory runs out. It has no boxes until it is given a scene or a file. */
lab *lab_create(const lab_setup *setup);
void lab_destroy(lab *self);

/* These three leave the boxes alone if they fail. */
bool lab_show_scene(lab *self, scene_recipe recipe, message *error);
bool lab_show_file(lab *self, const char *path, message *note); /* `note` may be a warning */
bool lab_restart(lab *self, message *error);

/* Drops whatever was worked out under the old method or setting. */
void lab_method_changed(lab *self);
void lab_open_panel(lab *self, panel which);
void lab_notify(lab *self, const char *text, bool is_fault);

/* Lets `steps` sixtieths of a second pass, then detects. */
bool lab_advance(lab *self, unsigned steps, message *error);

/* Whether the verdict is being worked out; centre-grid's always is. */
bool lab_is_verifying(const lab *self);

/* Whether another frame would show nothing new. */
bool lab_is_at_rest(const lab *self);

#endif
