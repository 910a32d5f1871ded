#include "loop.h"

#include "display.h"
#include "events.h"
#include "gif_file.h"
#include "output.h"
#include "paint.h"
#include "png_file.h"
#include "screen.h"

#include <math.h>

static const double step_ms = 1000.0 / STEPS_PER_SECOND;

enum {
    MAX_STEPS_A_FRAME = 8, /* slower than that, the boxes slow down and do not leap */
    STEPS_A_GIF_FRAME = 3, /* which is five hundredths of a second */
    POLL_MS = 100,         /* a signal does not end a wait for events */
};

typedef struct loop {
    app *state;
    const loop_options *options;
    SDL_Window *window; /* NULL in a headless run */
    painter frame_painter;
    gif_file *gif;
    unsigned unrecorded_steps;
    bool has_failed, stats_failed; /* an output has; the others go on */
    message failure;
    bool is_full_screen;
    uint64_t frame;
    size_t next_action;
    double next_step_at; /* in ms */
} loop;

static void note_failure(loop *self, const message *cause) {
    add_error(!self->has_failed, &self->failure, cause);
    self->has_failed = true;
}

/* Sleeps for as long as there is nothing new to show and nobody is counting frames. */
static void sleep_while_idle(loop *self) {
    const loop_options *options = self->options;
    if (options->frames > 0 || self->next_action < options->actions->count || self->frame == 0) {
        return;
    }
    bool is_woken = false;
    while (!self->state->wants.quit && !stop_requested() &&
           (SDL_GetWindowFlags(self->window) & SDL_WINDOW_MINIMIZED ||
            (!is_woken && app_is_idle(self->state)))) {
        SDL_Event event;
        is_woken = SDL_WaitEventTimeout(&event, POLL_MS) && handle_event(self->state, &event);
        self->next_step_at = now_ms();
    }
}

/* Sleeps until a step is due, and returns how many are. Vsync may be promised and do nothing, so
 * the pace is kept here. */
static unsigned wait_for_steps(loop *self) {
    const double early = self->next_step_at - now_ms();
    if (early > 0) {
        SDL_Delay((Uint32)ceil(early));
    }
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
        self->state->wants.quit = true;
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
    int width = state->width;
    int height = state->height;
    const double density = measure_window(self->window, &width, &height);
    if (width != state->width || height != state->height || density != state->density) {
        resize_screen(state, width, height, density);
    }
}

/* Returns how many events and actions did something. */
static size_t take_input(loop *self) {
    const script *all = self->options->actions;
    size_t taken = stop_requested();
    self->state->wants.quit |= stop_requested();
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

static void take_screenshot(const loop *self) {
    short_string name;
    message result;
    const bool is_saved = save_numbered_png(&self->frame_painter.picture, &name, &result);
    if (is_saved) {
        set_message(&result, "saved %s", name.text);
    }
    log_message(result.text);
    notify(self->state, result.text, !is_saved);
    self->state->wants.screenshot = false;
}

static void record_frame(loop *self, unsigned steps) {
    self->unrecorded_steps += self->frame == 1 ? STEPS_A_GIF_FRAME : steps;
    const int frames = (int)(self->unrecorded_steps / STEPS_A_GIF_FRAME);
    self->unrecorded_steps %= STEPS_A_GIF_FRAME;
    message cause;
    if (self->gif && frames > 0 &&
        !gif_add_frame(self->gif, &self->frame_painter.picture,
                       frames * STEPS_A_GIF_FRAME * 100 / STEPS_PER_SECOND, &cause)) {
        note_failure(self, &cause);
        gif_free(self->gif);
        self->gif = NULL;
    }
}

static void write_outputs(loop *self, unsigned steps, double work_ms) {
    app *state = self->state;
    const loop_options *options = self->options;
    if (state->wants.screenshot) {
        take_screenshot(self);
    }
    record_frame(self, steps);
    message cause;
    if (options->on_frame && !self->stats_failed &&
        !options->on_frame(options->user, state, self->frame, work_ms, &cause)) {
        note_failure(self, &cause);
        self->stats_failed = true;
    }
    /* No output is left, as when `head` has closed the pipe of the only one. */
    state->wants.quit |= self->has_failed && !self->gif && !options->screenshot &&
                         !options->saves && (!options->on_frame || self->stats_failed);
}

static bool run_frame(loop *self, message *error) {
    app *state = self->state;
    if (self->window) {
        sleep_while_idle(self);
    }
    const double begun = now_ms();
    const unsigned steps = self->window ? wait_for_steps(self) : 1;
    const double work_begun = now_ms();
    self->frame++;
    /* A slow frame is not worth waiting for if all that has happened since the last is the quit. */
    if (take_input(self) == 1 && state->wants.quit && self->frame > 1) {
        return true;
    }
    if (!app_update(state, steps, error) || !paint_frame(&self->frame_painter, state, error) ||
        (self->window && !upload_picture(self->window, &self->frame_painter.picture, error))) {
        return false;
    }
    const double work_ms = now_ms() - work_begun;
    if (self->window) {
        present_picture(self->window);
    }
    for (pane *each = state->doc->panes; each < state->doc->panes + state->doc->pane_count;
         each++) {
        frame_timer_add(&each->times, (frame_times){each->run.ms, work_ms, now_ms() - begun});
    }
    write_outputs(self, steps, work_ms);
    return true;
}

bool run_loop(app *state, const loop_options *options, message *error) {
    loop self = {.state = state, .options = options};
    catch_stop_signals(true);
    bool ok = options->headless ||
              (self.window = open_window(state->width, state->height, options->suit_screen, error));
    ok = ok && (!options->record || (self.gif = gif_open(options->record, error)));
    lay_out_screen(state);
    self.next_step_at = now_ms();
    while (ok && !state->wants.quit && (options->frames == 0 || self.frame < options->frames)) {
        ok = run_frame(&self, error);
    }
    message cause;
    if (ok && options->screenshot &&
        !save_png(&self.frame_painter.picture, options->screenshot, &cause)) {
        note_failure(&self, &cause);
    }
    if (ok && self.gif && !gif_finish(self.gif, &cause)) {
        note_failure(&self, &cause);
    }
    ok = self.has_failed ? add_error(ok, error, &self.failure) : ok;
    gif_free(self.gif);
    painter_free(&self.frame_painter);
    close_window(self.window);
    catch_stop_signals(false);
    return ok;
}
