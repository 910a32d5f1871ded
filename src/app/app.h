/* The demo's whole state. A frame runs one way: input (input.h), widgets and layout (screen.h),
 * step and detect (app_update), and paint (paint.h). Nothing here knows about windows. */
#ifndef APP_H
#define APP_H

#include "document.h"
#include "widgets.h"

/* What the command line decides. */
typedef struct app_options {
    thread_pool pool;
    method_config config;
    const method_info *versus; /* NULL for one pane */
    int width, height;
    double text_scale; /* 0 for 1 */
    bool paused, overlay, timings;
} app_options;

typedef enum mouse_button { NO_BUTTON, MOUSE_LEFT, MOUSE_MIDDLE, MOUSE_RIGHT } mouse_button;

typedef struct pointer_state {
    bool is_known;
    point at, pressed_at; /* in the window's pixels */
    size_t pane;          /* that it is in, counting those on show */
    point in_pane;
    mouse_button button; /* the one that is down */
    bool is_dragging;
    bool is_on_widget; /* the button went down on a panel or control, which now has the pointer */
} pointer_state;

typedef struct notice {
    message text;
    bool is_error;
    unsigned steps; /* left on screen */
} notice;

struct app {
    document user_doc;
    document *doc; /* on show: the user's, or that of a guide such as the lesson */
    thread_pool pool;
    size_t lesson_page; /* to go on from */

    int width, height; /* of the window, in pixels */
    double density;    /* pixels to one of the desktop's units */
    double text_scale;
    bool shows_overlay, shows_timings, is_full_screen;
    bool overlay_was_toggled;
    bool was_touched; /* by a key or a click */
    notice notice;
    pointer_state pointer;

    /* What the widgets and layout leave. */
    ui ui;
    double scale; /* pixels to one of the theme's units */
    bool is_docked;
    rect pane_areas[MAX_PANES]; /* where the boxes are painted, in pixels */
    const char *menu;           /* the name of the control whose menu is open, or NULL */
    command queued;

    struct {
        bool quit, screenshot;
    } wants; /* for src/platform to carry out */
};

/* NULL on failure. It has no boxes until it is given a scene or a file. */
app *app_create(const app_options *options, message *error);
void app_destroy(app *self);

/* Shows a box file or, if it may hold many scenes, asks the user. On success `note` lists its
 * unused columns, or is empty. */
bool app_open_file(app *self, const char *path, read_options options, message *note);

/* Lets `steps` sixtieths of a second pass, and then detects. */
bool app_update(app *self, unsigned steps, message *error);

/* Whether another frame would show nothing new. */
bool app_is_idle(const app *self);

/* A message on screen. */
void notify(app *self, const char *text, bool is_error);

/* Shows "out of memory" unless `ok`, which it returns. */
bool check_memory(app *self, bool ok);

static inline pane *focused_pane(const app *self) {
    return &self->doc->panes[self->doc->focus];
}

static inline bool is_frozen(const app *self) {
    return tool_in(self, SLOT_MODE).tool->freezes;
}

/* The panes on show are this many, from first_shown_pane on. */
static inline size_t shown_panes(const app *self) {
    return is_frozen(self) ? 1 : self->doc->pane_count;
}

static inline size_t first_shown_pane(const app *self) {
    return is_frozen(self) ? self->doc->focus : 0;
}

#endif
