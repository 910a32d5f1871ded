#include "capture.h"

#include "files.h"
#include "output.h"
#include "png_file.h"

enum {
    STEPS_PER_GIF_FRAME = 3,
    HUNDREDTHS_PER_GIF_FRAME = STEPS_PER_GIF_FRAME * 100 / STEPS_PER_SECOND,
};

bool start_recording(recording *self, const char *path, message *error) {
    self->gif = gif_open(path, error);
    self->steps = STEPS_PER_GIF_FRAME - 1; /* so that the first step adds a frame */
    return self->gif != NULL;
}

static void discard(recording *self) {
    gif_free(self->gif);
    self->gif = NULL;
}

bool record_frame(recording *self, const canvas *picture, unsigned steps, message *error) {
    self->steps += steps;
    const int frames = (int)(self->steps / STEPS_PER_GIF_FRAME);
    self->steps %= STEPS_PER_GIF_FRAME;
    if (!self->gif || frames == 0) {
        return true;
    }
    if (!gif_add_frame(self->gif, picture, frames * HUNDREDTHS_PER_GIF_FRAME, error)) {
        discard(self);
        return false;
    }
    return true;
}

bool finish_recording(recording *self, short_string *name, message *error) {
    const bool ok = gif_finish(self->gif, name, error);
    discard(self);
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

static bool start_or_continue(recording *self, const canvas *picture, unsigned steps,
                              message *error) {
    if (!self->gif) {
        if (!start_recording(self, NULL, error)) {
            return false;
        }
    }
    return record_frame(self, picture, steps, error);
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

void capture_for_user(app *state, recording *own, const canvas *picture, unsigned steps) {
    if (state->requests.screenshot) {
        state->requests.screenshot = false;
        save_screenshot(state, picture);
    }
    if (state->is_recording) {
        message error;
        if (!start_or_continue(own, picture, steps, &error)) {
            state->is_recording = false;
            report_failure(state, &error);
        }
    } else if (own->gif) {
        save_recording(state, own);
    }
}
