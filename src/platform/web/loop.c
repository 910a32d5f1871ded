/* The demo's loop in a web page, and its input. */
#include "loop.h"

#include "capture.h"
#include "input.h"
#include "paint_frame.h"
#include "web_app.h"

#include <emscripten/eventloop.h>
#include <math.h>

static const double step_ms = 1000.0 / STEPS_PER_SECOND;
static const double step_tolerance = 0.1; /* as a fraction of a step */

static struct {
    app *state;
    painter frame_painter;
    recording user_recording;
    uint32_t *rgba;
    double last_frame_at; /* in ms; 0 if the page went idle after that frame */
    double steps_due;     /* the fraction of a step that is carried to the next frame */
    bool has_changed;     /* there has been input since the last frame */
} page_loop;

EXPORTED bool web_is_running(void);

/* Returns whether to ask for another frame. */
EXPORTED bool web_frame(double at_ms);

/* Brings the numbers and the layout up to date, without moving or painting the boxes. */
EXPORTED void web_update(void);

EXPORTED bool web_key(const char *name, bool is_repeat);
EXPORTED void web_move(double x, double y);
EXPORTED void web_button(mouse_button which, bool is_down);
EXPORTED void web_pointer_kind(bool is_finger);
EXPORTED void web_cancel_press(void);
EXPORTED void web_leave(void);
EXPORTED void web_wheel(double notches);
EXPORTED void web_pinch(double factor, double dx, double dy);
EXPORTED void web_resize(int width, int height, double density);
EXPORTED void web_open(const char *path, int file_count);
EXPORTED void web_notify(const char *text, bool is_error);
EXPORTED void web_set_may_be_sandboxed(void);
EXPORTED bool web_has_unsaved(void);

/* For the tests. web_screen_text returns all the text on screen. web_control_at returns the x of a
 * control's centre, or its y with `in_y`, in CSS pixels; or -1 if the control is not on screen. */
EXPORTED const char *web_screen_text(void);
EXPORTED double web_control_at(const char *name, bool in_y);

app *web_app(void) {
    return page_loop.state;
}

bool web_is_running(void) {
    return page_loop.state != NULL;
}

void note_input(void) {
    page_loop.has_changed = true;
}

/* A browser allows its file chooser and the clipboard only during a click or a key press, so the
 * app's requests for them cannot wait for the next frame. */
void after_input(void) {
    app *state = page_loop.state;
    if (state->requests.choose_file) {
        EM_ASM({ page.chooseFile(); });
    }
    answer_link_requests();
    state->requests.choose_file = false;
    state->requests.quit = false; /* a page cannot quit, so that request is dropped */
    page_loop.has_changed = true;
}

bool web_key(const char *name, bool is_repeat) {
    const bool is_taken = press_key(page_loop.state, name, is_repeat);
    after_input();
    return is_taken;
}

void web_move(double x, double y) {
    if (move_pointer(page_loop.state, (point){x, y})) {
        page_loop.has_changed = true;
    }
}

void web_button(mouse_button which, bool is_down) {
    if (is_down) {
        press_button(page_loop.state, which);
    } else {
        release_button(page_loop.state, which);
    }
    after_input();
}

void web_pointer_kind(bool is_finger) {
    set_pointer_kind(page_loop.state, is_finger);
    page_loop.has_changed = true;
}

void web_cancel_press(void) {
    cancel_press(page_loop.state);
    after_input();
}

void web_leave(void) {
    if (page_loop.state->pointer.button == NO_BUTTON) {
        const point off_screen = {-1, -1};
        ui_move(&page_loop.state->ui, off_screen);
    }
    page_loop.has_changed = true;
}

void web_wheel(double notches) {
    turn_wheel(page_loop.state, notches);
    page_loop.has_changed = true;
}

void web_pinch(double factor, double dx, double dy) {
    pinch(page_loop.state, factor, dx, dy);
    page_loop.has_changed = true;
}

void web_resize(int width, int height, double density) {
    resize_screen(page_loop.state, width, height, density);
    page_loop.has_changed = true;
}

/* Tells the user that only the first of several files was read. Any notice from reading that file,
 * such as an error, is appended to this message. */
static void notify_only_first_read(app *state, const char *path, int file_count) {
    const char *earlier_notice = has_notice(state) ? state->notice.text.text : "";
    message text;
    set_message(&text, "Only the first of the %d files was read: %s. %s", file_count,
                printable(base_name(path)).text, earlier_notice);
    show_notice(state, text.text, has_error_notice(state));
}

void web_open(const char *path, int file_count) {
    drop_file(page_loop.state, path);
    if (file_count > 1) {
        const bool offers_undo = has_notice(page_loop.state) && page_loop.state->notice.offers_undo;
        notify_only_first_read(page_loop.state, path, file_count);
        page_loop.state->notice.offers_undo = offers_undo;
    }
    page_loop.has_changed = true;
}

void web_notify(const char *text, bool is_error) {
    show_notice(page_loop.state, text, is_error);
    page_loop.has_changed = true;
}

void web_set_may_be_sandboxed(void) {
    page_loop.state->may_be_sandboxed = true;
}

/* Whether leaving the page would lose work. Edits in a figure (the demo embedded in another page)
 * do not count, as they are not meant to be kept. */
bool web_has_unsaved(void) {
    const app *state = page_loop.state;
    if (state->is_recording) {
        return true;
    }
    return has_unsaved_edits(state) && !state->is_figure;
}

const char *web_screen_text(void) {
    static text_buffer text;
    const draw_list *list = &page_loop.state->ui.list;
    text.size = 0;
    append_text(&text, ""); /* so that the result is an empty string if the screen has no text */
    for (size_t i = 0; i < list->count; i++) {
        if (list->shapes[i].text) {
            append_text(&text, format("%s\n", list->shapes[i].text).text);
        }
    }
    return text.text;
}

double web_control_at(const char *name, bool in_y) {
    const control *found = ui_find(&page_loop.state->ui, name);
    if (!found) {
        return -1;
    }
    const double scale = page_loop.state->scale / page_loop.state->density;
    const point centre = centre_of(found->area);
    return scale * (in_y ? centre.y : centre.x);
}

/* Returns how many steps are due. */
static unsigned take_steps(double period_ms) {
    const double steps = period_ms / step_ms;
    /* A frame of a 60 Hz screen is one step, even if it comes a little early or late. */
    if (fabs(steps - 1) < step_tolerance) {
        page_loop.steps_due = 1;
    } else {
        page_loop.steps_due += steps;
    }
    const double whole = floor(page_loop.steps_due);
    page_loop.steps_due -= whole;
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
    const canvas *picture = &page_loop.frame_painter.picture;
    const size_t count = (size_t)page_loop.state->width * (size_t)page_loop.state->height;
    if (!paint_frame(&page_loop.frame_painter, page_loop.state, error)) {
        return false;
    }
    if (!resize_array(&page_loop.rgba, count, sizeof *page_loop.rgba)) {
        return fail(error, "out of memory");
    }
    const colour *restrict from = picture->pixels;
    uint32_t *restrict to = page_loop.rgba;
    for (size_t i = 0; i < count; i++) {
        to[i] = to_rgba(from[i]);
    }
    EM_ASM({ page.show($0, $1, $2); }, to, picture->width, picture->height);
    return true;
}

/* Recovers from a failed frame, which can only mean that memory ran out. Frees memory by closing
 * the tools and going back to the default scene. Undo can bring back any edited boxes. */
static void recover(const message *cause) {
    app *state = page_loop.state;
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
    notify_of_error(state, text.text);
    note_input();
}

static bool update_and_show(bool needs_update, unsigned steps, message *error) {
    app *state = page_loop.state;
    if (needs_update) {
        if (!app_update(state, steps, error)) {
            return false;
        }
    }
    if (page_loop.steps_due > 0 && !state->requests.screenshot) {
        app_interpolate(state, page_loop.steps_due);
    }
    return show_picture(error);
}

void web_update(void) {
    message error;
    if (!app_update(page_loop.state, /*steps=*/0, &error)) {
        recover(&error);
    }
}

bool web_frame(double at_ms) {
    app *state = page_loop.state;
    if (!page_loop.has_changed && app_is_idle(state)) {
        page_loop.last_frame_at = 0;
        return false;
    }
    double period_ms = step_ms;
    if (page_loop.last_frame_at > 0) {
        period_ms = at_ms - page_loop.last_frame_at;
    }
    page_loop.last_frame_at = at_ms;
    const unsigned steps = take_steps(period_ms);
    const bool needs_update = steps > 0 || page_loop.has_changed;
    const double begun = now_ms();
    message error;
    page_loop.has_changed = false;
    if (!update_and_show(needs_update, steps, &error)) {
        recover(&error);
    } else if (needs_update) {
        follow_marks_tool();
        const double work_ms = now_ms() - begun;
        /* After the page was idle, period_ms is only a guess. No frame is shorter than its work. */
        note_frame_times(state, work_ms, fmax(period_ms, work_ms));
        capture_for_user(state, &page_loop.user_recording, &page_loop.frame_painter.picture, steps);
        EM_ASM({ page.downloadSavedFiles(); });
    }
    return true;
}

bool can_open_window(void) {
    return true;
}

/* This never returns: the browser calls web_frame from now on. The stack is not unwound, so `state`
 * stays valid. */
bool run_loop(app *state, const loop_options *options, message *error) {
    (void)options;
    (void)error;
    page_loop.state = state;
    page_loop.has_changed = true;
    emscripten_unwind_to_js_event_loop();
}
