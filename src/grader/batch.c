#include "batch.h"

#include "thread_pool.h"

#include <pthread.h>

enum { POLL_MS = 2 }; /* the wait between two checks of whether a file is done */

typedef struct batch_file {
    submission marked;
    bool has_row; /* a JavaScript file has `row` in place of `marked` */
    mark_row row;
    atomic_bool is_done; /* until this is set, only the worker that took the file may use it */
} batch_file;

typedef struct batch_queue {
    const batch *request;
    batch_file *files;
    atomic_size_t next; /* the first file that no worker has taken */
} batch_queue;

typedef struct batch_worker {
    batch_queue *queue;
    pthread_t thread;
    /* Runs the checked build (see compiler.h). Setting its is_cancelled also tells the thread to
     * end. */
    plugin checked;
} batch_worker;

static void mark_javascript(const char *path, batch_file *file) {
    submission *marked = &file->marked;
    text_buffer text = {0};
    if (read_source(path, &text, &marked->error)) {
        file->has_row = mark_under_node(path, &marked->marks, &file->row, &marked->error);
    }
    free(text.text);
}

static void mark_c(const char *path, submission *marked) {
    text_buffer text = {0};
    const bool is_read = read_source(path, &text, &marked->error);
    marked->source = text.text;
    compiler tools = {0};
    if (is_read) {
        marked->lacks_tools = !compiler_open(&tools, path, &marked->error);
    }
    if (is_read && !marked->lacks_tools) {
        mark_submission(marked, &tools);
        explain_submission(marked);
    }
    stop_plugin(marked->marks.plugin);
    compiler_close(&tools);
}

static void *work(void *user) {
    batch_worker *self = user;
    batch_queue *queue = self->queue;
    while (!self->checked.is_cancelled) {
        const size_t index = atomic_fetch_add(&queue->next, 1);
        if (index >= queue->request->count) {
            break;
        }
        batch_file *file = &queue->files[index];
        file->marked.marks = queue->request->inputs;
        file->marked.marks.plugin = &self->checked;
        const char *path = queue->request->paths[index];
        if (queue->request->on_row && ends_with(path, ".js")) {
            mark_javascript(path, file);
        } else {
            mark_c(path, &file->marked);
        }
        file->is_done = true;
    }
    return NULL;
}

/* Gives one file's marks to the batch's callback. False ends the batch. */
static bool hand_over(const batch *request, size_t index, const batch_file *file, message *error) {
    if (file->has_row) {
        return request->on_row(request->user, index, &file->row, error);
    }
    return request->on_marked(request->user, index, &file->marked, error);
}

static bool hand_over_in_order(const batch_queue *queue, message *error) {
    const batch *request = queue->request;
    for (size_t i = 0; i < request->count; i++) {
        batch_file *file = &queue->files[i];
        while (!file->is_done && !stop_requested()) {
            sleep_ms(POLL_MS);
        }
        /* Ctrl+C ends the compiler too, so any marks that arrive after Ctrl+C would be wrong. */
        if (stop_requested()) {
            return fail(error, "stopped before %s was marked", printable(request->paths[i]).text);
        }
        if (!hand_over(request, i, file, error)) {
            return false;
        }
        submission_clear(&file->marked);
    }
    return true;
}

static bool run_workers(batch_queue *queue, batch_worker *workers, size_t count, message *error) {
    size_t started = 0;
    while (started < count) {
        batch_worker *worker = &workers[started];
        worker->queue = queue;
        worker->checked.hides_output = queue->request->hides_output;
        if (pthread_create(&worker->thread, NULL, work, worker) != 0) {
            break;
        }
        started++;
    }
    if (started == 0) {
        return fail(error, "cannot start a thread");
    }
    const bool ok = hand_over_in_order(queue, error);
    for (size_t i = 0; i < started; i++) {
        workers[i].checked.is_cancelled = true;
    }
    for (size_t i = 0; i < started; i++) {
        pthread_join(workers[i].thread, NULL);
    }
    for (size_t i = 0; i < queue->request->count; i++) {
        submission_clear(&queue->files[i].marked);
        free(queue->files[i].row.text.text);
    }
    return ok;
}

bool mark_batch(const batch *request, message *error) {
    const size_t worker_count =
        request->threads < request->count ? request->threads : request->count;
    batch_queue queue = {.request = request, .files = calloc(request->count, sizeof(batch_file))};
    batch_worker *workers = calloc(worker_count, sizeof *workers);
    bool ok;
    if (queue.files && workers) {
        catch_stop_signals(true);
        ok = run_workers(&queue, workers, worker_count, error);
        catch_stop_signals(false);
    } else {
        ok = fail(error, "out of memory");
    }
    free(workers);
    free(queue.files);
    return ok;
}
