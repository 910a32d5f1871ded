/* The demo's loop on the desktop: it paces the frames, takes input, and writes the outputs. */
#include "loop.h"

#include "capture.h"
#include "display.h"
#include "events.h"
#include "input.h"
#include "output.h"
#include "paint_frame.h"
#include "png_file.h"

#include <math.h>

static const double step_ms = 1000.0 / STEPS_PER_SECOND;
static const double rate_tolerance_hz = 1.5; /* a screen of 59 Hz counts as one of 60 */

/* A signal such as Ctrl+C does not wake SDL, so a wait for events times out this often. */
enum { POLL_MS = 100 };

/* The loop wakes this long before a picture is due, as sleep_until rounds up to a whole ms. */
enum { WAKE_EARLY_MS = 1 };

typedef struct loop {
    app *state;
    const loop_options *options;
    SDL_Window *window; /* NULL in a headless run */
    painter frame_painter;
    recording of_run;  /* the GIF that --record asks for */
    recording of_user; /* the GIF that the Record button asks for */
    bool has_failed;   /* one output has failed, and the others go on */
    message failure;
    bool on_frame_failed;
    bool is_full_screen;
    uint64_t frame;
    size_t next_action;
    double next_step_at; /* in ms */
    double shown_at;     /* when the last picture was due */
    unsigned pictures;   /* shown since the last frame's times were noted */
} loop;

static void note_failure(loop *self, const message *cause) {
    const bool is_first_failure = !self->has_failed;
    add_error(is_first_failure, &self->failure, cause);
    self->has_failed = true;
}

static void sleep_until(double ms) {
    if (ms > now_ms()) {
        SDL_Delay((Uint32)ceil(ms - now_ms()));
    }
}

static bool has_actions_left(const loop *self) {
    return self->next_action < self->options->actions->count;
}

static bool should_sleep(const loop *self, bool has_input) {
    if (self->state->requests.quit || stop_requested()) {
        return false;
    }
    if (SDL_GetWindowFlags(self->window) & SDL_WINDOW_MINIMIZED) {
        return true;
    }
    return !has_input && app_is_idle(self->state);
}

/* Returns whether an event came that may have changed the picture. */
static bool wait_for_event(app *state) {
    SDL_Event event;
    if (!SDL_WaitEventTimeout(&event, POLL_MS)) {
        return false;
    }
    return handle_event(state, &event);
}

/* Sleeps for as long as there is nothing new to show, unless --frames or --input needs the frames
 * to go on. Returns whether it has slept. */
static bool sleep_while_idle(loop *self) {
    if (self->options->frames > 0 || has_actions_left(self)) {
        return false;
    }
    bool has_input = false;
    bool has_slept = false;
    while (should_sleep(self, has_input)) {
        has_input = wait_for_event(self->state);
        has_slept = true;
    }
    if (has_slept) {
        sleep_until(self->next_step_at); /* a stream of events must not bring frames any faster */
        self->next_step_at = now_ms();
    }
    return has_slept;
}

/* Returns how many steps to simulate: one, and one more for each whole step by which the frame is
 * late, up to MAX_STEPS_A_FRAME. Moves `next_step_at` past every step that was due, including any
 * that are dropped. */
static unsigned take_steps(loop *self) {
    const double late_ms = fmax(now_ms() - self->next_step_at, 0);
    const double steps = 1 + floor(late_ms / step_ms);
    self->next_step_at += steps * step_ms;
    return (unsigned)fmin(steps, MAX_STEPS_A_FRAME);
}

static void play_resize(loop *self, int width, int height) {
    if (self->window) {
        SDL_SetWindowSize(self->window, width, height);
    } else {
        const double density = 1;
        resize_screen(self->state, width, height, density);
    }
}

static void play_next_action(loop *self) {
    const action *next = &self->options->actions->actions[self->next_action];
    self->next_action++;
    message cause;
    if (next->kind == ACTION_RESIZE) {
        play_resize(self, next->numbers[0], next->numbers[1]);
    } else if (!play_action(self->state, next, &cause)) {
        note_failure(self, &cause);
        self->state->requests.quit = true;
    }
}

static void update_full_screen(loop *self) {
    app *state = self->state;
    if (state->is_full_screen == self->is_full_screen) {
        return;
    }
    const Uint32 mode = state->is_full_screen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0;
    if (SDL_SetWindowFullscreen(self->window, mode) != 0) {
        notify_of_error(state,
                        format("cannot change to or from full screen: %s", SDL_GetError()).text);
        state->is_full_screen = self->is_full_screen;
        return;
    }
    self->is_full_screen = state->is_full_screen;
}

static void update_window(loop *self) {
    app *state = self->state;
    update_full_screen(self);
    state->fills_screen = fills_screen(self->window);
    if (is_typing(state) && !SDL_IsTextInputActive()) {
        SDL_StartTextInput();
    }
    int width;
    int height;
    const double density = measure_window(self->window, &width, &height);
    if (width != state->width || height != state->height || density != state->density) {
        resize_screen(state, width, height, density);
    }
}

/* Returns how many events did something. */
static size_t take_events(loop *self) {
    size_t taken = 0;
    SDL_Event event;
    while (SDL_PollEvent(&event)) {
        update_window(self);
        if (handle_event(self->state, &event)) {
            taken++;
        }
    }
    return taken;
}

static bool is_action_due(const loop *self) {
    return has_actions_left(self) &&
           self->options->actions->actions[self->next_action].frame <= self->frame;
}

/* Returns how many signals, events and actions did something. */
static size_t take_input(loop *self) {
    size_t taken = 0;
    if (stop_requested()) {
        self->state->requests.quit = true;
        taken++;
    }
    if (self->window) {
        taken += take_events(self);
    }
    while (is_action_due(self)) {
        play_next_action(self);
        taken++;
    }
    if (self->window) {
        update_window(self);
    }
    return taken;
}

static bool reports_frames(const loop *self) {
    return self->options->on_frame && !self->on_frame_failed;
}

static bool has_output_left(const loop *self) {
    return self->of_run.gif || self->options->screenshot || self->options->saves ||
           reports_frames(self);
}

static void write_outputs(loop *self, unsigned steps, double work_ms) {
    app *state = self->state;
    const loop_options *options = self->options;
    const canvas *picture = &self->frame_painter.picture;
    message cause;
    capture_for_user(state, &self->of_user, picture, steps);
    if (!record_frame(&self->of_run, state, steps, &cause)) {
        note_failure(self, &cause);
    }
    if (reports_frames(self)) {
        if (!options->on_frame(options->user, state, self->frame, work_ms, &cause)) {
            note_failure(self, &cause);
            self->on_frame_failed = true;
        }
    }
    /* The run ends if a failure leaves no output, as when `head` closes the only output's pipe. */
    if (self->has_failed && !has_output_left(self)) {
        state->requests.quit = true;
    }
}

/* On a screen that is not 60 Hz, pictures fall between the simulation's steps. This moves the
 * boxes to their positions at the present time, and returns whether it has moved them. */
static bool interpolate_boxes(loop *self) {
    if (!self->window || self->options->screenshot) {
        return false;
    }
    const double rate = refresh_rate(self->window);
    if (rate <= 0 || fabs(rate - STEPS_PER_SECOND) <= rate_tolerance_hz) {
        return false;
    }
    const double fraction_left = (self->next_step_at - now_ms()) / step_ms;
    return app_interpolate(self->state, clamp(1 - fraction_left, 0, 1));
}

static bool paint(loop *self, message *error) {
    self->pictures++;
    if (!paint_frame(&self->frame_painter, self->state, error)) {
        return false;
    }
    if (!self->window) {
        return true;
    }
    return upload_picture(self->window, &self->frame_painter.picture, error);
}

/* Waits until the next step is due. On a screen that is not 60 Hz, it meanwhile shows a picture of
 * the boxes' in-between positions at each refresh. It sleeps by the clock, because some drivers
 * accept vsync and then do not wait. */
static bool wait_for_next_step(loop *self, message *error) {
    while (interpolate_boxes(self)) {
        const double refresh_ms = 1000 / refresh_rate(self->window);
        self->shown_at = fmax(self->shown_at + refresh_ms, now_ms());
        sleep_until(self->shown_at - WAKE_EARLY_MS);
        if (now_ms() >= self->next_step_at) {
            return true;
        }
        /* Time has passed in the sleep, so the boxes are placed again. */
        if (interpolate_boxes(self)) {
            if (!paint(self, error)) {
                return false;
            }
        }
        present_picture(self->window);
    }
    sleep_until(self->next_step_at);
    return true;
}

/* Updates the app, paints it and writes the outputs. `begun` is when the frame began, and
 * `work_begun` is when its wait for the next step ended. Both are in ms. */
static bool update_and_show(loop *self, unsigned steps, double begun, double work_begun,
                            message *error) {
    app *state = self->state;
    if (!app_update(state, steps, error)) {
        return false;
    }
    interpolate_boxes(self);
    if (!paint(self, error)) {
        return false;
    }
    const double work_ms = now_ms() - work_begun;
    if (self->window) {
        present_picture(self->window);
    }
    note_frame_times(state, work_ms, (now_ms() - begun) / self->pictures);
    self->pictures = 0;
    write_outputs(self, steps, work_ms);
    return true;
}

static bool run_frame(loop *self, message *error) {
    const bool is_first = self->frame == 0;
    const bool is_paced = self->window && !is_first;
    bool has_slept = false;
    if (is_paced) {
        has_slept = sleep_while_idle(self);
    }
    const double begun = now_ms();
    /* After a sleep a step is due at once, so nothing is painted before the app is updated. */
    if (is_paced && !has_slept) {
        if (!wait_for_next_step(self, error)) {
            return false;
        }
    }
    unsigned steps = 1;
    if (self->window) {
        steps = take_steps(self);
    }
    const double work_begun = now_ms();
    self->frame++;
    const size_t inputs = take_input(self);
    /* Quitting changes nothing on screen, so the rest of the frame, which can be slow, is skipped.
     */
    const bool has_only_quit = self->state->requests.quit && inputs == 1;
    if (has_only_quit && !is_first) {
        return true;
    }
    return update_and_show(self, steps, begun, work_begun, error);
}

static bool is_finished(const loop *self) {
    const uint64_t limit = self->options->frames;
    return self->state->requests.quit || (limit > 0 && self->frame >= limit);
}

static void write_last_outputs(loop *self) {
    message cause;
    if (self->options->screenshot) {
        if (!save_png(&self->frame_painter.picture, self->options->screenshot, &cause)) {
            note_failure(self, &cause);
        }
    }
    if (self->of_run.gif) {
        short_string name;
        if (!finish_recording(&self->of_run, &name, &cause)) {
            note_failure(self, &cause);
        }
    }
}

static bool open_and_run(loop *self, message *error) {
    app *state = self->state;
    const loop_options *options = self->options;
    if (!options->headless) {
        self->window = open_window(state->width, state->height, options->suit_screen, error);
        if (!self->window) {
            return false;
        }
    }
    if (options->record) {
        if (!start_recording(&self->of_run, options->record, error)) {
            return false;
        }
    }
    refresh_screen(state);
    self->next_step_at = now_ms();
    while (!is_finished(self)) {
        if (!run_frame(self, error)) {
            return false;
        }
    }
    write_last_outputs(self);
    return true;
}

bool can_open_window(void) {
    return has_display();
}

bool run_loop(app *state, const loop_options *options, message *error) {
    loop self = {.state = state, .options = options};
    catch_stop_signals(true);
    bool ok = open_and_run(&self, error);
    save_unfinished_recording(state, &self.of_user);
    if (self.has_failed) {
        ok = add_error(ok, error, &self.failure);
    }
    discard_recording(&self.of_run);
    painter_free(&self.frame_painter);
    close_window(self.window);
    catch_stop_signals(false);
    return ok;
}
