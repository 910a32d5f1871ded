#include "capture.h"

#include "files.h"
#include "output.h"
#include "png_file.h"

#include <math.h>

enum { STEPS_PER_GIF_FRAME = 4 };

/* The Record button's GIF has at most this many pixels, which is enough for a slide. */
static const double most_pixels_for_user = 1280 * 720;

bool start_recording(recording *self, const char *path, message *error) {
    /* The count starts one step short of a frame, so that the very first step adds a frame. */
    *self = (recording){.gif = gif_open(path, error), .steps = STEPS_PER_GIF_FRAME - 1};
    return self->gif != NULL;
}

void discard_recording(recording *self) {
    gif_free(self->gif);
    painter_free(&self->frame_painter);
    *self = (recording){0};
}

/* When the GIF's frame of this number begins, in hundredths of a second. */
static uint64_t time_of_frame(uint64_t frame) {
    return frame * STEPS_PER_GIF_FRAME * 100 / STEPS_PER_SECOND;
}

/* What to multiply the window's size by. */
static double shrink_for(const recording *self, const app *state) {
    if (self->most_pixels == 0) {
        return 1;
    }
    return fmin(sqrt(self->most_pixels / state->width / state->height), 1);
}

static bool add_frame(recording *self, const app *state, int hundredths, message *error) {
    const canvas *picture = &self->frame_painter.picture;
    if (!paint_recorded_frame(&self->frame_painter, state, shrink_for(self, state), error)) {
        return false;
    }
    return gif_add_frame(self->gif, picture, hundredths, error);
}

bool record_frame(recording *self, const app *state, unsigned steps, message *error) {
    if (!self->gif) {
        return true;
    }
    const uint64_t frame = self->steps / STEPS_PER_GIF_FRAME;
    self->steps += steps;
    const uint64_t next_frame = self->steps / STEPS_PER_GIF_FRAME;
    if (next_frame == frame) {
        return true;
    }
    if (!add_frame(self, state, (int)(time_of_frame(next_frame) - time_of_frame(frame)), error)) {
        discard_recording(self);
        return false;
    }
    return true;
}

bool finish_recording(recording *self, short_string *name, message *error) {
    const bool ok = gif_finish(self->gif, name, error);
    discard_recording(self);
    return ok;
}

static void report_failure(app *state, const message *error) {
    log_message(error->text);
    notify_of_error(state, error->text);
}

static void save_screenshot(app *state, const canvas *picture) {
    short_string name;
    message error;
    if (save_numbered_png(picture, &name, &error)) {
        notify_saved(state, name.text);
    } else {
        report_failure(state, &error);
    }
}

static bool start_or_continue(recording *self, const app *state, unsigned steps, message *error) {
    if (!self->gif) {
        if (!start_recording(self, NULL, error)) {
            return false;
        }
        self->most_pixels = most_pixels_for_user;
        steps = 1; /* a GIF needs a frame, even if it is stopped before any step has passed */
    }
    return record_frame(self, state, steps, error);
}

static void save_recording(app *state, recording *self) {
    short_string name;
    message error;
    if (finish_recording(self, &name, &error)) {
        notify_saved(state, name.text);
    } else {
        report_failure(state, &error);
    }
}

void save_unfinished_recording(app *state, recording *of_user) {
    state->is_recording = false;
    if (of_user->gif) {
        save_recording(state, of_user);
    }
}

void capture_for_user(app *state, recording *of_user, const canvas *picture, unsigned steps) {
    if (state->requests.screenshot) {
        state->requests.screenshot = false;
        save_screenshot(state, picture);
    }
    if (state->is_recording) {
        message error;
        if (!start_or_continue(of_user, state, steps, &error)) {
            state->is_recording = false;
            report_failure(state, &error);
        }
    } else if (of_user->gif) {
        save_recording(state, of_user);
    }
}
