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
    double text_scale; /* 0 means the default, which is 1 */
    bool overlay, timings;
    /* Each frame waits for the results of a tool's background thread, so that every run gives the
     * same frames. */
    bool waits_for_results;
} app_options;

typedef enum mouse_button { NO_BUTTON, MOUSE_LEFT, MOUSE_MIDDLE, MOUSE_RIGHT } mouse_button;

typedef struct pointer_state {
    bool is_known;
    point at, pressed_at; /* in the window's pixels */
    size_t pane;          /* the pane under the pointer, counting only those on show */
    point in_pane;
    mouse_button button;  /* the one that is down */
    unsigned still_steps; /* since it last moved */
    unsigned held_steps;  /* since the button went down */
    bool is_dragging;
    bool is_on_widget; /* the button went down on a panel or control, which now has the pointer */
} pointer_state;

/* Where the theme or the text size comes from. */
typedef enum choice_source { CHOSEN_BY_DEFAULT, CHOSEN_BY_VIEW, CHOSEN_BY_USER } choice_source;

typedef enum menu { NO_MENU, MENU_MORE, MENU_METHOD, MENU_SCENE } menu;

/* There is only one app, so padding costs nothing and the fields are grouped by topic. */
/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding) */
struct app {
    document user_doc, guide_doc;
    document *doc; /* on show: one of those two */
    tool_instance user_tools[SLOTS], guide_tools[SLOTS];
    void *tool_memories[MAX_TOOLS];
    thread_pool pool;
    /* The boxes moved part of the way to the next step; see app_interpolate. Unless it is empty, it
     * is painted in place of the document's boxes. */
    world in_between;
    bool waits_for_results;

    int width, height; /* of the window, in pixels */
    double density;    /* pixels per desktop unit, such as 2 on a high-density screen */
    double text_scale;
    const theme *chosen_theme;
    choice_source theme_chosen_by, text_scale_chosen_by;
    bool is_figure;           /* see figure.h */
    bool is_framed;           /* the demo is in a frame of someone else's web page */
    bool may_be_sandboxed;    /* the browser may drop a download, and not tell the page */
    text_buffer figure_start; /* the link that a figure's Start over opens; may be empty */
    bool shows_overlay, shows_timings, is_full_screen;
    bool fills_screen; /* true also if the desktop, and not F11, made the window full screen */
    bool prefers_reduced_motion; /* whatever would open moving opens paused */
    bool asks_before_quitting;
    bool saves_at_end; /* --save will write the drawing that is on show at the end */
    bool is_recording;
    bool overlay_was_toggled;
    bool had_input; /* the user has pressed a key or clicked at least once */
    /* From a press in a pane until the next key or command, the layout leaves the panes where they
     * are, so that the world stays still under the pointer. */
    bool holds_picture;
    notice notice;
    pointer_state pointer;
    menu open_menu;

    /* The results of the layout, which changes no other field. */
    ui ui;
    double scale;      /* pixels per layout unit; see theme.h */
    theme sized_theme; /* chosen_theme with the sizes for this screen; ui.theme points at it */
    bool is_small, is_docked;
    rect pane_areas[MAX_PANES]; /* in pixels */
    rect world_area;            /* the part of a pane that the boxes are fitted into */
    double world_aspect;        /* the world's height per width, which panels leave room for */
    rect notice_room;           /* the part of a panel's area left for the notice, or empty */
    unsigned floating_notice;   /* the number of the last notice that lay over the boxes */
    bool is_notice_high;        /* a notice over the boxes is at their top */
    rect menu_button;           /* the area of the button that opened the menu */
    command queued;             /* what a control has asked for; see queue_command */
    uint64_t layout_count;

    struct {
        bool quit, screenshot, choose_file, copy_link, copy_figure, open_in_full, open_repository;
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

/* Fills app.in_between with the boxes as they would be after a fraction of the next step, to smooth
 * the motion on a screen that shows more than 60 pictures a second. Returns false if there is no
 * motion to smooth. */
bool app_interpolate(app *self, double fraction);

/* Records the last frame's times for the cards. `work_ms` is how long the frame's work took, and
 * `period_ms` is the time since the frame before. */
void note_frame_times(app *self, double work_ms, double period_ms);

/* Whether the user's drawing has edits that would be in no file if the program ended now. */
bool would_lose_drawing_on_show(const app *self);

/* Whether the user's drawing, or any drawing in its history, has edits that are in no file. */
bool has_unsaved_edits(const app *self);

/* Whether searches are timed, and their times shown. */
bool has_times(const app *self);

/* Returns a sentence for the user if times are wanted but the clock is too coarse to give them.
 * Otherwise returns empty text. */
short_string why_no_times(const app *self);

/* Whether the boxes will be somewhere else in the next frame. */
bool are_boxes_moving(const app *self);

/* Whether a finger has rested on a pane for so long that lifting it is a right click. */
bool is_long_press(const app *self);

/* Whether another frame would show nothing new. */
bool app_is_idle(const app *self);

/* Whether to show the "Show the panels" button: true if the user has hidden the panels. With a
 * mouse it shows only for a while after the pointer has moved. */
bool offers_overlay(const app *self);

static inline pane *focused_pane(const app *self) {
    return &self->doc->panes[self->doc->focus];
}

static inline bool is_pressing_widget(const app *self) {
    return self->pointer.button != NO_BUTTON && self->pointer.is_on_widget;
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

/* A small screen, such as a phone, an upright tablet or a projector with large text, shows one
 * panel at a time. Every tall window counts as small. */
static inline bool is_small_screen(const app *self) {
    return self->is_small;
}

/* Whether only the focused pane is on show. A small screen has no room for two beside a chart. */
static inline bool shows_only_focus(const app *self) {
    return is_frozen(self) || (is_small_screen(self) && tool_in(self, SLOT_PANEL).state);
}

/* How many panes are on show. They start at first_shown_pane. */
static inline size_t shown_panes(const app *self) {
    return shows_only_focus(self) ? 1 : self->doc->pane_count;
}

static inline size_t first_shown_pane(const app *self) {
    return shows_only_focus(self) ? self->doc->focus : 0;
}

#endif
