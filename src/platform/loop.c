#include "loop.h"

#include "frame_view.h"
#include "gif_file.h"
#include "input.h"
#include "output.h"
#include "png_file.h"

#include <math.h>

static const double step_ms = 1000.0 / STEPS_PER_SECOND;

enum {
    MAX_STEPS_A_FRAME = 8, /* slower than that, the world slows down and does not leap */
    STEPS_A_PICTURE = 3,   /* of a recording, which is five hundredths of a second */
    NAP_MS = 100,          /* a signal does not end a wait for events */
};

typedef struct loop {
    lab *state;
    const loop_setup *setup;
    display screen;
    input controls;
    painter brush;
    box_layer layer;
    recording *film;
    bool has_failed, stats_failed; /* an output has; the others go on */
    message failure;
    unsigned unrecorded_steps;
    bool is_full_screen;
    uint64_t frame;
    size_t next_action;
    double next_step_at; /* in ms */
} loop;

static double now_ms(const loop *self) {
    return self->state->on.now_ms();
}

/* Sleeps for as long as there is nothing new to show and nobody is counting frames. */
static void rest(loop *self) {
    const loop_setup *setup = self->setup;
    if (setup->frames > 0 || self->next_action < setup->actions->count || self->frame == 0) {
        return;
    }
    bool woken = false;
    while (!self->state->wants.quit && !stop_requested() &&
           (display_is_minimised(&self->screen) || (!woken && lab_is_at_rest(self->state)))) {
        SDL_Event event;
        woken = SDL_WaitEventTimeout(&event, NAP_MS) && handle_event(&self->controls, &event);
        self->next_step_at = now_ms(self);
    }
}

/* Sleeps until a step is due, and returns how many are. Vsync may be promised and do nothing, so
 * the pace is kept here. */
static unsigned wait_for_steps(loop *self) {
    double early = self->next_step_at - now_ms(self);
    if (early > 0) {
        SDL_Delay((Uint32)ceil(early));
    }
    double steps = 1 + floor(fmax(now_ms(self) - self->next_step_at, 0) / step_ms);
    self->next_step_at += steps * step_ms;
    return (unsigned)fmin(steps, MAX_STEPS_A_FRAME);
}

/* Returns how many events and actions did something. */
static size_t take_input(loop *self) {
    size_t taken = 0;
    if (stop_requested()) {
        self->state->wants.quit = true;
        taken++;
    }
    for (SDL_Event event; SDL_PollEvent(&event);) {
        taken += handle_event(&self->controls, &event);
    }
    const script *actions = self->setup->actions;
    while (self->next_action < actions->count &&
           actions->actions[self->next_action].frame <= self->frame) {
        play_action(&self->controls, &actions->actions[self->next_action++]);
        taken++;
    }
    message fault;
    bool *full = &self->state->shows.full_screen;
    if (*full != self->is_full_screen && !display_set_full_screen(&self->screen, *full, &fault)) {
        lab_notify(self->state, fault.text, true);
        *full = self->is_full_screen;
    }
    self->is_full_screen = *full;
    return taken;
}

static bool draw(loop *self, message *error) {
    lab *state = self->state;
    int width = state->width;
    int height = state->height;
    display_size(&self->screen, &width, &height);
    self->brush.spots = &self->controls.spots;
    if (!painter_resize(&self->brush, width, height, state->shows.text_scale, error)) {
        return false;
    }
    state->reserved = reserved_margins(&self->brush, state);
    lab_resize(state, width, height);
    if (!draw_frame(&self->brush, &self->layer, state)) {
        return fail(error, "out of memory for drawing");
    }
    return display_upload(&self->screen, &self->brush.page, error);
}

static void take_screenshot(const loop *self) {
    short_string name;
    message result;
    bool saved = save_new_picture(&self->brush.page, &name, &result);
    if (saved) {
        set_message(&result, "saved %s", name.text);
    }
    log_message(result.text);
    lab_notify(self->state, result.text, !saved);
    self->state->wants.screenshot = false;
}

static bool record_frame(loop *self, unsigned steps, message *error) {
    self->unrecorded_steps += self->frame == 1 ? STEPS_A_PICTURE : steps;
    int pictures = (int)(self->unrecorded_steps / STEPS_A_PICTURE);
    self->unrecorded_steps %= STEPS_A_PICTURE;
    return !self->film || pictures == 0 ||
           recording_add(self->film, &self->brush.page,
                         pictures * STEPS_A_PICTURE * 100 / STEPS_PER_SECOND, error);
}

/* A script that points at once must find the buttons there. */
static bool draw_before_first_frame(loop *self, message *error) {
    const script *all = self->setup->actions;
    for (const action *one = all->actions;
         one && one < all->actions + all->count && one->frame <= 1; one++) {
        if (one->kind != ACTION_KEY) {
            return lab_advance(self->state, 0, error) && draw(self, error);
        }
    }
    return true;
}

static void note_failure(loop *self, const message *cause) {
    add_error(!self->has_failed, &self->failure, cause);
    self->has_failed = true;
}

static bool run_frame(loop *self, message *error) {
    lab *state = self->state;
    const loop_setup *setup = self->setup;
    if (!setup->headless) {
        rest(self);
    }
    double begun = now_ms(self);
    unsigned steps = setup->headless ? 1 : wait_for_steps(self);
    double work_begun = now_ms(self);
    self->frame++;
    /* A slow frame is not worth waiting for if all that has happened since the last is the quit. */
    if (take_input(self) == 1 && state->wants.quit && self->frame > 1) {
        return true;
    }
    if (!lab_advance(state, steps, error) || !draw(self, error)) {
        return false;
    }
    double work_ms = now_ms(self) - work_begun;
    display_present(&self->screen);
    for (pane *one = state->panes; one < state->panes + state->pane_count; one++) {
        meter_add(&one->times, (frame_times){one->frame.ms, work_ms, now_ms(self) - begun});
    }
    if (state->wants.screenshot) {
        take_screenshot(self);
    }
    message cause;
    if (!record_frame(self, steps, &cause)) {
        note_failure(self, &cause);
        recording_free(self->film);
        self->film = NULL;
    }
    if (setup->on_frame && !self->stats_failed &&
        !setup->on_frame(setup->user, state, self->frame, work_ms, &cause)) {
        note_failure(self, &cause);
        self->stats_failed = true;
    }
    /* As when `head` has closed the pipe of the only output. */
    state->wants.quit |= self->has_failed && !self->film && !setup->screenshot && !setup->saves &&
                         (!setup->on_frame || self->stats_failed);
    return true;
}

bool run_loop(lab *state, const loop_setup *setup, message *error) {
    loop self = {.state = state, .setup = setup};
    self.controls = (input){.state = state, .screen = &self.screen};
    catch_stop_signals(true);
    bool ok = SDL_Init(SDL_INIT_EVENTS) == 0 || fail(error, "cannot start SDL: %s", SDL_GetError());
    ok = ok && (setup->headless ||
                display_open(&self.screen, state->width, state->height, setup->suit_screen, error));
    ok = ok && (!setup->record || (self.film = recording_open(setup->record, error))) &&
         draw_before_first_frame(&self, error);
    self.next_step_at = now_ms(&self);
    while (ok && !state->wants.quit && (setup->frames == 0 || self.frame < setup->frames)) {
        ok = run_frame(&self, error);
    }
    message cause;
    if (ok && setup->screenshot && !save_picture(&self.brush.page, setup->screenshot, &cause)) {
        note_failure(&self, &cause);
    }
    if (ok && self.film && !recording_finish(self.film, &cause)) {
        note_failure(&self, &cause);
    }
    ok = self.has_failed ? add_error(ok, error, &self.failure) : ok;
    recording_free(self.film);
    box_layer_free(&self.layer);
    painter_free(&self.brush);
    display_close(&self.screen);
    SDL_Quit();
    catch_stop_signals(false);
    return ok;
}
