#include "watcher.h"

#include "thread_pool.h"

#include <pthread.h>

/* The file is read every POLL_MS. The wait is made of short sleeps, so that it can end early. */
enum { POLL_MS = 40, SLEEP_MS = 5 };

/* An editor may save by removing the file and writing another. So a file that cannot be read is
 * reported only after this many polls have failed. */
enum { MAX_FAILED_READS = 12 };

#define NO_MARK SIZE_MAX

struct watcher {
    char path[PATH_BYTES];
    const task *task; /* NULL for the one that the file names */
    pthread_t thread;

    /* Only the thread uses these. */
    compiler tools;
    plugin checked;        /* the checked build; its is_cancelled also tells the thread to end */
    text_buffer text;      /* the file's text, as it was last read */
    submission latest;     /* the newest version; only its copies get a diagnosis */
    unsigned failed_reads; /* since the last read that worked */

    /* Shared. */
    _Atomic(submission *) news; /* published, and not yet taken */
    atomic_size_t wanted;       /* the mark to explain next, or NO_MARK */
    atomic_uint quiet_polls;    /* how often the thread has found nothing to do */
    atomic_bool is_marking;
    atomic_bool is_awaited; /* watcher_take is waiting, so the thread does not sleep */
};

/* NULL when memory runs out. */
static submission *copy_latest(const watcher *self) {
    submission *copy = malloc(sizeof *copy);
    if (!copy) {
        return NULL;
    }
    const char *compiler_output = self->latest.compiler_output;
    *copy = self->latest;
    copy->source = strdup(self->latest.source ? self->latest.source : "");
    copy->compiler_output = strdup(compiler_output ? compiler_output : "");
    if (!copy->source || !copy->compiler_output) {
        submission_free(copy);
        return NULL;
    }
    return copy;
}

/* Offers a submission to watcher_take, in place of any that was not taken. */
static void publish(watcher *self, submission *news) {
    submission *untaken = atomic_exchange(&self->news, news);
    submission_free(untaken);
}

static void publish_latest(watcher *self) {
    submission *copy = copy_latest(self);
    if (copy) {
        publish(self, copy);
    }
}

static void publish_explained(watcher *self) {
    submission *copy = copy_latest(self);
    if (copy) {
        explain_submission(copy);
        publish(self, copy);
    }
}

/* An exact method is compiled again, optimised, for the demo. Any other keeps its checked build. */
static void choose_library(watcher *self) {
    submission *latest = &self->latest;
    bool is_optimised = false;
    if (latest->marks.is_exact && !self->checked.is_cancelled) {
        const bool is_checked = false;
        is_optimised = compile(&self->tools, latest->source, is_checked, latest->library,
                               &latest->error_line, &latest->error);
    }
    if (!is_optimised) {
        memcpy(latest->library, self->checked.path, sizeof latest->library);
    }
}

static submission *start_version(watcher *self) {
    const unsigned version = self->latest.version + 1;
    submission_clear(&self->latest);
    self->latest.version = version;
    return &self->latest;
}

/* Takes ownership of `source`. */
static void mark_source(watcher *self, char *source) {
    submission *latest = start_version(self);
    latest->source = source;
    latest->marks = (marks){.plugin = &self->checked, .task = self->task};
    mark_submission(latest, &self->tools);
    choose_library(self);
    publish_latest(self);
    self->wanted = latest->selected;
}

static void note_failed_read(watcher *self, const message *cause) {
    self->failed_reads++;
    const bool is_reported = self->latest.version > 0 && !self->latest.is_read;
    const bool has_waited_enough = self->failed_reads > MAX_FAILED_READS || self->is_awaited;
    if (!is_reported && has_waited_enough) {
        submission *unread = start_version(self);
        unread->error = *cause;
        publish_latest(self);
    }
}

static bool mark_if_saved(watcher *self) {
    message cause;
    if (!read_source(self->path, &self->text, &cause)) {
        note_failed_read(self, &cause);
        return false;
    }
    self->failed_reads = 0;
    if (self->latest.source && strcmp(self->text.text, self->latest.source) == 0) {
        return false;
    }
    char *source = strdup(self->text.text);
    if (!source) {
        return false;
    }
    self->is_marking = true;
    mark_source(self, source);
    self->is_marking = false;
    return true;
}

static void wait_for_next_poll(const watcher *self) {
    for (int ms = 0; ms < POLL_MS; ms += SLEEP_MS) {
        if (self->is_awaited || self->checked.is_cancelled) {
            return;
        }
        sleep_ms(SLEEP_MS);
    }
}

static void *watch(void *user) {
    watcher *self = user;
    while (!self->checked.is_cancelled) {
        const bool was_saved = mark_if_saved(self);
        const size_t wanted = atomic_exchange(&self->wanted, NO_MARK);
        if (self->latest.is_marked && wanted < self->latest.marks.count) {
            self->latest.selected = wanted;
            publish_explained(self);
        } else if (!was_saved) {
            self->quiet_polls++;
            wait_for_next_poll(self);
        }
    }
    return NULL;
}

static void free_watcher(watcher *self) {
    stop_plugin(&self->checked);
    compiler_close(&self->tools);
    submission_free(self->news);
    submission_clear(&self->latest);
    free(self->text.text);
    free(self);
}

static bool start_thread(watcher *self, message *error) {
    if (!read_source(self->path, &self->text, error)) {
        return false;
    }
    if (!compiler_open(&self->tools, self->path, error)) {
        return false;
    }
    if (pthread_create(&self->thread, NULL, watch, self) != 0) {
        return fail(error, "cannot start a thread");
    }
    return true;
}

watcher *watcher_start(const char *path, const task *named, message *error) {
    watcher *self = calloc(1, sizeof *self);
    if (!self) {
        set_message(error, "out of memory");
        return NULL;
    }
    (void)snprintf(self->path, sizeof self->path, "%s", path);
    self->task = named;
    self->wanted = NO_MARK;
    if (!start_thread(self, error)) {
        free_watcher(self);
        return NULL;
    }
    return self;
}

void watcher_stop(watcher *self) {
    if (self) {
        self->checked.is_cancelled = true;
        pthread_join(self->thread, NULL);
        free_watcher(self);
    }
}

/* Waits until the thread has nothing left to mark or explain. A quiet poll is one that finds
 * nothing to do. The first quiet poll to end may have read the file before this call, and so missed
 * a save. This function therefore waits for two. */
static void wait_until_quiet(watcher *self) {
    self->is_awaited = true;
    const unsigned before = self->quiet_polls;
    while (self->quiet_polls - before < 2 && !stop_requested()) {
        sleep_ms(1);
    }
    self->is_awaited = false;
}

submission *watcher_take(watcher *self, bool waits) {
    if (waits) {
        wait_until_quiet(self);
    }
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
