/* The demo's whole state, and one frame's work on it. commands.h changes it; src/ui draws it. */
#ifndef LAB_H
#define LAB_H

#include "camera.h"
#include "pane.h"
#include "tool.h"

enum { MAX_PANES = 2 };

/* What the command line decides. */
typedef struct lab_setup {
    host on;
    method_config config;
    const method_info *versus; /* NULL for one pane */
    scene_options recipe;
    int width, height;
    double text_scale; /* 0 for 1 */
    bool paused, overlay, timings;
} lab_setup;

typedef struct margins {
    int top, right, bottom;
} margins;

typedef struct notice {
    message said;
    bool is_fault;
    unsigned steps; /* left on screen */
} notice;

struct lab {
    host on;
    stage stage;
    bool paused;
    unsigned single_steps; /* asked for while paused */

    pane panes[MAX_PANES];
    size_t pane_count;
    size_t focus;      /* the pane that the keys go to */
    int width, height; /* of the picture */
    margins reserved;  /* at its edges; the panes share the rest equally */
    camera camera;     /* of each pane */
    struct {
        bool is_known;
        size_t pane;
        double x, y; /* in that pane */
    } pointer;

    tool_id open[LAYERS];
    void *tools[TOOL_IDS]; /* each one's own state */

    struct {
        bool structure, overlay, timings, caption;
        bool overlay_was_toggled;
        bool was_touched; /* by a key or a click */
        bool full_screen;
        double text_scale;
    } shows;
    notice notice;
    struct {
        bool quit, screenshot;
    } wants; /* for src/ui to carry out */
};

/* NULL when memory runs out. It has no boxes until it is given a scene or a file. */
lab *lab_create(const lab_setup *setup);
void lab_destroy(lab *self);

void lab_resize(lab *self, int width, int height);

/* The panes on show are this many, from lab_first_pane on. */
size_t lab_panes_shown(const lab *self);
size_t lab_first_pane(const lab *self);

/* Adds a pane with this method, or with NULL takes it away. */
void lab_set_versus(lab *self, const method_info *method);

/* Turns the camera to the boxes if their bounds, or the scene or file, have changed. */
void lab_aim_camera(lab *self);

/* As in stage.h, and the camera turns to the new boxes. */
bool lab_show_scene(lab *self, scene_options recipe, message *error);

/* The same for a file or, if it may hold many scenes, asks the user. On success `note` lists its
 * unused columns, or is empty. */
bool lab_open_file(lab *self, const char *path, read_options options, message *note);

/* Takes over boxes that were read from the file at `path`. */
bool lab_show_file(lab *self, world *loaded, const char *path, message *error);

void lab_notify(lab *self, const char *text, bool is_fault);

void lab_open_tool(lab *self, tool_id tool);
void lab_close_layer(lab *self, int layer);
bool lab_is_open(const lab *self, tool_id tool);

/* The tool that advances and is drawn on a layer, or NO_TOOL. */
tool_id lab_running_tool(const lab *self, int layer);

/* Whether a tool holds the world still. */
bool lab_is_frozen(const lab *self);

/* Whether another frame would show nothing new. */
bool lab_is_at_rest(const lab *self);

/* Lets `steps` sixtieths of a second pass, then detects. */
bool lab_advance(lab *self, unsigned steps, message *error);

#endif
