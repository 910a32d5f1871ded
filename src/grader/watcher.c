#include "watcher.h"

#include "compiler.h"

#include <pthread.h>
#include <time.h>

enum { POLL_MS = 40 };

#define NO_MARK SIZE_MAX

struct watcher {
    char path[PATH_BYTES];
    bp_options options;
    pthread_t thread;

    /* The thread's own. */
    compiler tools;
    plugin checked;
    text_buffer text;  /* as it was last read */
    submission latest; /* with no diagnosis */

    /* Shared. */
    _Atomic(submission *) news;
    atomic_size_t wanted;    /* the mark to explain next, or NO_MARK */
    atomic_uint quiet_polls; /* how often it has found nothing to do */
    atomic_bool is_marking, is_asked_now;
};

void submission_free(submission *self) {
    if (self) {
        free(self->source);
        free(self->compiler_output);
        diagnosis_free(&self->why);
        free(self);
    }
}

static void sleep_ms(long ms) {
    nanosleep(&(struct timespec){.tv_nsec = ms * 1000000}, NULL);
}

static void publish(watcher *self, bool explains) {
    submission *copy = malloc(sizeof *copy);
    if (!copy) {
        return;
    }
    *copy = self->latest;
    copy->source = strdup(self->latest.source);
    copy->compiler_output =
        strdup(self->latest.compiler_output ? self->latest.compiler_output : "");
    copy->is_explained = explains && explain_mark(&copy->marks, copy->selected, &copy->why);
    submission_free(copy->source && copy->compiler_output ? atomic_exchange(&self->news, copy)
                                                          : copy);
}

static void mark_source(watcher *self, char *source) {
    submission *now = &self->latest;
    free(now->source);
    free(now->compiler_output);
    *now =
        (submission){now->version + 1, source,
                     .marks = {&self->checked, task_of_source(source), .options = self->options}};
    stop_plugin(&self->checked);
    now->is_compiled =
        compile(&self->tools, source, true, self->checked.path, &now->error_line, &now->error);
    now->compiler_output = self->tools.output.text ? strdup(self->tools.output.text) : NULL;
    now->is_marked = now->is_compiled && mark_plugin(&now->marks, false, &now->error);
    now->selected = now->is_marked ? first_failure(&now->marks) : now->marks.count;
    /* No step that is still to do would mend a crash in one that has been written. */
    const mistake first = now->marks.first_mistake;
    if (now->marks.task && now->selected < now->marks.count &&
        (first < MISTAKE_NOT_COLLIDING || first == MISTAKE_ENDLESS_SPLIT)) {
        now->next = next_step(now->marks.task, source);
    }
    if (!now->marks.is_exact || self->checked.is_cancelled ||
        !compile(&self->tools, source, false, now->library, &now->error_line, &now->error)) {
        memcpy(now->library, self->checked.path, sizeof now->library);
    }
    publish(self, false);
    self->wanted = now->selected;
}

/* An editor may save by removing the file and writing another, so one that cannot be read is left
 * until it can. */
static bool mark_if_saved(watcher *self) {
    message ignored;
    char *source =
        read_source(self->path, &self->text, &ignored) &&
                (!self->latest.source || strcmp(self->text.text, self->latest.source) != 0)
            ? strdup(self->text.text)
            : NULL;
    if (source) {
        self->is_marking = true;
        mark_source(self, source);
        self->is_marking = false;
    }
    return source;
}

static void *watch(void *user) {
    watcher *self = user;
    while (!self->checked.is_cancelled) {
        const bool was_saved = mark_if_saved(self);
        const size_t wanted = atomic_exchange(&self->wanted, NO_MARK);
        if (self->latest.is_marked && wanted < self->latest.marks.count) {
            self->latest.selected = wanted;
            publish(self, true);
        } else if (!was_saved) {
            self->quiet_polls++;
            for (int ms = 0; ms < POLL_MS && !self->is_asked_now && !self->checked.is_cancelled;
                 ms += POLL_MS / 8) {
                sleep_ms(POLL_MS / 8);
            }
        }
    }
    return NULL;
}

static void free_watcher(watcher *self) {
    stop_plugin(&self->checked);
    compiler_close(&self->tools);
    submission_free(self->news);
    free(self->latest.source);
    free(self->latest.compiler_output);
    free(self->text.text);
    free(self);
}

watcher *watcher_start(const char *path, bp_options options, message *error) {
    watcher *self = calloc(1, sizeof *self);
    if (!self) {
        set_message(error, "out of memory");
        return NULL;
    }
    (void)snprintf(self->path, sizeof self->path, "%s", path);
    self->options = options;
    self->wanted = NO_MARK;
    if (read_source(path, &self->text, error) && compiler_open(&self->tools, self->path, error) &&
        (pthread_create(&self->thread, NULL, watch, self) == 0 ||
         fail(error, "cannot start a thread"))) {
        return self;
    }
    free_watcher(self);
    return NULL;
}

void watcher_stop(watcher *self) {
    if (self) {
        self->checked.is_cancelled = true;
        pthread_join(self->thread, NULL);
        free_watcher(self);
    }
}

/* The first quiet poll from now may have begun already, so the second is waited for. */
submission *watcher_take(watcher *self, bool waits) {
    self->is_asked_now = waits;
    for (const unsigned before = self->quiet_polls;
         waits && self->quiet_polls - before < 2 && !stop_requested();) {
        sleep_ms(1);
    }
    self->is_asked_now = false;
    return atomic_exchange(&self->news, NULL);
}

void watcher_select(watcher *self, size_t index) {
    self->wanted = index;
}

bool watcher_is_marking(const watcher *self) {
    return self->is_marking;
}

bool watcher_is_busy(const watcher *self) {
    return self->is_marking || self->news;
}
