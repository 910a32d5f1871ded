#include "web_watcher.h"

struct watcher {
    submission *news;
    bool is_marking;
    bool has_selection;
    size_t selection;
};

watcher *watcher_start(const char *path, const task *named, message *error) {
    (void)path;
    (void)named;
    watcher *self = calloc(1, sizeof *self);
    if (!self) {
        set_message(error, "out of memory");
    }
    return self;
}

void watcher_stop(watcher *self) {
    if (self) {
        submission_free(self->news);
        free(self);
    }
}

void watcher_begin_marking(watcher *self) {
    self->is_marking = true;
}

void watcher_deliver(watcher *self, submission *news, bool is_last) {
    submission_free(self->news);
    self->news = news;
    self->is_marking = !is_last;
}

/* `waits` is ignored, because a web page must not block. */
submission *watcher_take(watcher *self, bool waits) {
    (void)waits;
    submission *news = self->news;
    self->news = NULL;
    return news;
}

void watcher_select(watcher *self, size_t index) {
    self->has_selection = !self->is_marking;
    self->selection = index;
}

bool watcher_take_selection(watcher *self, size_t *index) {
    const bool has_selection = self->has_selection;
    self->has_selection = false;
    *index = self->selection;
    return has_selection;
}

bool watcher_is_marking(const watcher *self) {
    return self->is_marking;
}

/* The page draws a frame when the worker's message arrives, so it need not keep drawing while the
 * worker marks. */
bool watcher_is_busy(const watcher *self) {
    return self->news != NULL;
}
