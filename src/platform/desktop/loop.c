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

enum { POLL_MS = 100 }; /* a signal does not end a wait for events */

typedef struct loop {
    app *state;
    const loop_options *options;
    SDL_Window *window; /* NULL in a headless run */
    painter frame_painter;
    recording of_run, of_user;     /* by --record, and by the Record button */
    bool has_failed, stats_failed; /* an output has; the others go on */
    message failure;
    bool is_full_screen;
    uint64_t frame;
    size_t next_action;
    double next_step_at; /* in ms */
    double shown_at;     /* when the last picture was due */
    unsigned pictures;   /* shown since the last frame's times were noted */
} loop;

static void note_failure(loop *self, const message *cause) {
    add_error(!self->has_failed, &self->failure, cause);
    self->has_failed = true;
}

static void sleep_until(double ms) {
    if (ms > now_ms()) {
        SDL_Delay((Uint32)ceil(ms - now_ms()));
    }
}

/* Sleeps for as long as there is nothing new to show and nobody is counting frames. True if
 * it has slept. */
static bool sleep_while_idle(loop *self) {
    const loop_options *options = self->options;
    if (options->frames > 0 || self->next_action < options->actions->count || self->frame == 0) {
        return false;
    }
    bool is_woken = false;
    bool has_slept = false;
    while (!self->state->requests.quit && !stop_requested() &&
           (SDL_GetWindowFlags(self->window) & SDL_WINDOW_MINIMIZED ||
            (!is_woken && app_is_idle(self->state)))) {
        SDL_Event event;
        is_woken = SDL_WaitEventTimeout(&event, POLL_MS) && handle_event(self->state, &event);
        has_slept = true;
    }
    if (has_slept) {
        sleep_until(self->next_step_at); /* a stream of events must not bring frames any faster */
        self->next_step_at = now_ms();
    }
    return has_slept;
}

/* Returns how many steps are due. */
static unsigned take_steps(loop *self) {
    const double steps = 1 + floor(fmax(now_ms() - self->next_step_at, 0) / step_ms);
    self->next_step_at += steps * step_ms;
    return (unsigned)fmin(steps, MAX_STEPS_A_FRAME);
}

static void play_next_action(loop *self) {
    const action *next = &self->options->actions->actions[self->next_action++];
    message cause;
    if (next->kind == ACTION_RESIZE && self->window) {
        SDL_SetWindowSize(self->window, next->numbers[0], next->numbers[1]);
    } else if (next->kind == ACTION_RESIZE) {
        resize_screen(self->state, next->numbers[0], next->numbers[1], 1);
    } else if (!play_action(self->state, next, &cause)) {
        note_failure(self, &cause);
        self->state->requests.quit = true;
    }
}

static void update_window(loop *self) {
    app *state = self->state;
    if (state->is_full_screen != self->is_full_screen &&
        SDL_SetWindowFullscreen(self->window,
                                state->is_full_screen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0) != 0) {
        notify(state, format("cannot change to or from full screen: %s", SDL_GetError()).text,
               true);
        state->is_full_screen = self->is_full_screen;
    }
    self->is_full_screen = state->is_full_screen;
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

/* Returns how many events and actions did something. */
static size_t take_input(loop *self) {
    const script *all = self->options->actions;
    size_t taken = stop_requested();
    self->state->requests.quit |= stop_requested();
    for (SDL_Event event; self->window && SDL_PollEvent(&event);) {
        update_window(self);
        taken += handle_event(self->state, &event);
    }
    for (; self->next_action < all->count && all->actions[self->next_action].frame <= self->frame;
         taken++) {
        play_next_action(self);
    }
    if (self->window) {
        update_window(self);
    }
    return taken;
}

static void write_outputs(loop *self, unsigned steps, double work_ms) {
    app *state = self->state;
    const loop_options *options = self->options;
    const canvas *picture = &self->frame_painter.picture;
    message cause;
    capture_for_user(state, &self->of_user, picture, steps);
    if (!record_frame(&self->of_run, picture, steps, &cause)) {
        note_failure(self, &cause);
    }
    if (options->on_frame && !self->stats_failed &&
        !options->on_frame(options->user, state, self->frame, work_ms, &cause)) {
        note_failure(self, &cause);
        self->stats_failed = true;
    }
    /* No output is left, as when `head` has closed the pipe of the only one. */
    state->requests.quit |= self->has_failed && !self->of_run.gif && !options->screenshot &&
                            !options->saves && (!options->on_frame || self->stats_failed);
}

/* On a screen that does not refresh 60 times a second, the boxes are painted between their steps.
 */
static bool smooths_motion(loop *self) {
    const double rate = self->window ? refresh_rate(self->window) : 0;
    return rate > 0 && fabs(rate - STEPS_PER_SECOND) > 1.5 && !self->options->screenshot &&
           app_interpolate(self->state, clamp(1 - (self->next_step_at - now_ms()) / step_ms, 0, 1));
}

static bool paint(loop *self, message *error) {
    self->pictures++;
    return paint_frame(&self->frame_painter, self->state, error) &&
           (!self->window || upload_picture(self->window, &self->frame_painter.picture, error));
}

/* Vsync may be promised and do nothing, so the pace is kept here. */
static bool wait_for_next_step(loop *self, message *error) {
    while (smooths_motion(self)) {
        self->shown_at = fmax(self->shown_at + 1000 / refresh_rate(self->window), now_ms());
        sleep_until(self->shown_at - 1);
        if (now_ms() >= self->next_step_at) {
            return true;
        }
        if (smooths_motion(self) && !paint(self, error)) {
            return false;
        }
        present_picture(self->window);
    }
    sleep_until(self->next_step_at);
    return true;
}

static bool run_frame(loop *self, message *error) {
    app *state = self->state;
    /* After a sleep a step is due at once, so nothing is painted before the app is updated. */
    const bool is_paced = self->window && !sleep_while_idle(self) && self->frame > 0;
    const double begun = now_ms();
    if (is_paced && !wait_for_next_step(self, error)) {
        return false;
    }
    const unsigned steps = self->window ? take_steps(self) : 1;
    const double work_begun = now_ms();
    self->frame++;
    /* A slow frame is not worth waiting for if all that has happened since the last is the quit. */
    if (take_input(self) == 1 && state->requests.quit && self->frame > 1) {
        return true;
    }
    if (!app_update(state, steps, error)) {
        return false;
    }
    smooths_motion(self);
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

bool can_open_window(void) {
    return has_display();
}

bool run_loop(app *state, const loop_options *options, message *error) {
    loop self = {.state = state, .options = options};
    catch_stop_signals(true);
    bool ok = options->headless ||
              (self.window = open_window(state->width, state->height, options->suit_screen, error));
    ok = ok && (!options->record || start_recording(&self.of_run, options->record, error));
    refresh_screen(state);
    self.next_step_at = now_ms();
    while (ok && !state->requests.quit && (options->frames == 0 || self.frame < options->frames)) {
        ok = run_frame(&self, error);
    }
    message cause;
    if (ok && options->screenshot &&
        !save_png(&self.frame_painter.picture, options->screenshot, &cause)) {
        note_failure(&self, &cause);
    }
    if (ok && self.of_run.gif && !finish_recording(&self.of_run, &(short_string){""}, &cause)) {
        note_failure(&self, &cause);
    }
    state->is_recording = state->requests.screenshot = false;
    capture_for_user(state, &self.of_user, NULL, 0);
    ok = self.has_failed ? add_error(ok, error, &self.failure) : ok;
    gif_free(self.of_run.gif);
    painter_free(&self.frame_painter);
    close_window(self.window);
    catch_stop_signals(false);
    return ok;
}
