#include "capture.h"

#include "files.h"
#include "output.h"
#include "png_file.h"

enum { STEPS_A_FRAME = 3 }; /* which is five hundredths of a second */

bool start_recording(recording *self, const char *path, message *error) {
    *self = (recording){gif_open(path, error), STEPS_A_FRAME - 1};
    return self->gif;
}

static void discard(recording *self) {
    gif_free(self->gif);
    self->gif = NULL;
}

bool record_frame(recording *self, const canvas *picture, unsigned steps, message *error) {
    self->steps += steps;
    const int frames = (int)(self->steps / STEPS_A_FRAME);
    self->steps %= STEPS_A_FRAME;
    if (self->gif && frames > 0 &&
        !gif_add_frame(self->gif, picture, frames * STEPS_A_FRAME * 100 / STEPS_PER_SECOND,
                       error)) {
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

static void report(app *state, bool is_saved, const short_string *name, const message *error) {
    if (is_saved) {
        notify_saved(state, name->text);
    } else {
        log_message(error->text);
        notify(state, error->text, true);
    }
}

void capture_for_user(app *state, recording *own, const canvas *picture, unsigned steps) {
    short_string name;
    message error;
    if (state->requests.screenshot) {
        state->requests.screenshot = false;
        report(state, save_numbered_png(picture, &name, &error), &name, &error);
    }
    if (state->is_recording && !((own->gif || start_recording(own, NULL, &error)) &&
                                 record_frame(own, picture, steps, &error))) {
        state->is_recording = false;
        report(state, false, &name, &error);
    }
    if (!state->is_recording && own->gif) {
        report(state, finish_recording(own, &name, &error), &name, &error);
    }
}
