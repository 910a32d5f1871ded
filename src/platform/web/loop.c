/* The demo's loop in a web page. page.html passes the browser's events to the exported
 * functions here, and defines the `page` object that is called from here. */
#include "loop.h"

#include "capture.h"
#include "input.h"
#include "paint_frame.h"
#include "view_link.h"

#include <emscripten.h>
#include <emscripten/eventloop.h>
#include <math.h>

#define EXPORTED EMSCRIPTEN_KEEPALIVE

static const double step_ms = 1000.0 / STEPS_PER_SECOND;

static struct {
    app *state;
    painter frame_painter;
    recording of_user;
    uint32_t *rgba;
    double last_frame_at; /* 0 after a rest */
    double steps_due;
    bool has_changed;
} own;

/* Returns whether to ask for another frame. */
EXPORTED bool web_frame(double at_ms);
EXPORTED bool web_key(const char *name, bool is_repeat);
EXPORTED void web_move(double x, double y);
EXPORTED void web_button(mouse_button which, bool is_down);
EXPORTED void web_leave(void);
EXPORTED void web_wheel(double notches);
EXPORTED void web_pinch(double factor, double dx, double dy);
EXPORTED void web_resize(int width, int height, double density);
EXPORTED void web_theme(bool is_light);
EXPORTED void web_open(const char *path);
EXPORTED void web_notify(const char *text, bool is_error);
EXPORTED bool web_has_unsaved(void);

/* For the tests. A control's middle is in CSS pixels, or -1 if it is not on screen. */
EXPORTED const char *web_screen_text(void);
EXPORTED double web_control_at(const char *name, bool in_y);

/* A browser opens its file chooser, or the clipboard, only while it handles the user's own event.
 */
static void after_input(void) {
    app *state = own.state;
    if (state->requests.choose_file) {
        EM_ASM({ page.chooseFile(); });
    }
    if (state->requests.copy_link) {
        copy_link(state);
    }
    state->requests.choose_file = state->requests.copy_link = state->requests.quit = false;
    own.has_changed = true;
}

bool web_key(const char *name, bool is_repeat) {
    const bool is_taken = press_key(own.state, name, is_repeat);
    after_input();
    return is_taken;
}

void web_move(double x, double y) {
    own.has_changed |= move_pointer(own.state, (point){x, y});
}

void web_button(mouse_button which, bool is_down) {
    (is_down ? press_button : release_button)(own.state, which);
    after_input();
}

void web_leave(void) {
    if (!own.state->pointer.button) {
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

void web_theme(bool is_light) {
    own.state->ui.theme = is_light ? &light_theme : &dark_theme;
    own.has_changed = true;
}

void web_open(const char *path) {
    drop_file(own.state, path);
    own.has_changed = true;
}

void web_notify(const char *text, bool is_error) {
    notify(own.state, text, is_error);
    own.has_changed = true;
}

bool web_has_unsaved(void) {
    return has_unsaved_edits(own.state) || own.state->is_recording;
}

const char *web_screen_text(void) {
    static text_buffer text;
    const draw_list *list = &own.state->ui.list;
    text.size = 0;
    for (size_t i = 0; i < list->count; i++) {
        append_text(&text, list->shapes[i].text ? format("%s\n", list->shapes[i].text).text : "");
    }
    return text.text;
}

double web_control_at(const char *name, bool in_y) {
    const control *found = ui_find(&own.state->ui, name);
    const double scale = own.state->scale / own.state->density;
    return !found ? -1 : scale * (in_y ? centre_of(found->area).y : centre_of(found->area).x);
}

/* A frame of a 60 Hz screen is one step, even if it comes a little early or late. */
static unsigned take_steps(double at_ms) {
    const double steps = own.last_frame_at > 0 ? (at_ms - own.last_frame_at) / step_ms : 1;
    own.steps_due = fabs(steps - 1) < 0.1 ? 1 : own.steps_due + steps;
    const double whole = floor(own.steps_due);
    own.steps_due -= whole;
    own.last_frame_at = at_ms;
    return (unsigned)fmin(whole, MAX_STEPS_A_FRAME);
}

static bool show_picture(message *error) {
    const canvas *picture = &own.frame_painter.picture;
    const size_t count = (size_t)own.state->width * (size_t)own.state->height;
    if (!paint_frame(&own.frame_painter, own.state, error) ||
        !(resize_array(&own.rgba, count, sizeof *own.rgba) || fail(error, "out of memory"))) {
        return false;
    }
    const colour *restrict from = picture->pixels;
    uint32_t *restrict to = own.rgba;
    for (size_t i = 0; i < count; i++) {
        to[i] = 0xFF000000 | from[i] << 16 | (from[i] & 0xFF00) | (from[i] >> 16 & 0xFF);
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

bool web_frame(double at_ms) {
    app *state = own.state;
    if (!own.has_changed && app_is_idle(state)) {
        own.last_frame_at = 0;
        return false;
    }
    const double period_ms = own.last_frame_at > 0 ? at_ms - own.last_frame_at : step_ms;
    const unsigned steps = take_steps(at_ms);
    const bool updates = steps > 0 || own.has_changed;
    const double begun = now_ms();
    message error;
    own.has_changed = false;
    bool ok = !updates || app_update(state, steps, &error);
    if (ok && own.steps_due > 0 && !state->requests.screenshot) {
        app_interpolate(state, own.steps_due);
    }
    if (!(ok && show_picture(&error))) {
        recover(&error);
    } else if (updates) {
        note_frame_times(state, now_ms() - begun, period_ms);
        capture_for_user(state, &own.of_user, &own.frame_painter.picture, steps);
        EM_ASM({ page.download(); });
    }
    return true;
}

bool can_open_window(void) {
    return true;
}

/* It never returns: the browser calls web_frame from now on. The stack is left as it is. */
bool run_loop(app *state, const loop_options *options, message *error) {
    (void)options;
    (void)error;
    own.state = state;
    own.has_changed = true;
    EM_ASM({ page.start(); });
    emscripten_unwind_to_js_event_loop();
}
