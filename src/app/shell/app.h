/* The demo's whole state. A frame runs one way: input (input.h), then step, detect and layout
 * (app_update), and then paint (paint_frame.h). Nothing here knows about windows. */
#ifndef APP_H
#define APP_H

#include "document.h"
#include "notice.h"
#include "tool.h"
#include "widgets.h"

/* What the command line decides. */
typedef struct app_options {
    thread_pool pool;
    method_config config;
    const method_info *versus; /* NULL for one pane */
    int width, height;
    double text_scale; /* 0 for 1 */
    bool overlay, timings;
    bool waits_for_results; /* a frame waits for a tool's other thread, so that a run repeats */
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

/* Where the theme or the text size comes from. */
typedef enum choice_source { CHOSEN_BY_DEFAULT, CHOSEN_BY_VIEW, CHOSEN_BY_USER } choice_source;

typedef enum menu { NO_MENU, MENU_MORE, MENU_METHOD, MENU_SCENE } menu;

/* There is only one, so its fields are in the order that reads best. */
/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding) */
struct app {
    document user_doc, guide_doc;
    document *doc; /* on show: one of those two */
    tool_instance user_tools[SLOTS], guide_tools[SLOTS];
    void *tool_memories[MAX_TOOLS];
    thread_pool pool;
    world in_between; /* if it has boxes, they are painted in place of the document's */
    bool waits_for_results;

    int width, height; /* of the window, in pixels */
    double density;    /* pixels to one of the desktop's units */
    double text_scale;
    choice_source theme_chosen_by, text_scale_chosen_by;
    bool is_figure;           /* see figure.h */
    bool is_framed;           /* it is a part of someone else's web page */
    bool may_be_sandboxed;    /* the browser may drop a download, and not tell the page */
    text_buffer figure_start; /* the link that a figure's Start over opens; may be empty */
    bool shows_overlay, shows_timings, is_full_screen;
    bool fills_screen; /* the desktop may have made it full screen by itself */
    bool asks_before_quitting;
    bool saves_at_end; /* --save will write the drawing that is on show then */
    bool is_recording;
    bool overlay_was_toggled;
    bool had_input; /* by a key or a click */
    notice notice;
    pointer_state pointer;
    menu open_menu;

    /* What the layout leaves. It changes nothing else. */
    ui ui;
    double scale; /* pixels to one of the theme's units */
    bool is_docked;
    rect pane_areas[MAX_PANES]; /* in pixels */
    rect world_area;            /* the part of a pane that the boxes are fitted into */
    rect menu_button;           /* that was last clicked */
    command queued;
    uint64_t layout_count;

    struct {
        bool quit, screenshot, choose_file, copy_link, copy_figure, open_in_full;
    } requests; /* for src/platform to carry out */
};

/* NULL on failure. It has no boxes until it is given a scene or a file. */
app *app_create(const app_options *options, message *error);
void app_destroy(app *self);

/* Lets `steps` sixtieths of a second pass, detects, and lays out the screen. */
bool app_update(app *self, unsigned steps, message *error);

/* Lays out the screen, and then gives the camera the size that the boxes have on it. */
void refresh_screen(app *self);

void resize_screen(app *self, int width, int height, double density);

/* For a screen that shows more than 60 pictures a second: has the boxes painted where they would be
 * after a fraction of the next step. False if there is no motion to smooth. */
bool app_interpolate(app *self, double fraction);

/* For the card: what the last frame took, and how long it was since the one before. */
void note_frame_times(app *self, double work_ms, double period_ms);

/* Whether the user's drawing has edits that would be in no file if the program ended now. */
bool would_lose_drawing_on_show(const app *self);

/* The same for that drawing, or any in its history. */
bool has_unsaved_edits(const app *self);

/* Whether searches are timed, and their times shown. */
bool has_times(const app *self);

/* A sentence if times are wanted but the clock is too coarse, or else empty. */
short_string why_no_times(const app *self);

/* Whether another frame would show nothing new. */
bool app_is_idle(const app *self);

/* Whether the panels are hidden, and a button to show them has come up as the pointer moves. */
bool offers_overlay(const app *self);

static inline pane *focused_pane(const app *self) {
    return &self->doc->panes[self->doc->focus];
}

static inline bool is_frozen(const app *self) {
    return tool_in(self, SLOT_MODE).tool->freezes;
}

static inline bool is_in_guide(const app *self) {
    return tool_in(self, SLOT_GUIDE).state != NULL;
}

static inline bool is_tall_window(const app *self) {
    return self->height > self->width;
}

/* The panes on show are this many, from first_shown_pane on. */
static inline size_t shown_panes(const app *self) {
    return is_frozen(self) ? 1 : self->doc->pane_count;
}

static inline size_t first_shown_pane(const app *self) {
    return is_frozen(self) ? self->doc->focus : 0;
}

#endif
