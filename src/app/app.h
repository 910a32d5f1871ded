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
    double text_scale;  /* 0 for 1 */
    const theme *theme; /* NULL for the dark one */
    bool paused, overlay, timings;
    bool waits_for_marks; /* a frame waits until the exercise is marked, so that a run is repeatable
                           */
} app_options;

typedef enum mouse_button { NO_BUTTON, MOUSE_LEFT, MOUSE_MIDDLE, MOUSE_RIGHT } mouse_button;

typedef struct pointer_state {
    bool is_known;
    point at, pressed_at; /* in the window's pixels */
    size_t pane;          /* that it is in, counting those on show */
    point in_pane;
    mouse_button button;  /* the one that is down */
    unsigned still_steps; /* since it last moved */
    bool is_dragging;
    bool is_on_widget; /* the button went down on a panel or control, which now has the pointer */
} pointer_state;

typedef struct notice {
    message text;
    bool is_error, offers_undo;
    unsigned steps; /* left on screen */
} notice;

struct app {
    document user_doc;
    document *doc; /* on show: the user's, or that of a guide such as the lesson */
    thread_pool pool;
    world in_between;         /* if it has boxes, they are painted in place of the document's */
    size_t lesson_page;       /* to go on from */
    struct live_marks *marks; /* NULL unless a student's file is being watched */
    bp_options marking_options;
    bool waits_for_marks;

    int width, height; /* of the window, in pixels */
    double density;    /* pixels to one of the desktop's units */
    double text_scale;
    bool shows_overlay, shows_timings, is_full_screen;
    bool fills_screen; /* the desktop may have made it full screen by itself */
    bool asks_before_quitting, quits_after_saving;
    bool saves_at_end; /* --save will write the drawing that is on show then */
    bool is_recording;
    bool overlay_was_toggled;
    bool had_input; /* by a key or a click */
    notice notice;
    pointer_state pointer;

    /* What the widgets and layout leave. */
    ui ui;
    double scale; /* pixels to one of the theme's units */
    bool is_docked;
    rect pane_areas[MAX_PANES]; /* where the boxes are painted, in pixels */
    const char *menu;           /* the name of the control whose menu is open, or NULL */
    rect menu_button;
    command queued;

    struct {
        bool quit, screenshot, choose_file, copy_link;
    } requests; /* for src/platform to carry out */
};

/* NULL on failure. It has no boxes until it is given a scene or a file. */
app *app_create(const app_options *options, message *error);
void app_destroy(app *self);

/* Lets `steps` sixtieths of a second pass, and then detects. */
bool app_update(app *self, unsigned steps, message *error);

/* For a screen that shows more than 60 pictures a second: has the boxes painted where they would be
 * after a fraction of the next step. False if there is no motion to smooth. */
bool app_interpolate(app *self, double fraction);

/* For the card: what the last frame took, and how long it was since the one before. */
void note_frame_times(app *self, double work_ms, double period_ms);

/* Whether the user's drawing has edits that would be in no file if the program ended now. */
bool would_lose_drawing_on_show(const app *self);

/* The same for that drawing, or any in its history. */
bool has_unsaved_edits(const app *self);

/* Whether another frame would show nothing new. */
bool app_is_idle(const app *self);

/* A message on screen. */
void notify(app *self, const char *text, bool is_error);

/* Shows "out of memory" unless `ok`, which it returns. */
bool warn_if_out_of_memory(app *self, bool ok);

/* Says why the drawing could not be replaced; see show_scene. */
void notify_not_replaced(app *self);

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
