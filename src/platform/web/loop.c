/* The demo's loop in a web page, and its input. */
#include "loop.h"

#include "capture.h"
#include "input.h"
#include "paint_frame.h"
#include "web_app.h"

#include <emscripten/eventloop.h>
#include <math.h>

static const double step_ms = 1000.0 / STEPS_PER_SECOND;
static const double step_tolerance = 0.1;

static struct {
    app *state;
    painter frame_painter;
    recording of_user;
    uint32_t *rgba;
    double last_frame_at; /* in ms; 0 if the page has been idle since */
    double steps_due;     /* the fraction of a step that is carried to the next frame */
    bool has_changed;     /* there has been input since the last frame */
} own;

EXPORTED bool web_is_running(void);

/* Returns whether to ask for another frame. */
EXPORTED bool web_frame(double at_ms);
EXPORTED bool web_key(const char *name, bool is_repeat);
EXPORTED void web_move(double x, double y);
EXPORTED void web_button(mouse_button which, bool is_down);
EXPORTED void web_leave(void);
EXPORTED void web_wheel(double notches);
EXPORTED void web_pinch(double factor, double dx, double dy);
EXPORTED void web_resize(int width, int height, double density);
EXPORTED void web_open(const char *path, int file_count);
EXPORTED void web_notify(const char *text, bool is_error);
EXPORTED void web_set_may_be_sandboxed(void);
EXPORTED bool web_has_unsaved(void);

/* For the tests. A control's middle is in CSS pixels, or -1 if it is not on screen. */
EXPORTED const char *web_screen_text(void);
EXPORTED double web_control_at(const char *name, bool in_y);

app *web_app(void) {
    return own.state;
}

bool web_is_running(void) {
    return own.state != NULL;
}

void note_input(void) {
    own.has_changed = true;
}

/* A browser opens its file chooser, or the clipboard, only while it handles the user's own event.
 */
static void after_input(void) {
    app *state = own.state;
    if (state->requests.choose_file) {
        EM_ASM({ page.chooseFile(); });
    }
    answer_link_requests();
    state->requests.choose_file = false;
    state->requests.quit = false;
    own.has_changed = true;
}

bool web_key(const char *name, bool is_repeat) {
    const bool is_taken = press_key(own.state, name, is_repeat);
    after_input();
    return is_taken;
}

void web_move(double x, double y) {
    if (move_pointer(own.state, (point){x, y})) {
        own.has_changed = true;
    }
}

void web_button(mouse_button which, bool is_down) {
    if (is_down) {
        press_button(own.state, which);
    } else {
        release_button(own.state, which);
    }
    after_input();
}

void web_leave(void) {
    if (own.state->pointer.button == NO_BUTTON) {
        ui_move(&own.state->ui, (point){-1, -1});
    }
    own.has_changed = true;
}

void web_wheel(double notches) {
    turn_wheel(own.state, notches);
    own.has_changed = true;
}

void web_pinch(double factor, double dx, double dy) {
    pinch(own.state, factor, dx, dy);
    own.has_changed = true;
}

void web_resize(int width, int height, double density) {
    resize_screen(own.state, width, height, density);
    own.has_changed = true;
}

/* What reading the file had to say stays in the notice. */
static void notify_only_first_read(app *state, const char *path, int file_count) {
    message text;
    set_message(&text, "Only the first of the %d files was read: %s. %s", file_count,
                printable(base_name(path)).text, has_notice(state) ? state->notice.text.text : "");
    show_notice(state, text.text, has_error_notice(state));
}

void web_open(const char *path, int file_count) {
    drop_file(own.state, path);
    if (file_count > 1) {
        const bool offers_undo = has_notice(own.state) && own.state->notice.offers_undo;
        notify_only_first_read(own.state, path, file_count);
        own.state->notice.offers_undo = offers_undo;
    }
    own.has_changed = true;
}

void web_notify(const char *text, bool is_error) {
    show_notice(own.state, text, is_error);
    own.has_changed = true;
}

void web_set_may_be_sandboxed(void) {
    own.state->may_be_sandboxed = true;
}

/* What a reader does in a figure is not meant to be kept. */
bool web_has_unsaved(void) {
    const app *state = own.state;
    return (has_unsaved_edits(state) && !state->is_figure) || state->is_recording;
}

const char *web_screen_text(void) {
    static text_buffer text;
    const draw_list *list = &own.state->ui.list;
    text.size = 0;
    append_text(&text, "");
    for (size_t i = 0; i < list->count; i++) {
        if (list->shapes[i].text) {
            append_text(&text, format("%s\n", list->shapes[i].text).text);
        }
    }
    return text.text;
}

double web_control_at(const char *name, bool in_y) {
    const control *found = ui_find(&own.state->ui, name);
    if (!found) {
        return -1;
    }
    const double scale = own.state->scale / own.state->density;
    const point centre = centre_of(found->area);
    return scale * (in_y ? centre.y : centre.x);
}

/* Returns how many steps are due. */
static unsigned take_steps(double period_ms) {
    const double steps = period_ms / step_ms;
    /* A frame of a 60 Hz screen is one step, even if it comes a little early or late. */
    if (fabs(steps - 1) < step_tolerance) {
        own.steps_due = 1;
    } else {
        own.steps_due += steps;
    }
    const double whole = floor(own.steps_due);
    own.steps_due -= whole;
    return (unsigned)fmin(whole, MAX_STEPS_A_FRAME);
}

/* A browser's image has the bytes red, green, blue and alpha, and WebAssembly is little-endian. */
static uint32_t to_rgba(colour pixel) {
    const uint32_t red = (pixel >> 16) & 0xFF;
    const uint32_t green = (pixel >> 8) & 0xFF;
    const uint32_t blue = pixel & 0xFF;
    const uint32_t alpha = 0xFF;
    return red | (green << 8) | (blue << 16) | (alpha << 24);
}

static bool show_picture(message *error) {
    const canvas *picture = &own.frame_painter.picture;
    const size_t count = (size_t)own.state->width * (size_t)own.state->height;
    if (!paint_frame(&own.frame_painter, own.state, error)) {
        return false;
    }
    if (!resize_array(&own.rgba, count, sizeof *own.rgba)) {
        return fail(error, "out of memory");
    }
    const colour *restrict from = picture->pixels;
    uint32_t *restrict to = own.rgba;
    for (size_t i = 0; i < count; i++) {
        to[i] = to_rgba(from[i]);
    }
    EM_ASM({ page.show($0, $1, $2); }, to, picture->width, picture->height);
    return true;
}

/* A frame fails only for want of memory. Any edited boxes can be brought back by undo. */
static void recover(const message *cause) {
    app *state = own.state;
    message text;
    for (int slot = 0; slot < SLOTS; slot++) {
        close_slot(state, slot);
    }
    set_second_pane(state->doc, NULL);
    const method_config config = state->doc->panes[0].config;
    pane_free(&state->doc->panes[0]);
    state->doc->panes[0].config = config;
    show_scene(state->doc, DEFAULT_SCENE);
    set_message(&text,
                "The browser has run out of memory (%.800s), so here is the first scene again.",
                cause->text);
    web_notify(text.text, true);
}

static bool update_and_show(bool updates, unsigned steps, message *error) {
    app *state = own.state;
    if (updates) {
        if (!app_update(state, steps, error)) {
            return false;
        }
    }
    if (own.steps_due > 0 && !state->requests.screenshot) {
        app_interpolate(state, own.steps_due);
    }
    return show_picture(error);
}

bool web_frame(double at_ms) {
    app *state = own.state;
    if (!own.has_changed && app_is_idle(state)) {
        own.last_frame_at = 0;
        return false;
    }
    const double period_ms = own.last_frame_at > 0 ? at_ms - own.last_frame_at : step_ms;
    own.last_frame_at = at_ms;
    const unsigned steps = take_steps(period_ms);
    const bool updates = steps > 0 || own.has_changed;
    const double begun = now_ms();
    message error;
    own.has_changed = false;
    if (!update_and_show(updates, steps, &error)) {
        recover(&error);
    } else if (updates) {
        follow_marks_tool();
        note_frame_times(state, now_ms() - begun, period_ms);
        capture_for_user(state, &own.of_user, &own.frame_painter.picture, steps);
        EM_ASM({ page.downloadSavedFiles(); });
    }
    return true;
}

bool can_open_window(void) {
    return true;
}

/* It never returns: the browser calls web_frame from now on. The stack is not unwound, so `state`
 * stays valid. */
bool run_loop(app *state, const loop_options *options, message *error) {
    (void)options;
    (void)error;
    own.state = state;
    own.has_changed = true;
    emscripten_unwind_to_js_event_loop();
}
