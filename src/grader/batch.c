#include "batch.h"

#include "thread_pool.h"

#include <pthread.h>

typedef struct batch_file {
    submission marked;
    bool has_row; /* in place of `marked` */
    mark_row row;
    atomic_bool is_done; /* until then, only the worker that took it may use it */
} batch_file;

typedef struct batch_queue {
    const batch *wanted;
    batch_file *files;
    atomic_size_t next; /* the first file that no worker has taken */
} batch_queue;

typedef struct batch_worker {
    batch_queue *queue;
    pthread_t thread;
    plugin checked; /* its is_cancelled also tells the thread to end */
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
    if (is_read && compiler_open(&tools, path, &marked->error)) {
        mark_submission(marked, &tools);
        explain_submission(marked);
    } else {
        marked->lacks_tools = is_read;
    }
    stop_plugin(marked->marks.plugin);
    compiler_close(&tools);
}

static void *work(void *user) {
    batch_worker *self = user;
    batch_queue *queue = self->queue;
    while (!self->checked.is_cancelled) {
        const size_t index = atomic_fetch_add(&queue->next, 1);
        if (index >= queue->wanted->count) {
            break;
        }
        batch_file *file = &queue->files[index];
        file->marked.marks = queue->wanted->inputs;
        file->marked.marks.plugin = &self->checked;
        const char *path = queue->wanted->paths[index];
        if (queue->wanted->on_row && ends_with(path, ".js")) {
            mark_javascript(path, file);
        } else {
            mark_c(path, &file->marked);
        }
        file->is_done = true;
    }
    return NULL;
}

static bool hand_over_in_order(const batch_queue *queue, message *error) {
    const batch *wanted = queue->wanted;
    for (size_t i = 0; i < wanted->count; i++) {
        batch_file *file = &queue->files[i];
        while (!file->is_done && !stop_requested()) {
            sleep_ms(2);
        }
        /* Ctrl+C ends the compiler too, so marks that come after it would be false. */
        if (stop_requested()) {
            return fail(error, "stopped before %s was marked", printable(wanted->paths[i]).text);
        }
        const bool goes_on = file->has_row
                                 ? wanted->on_row(wanted->user, i, &file->row, error)
                                 : wanted->on_marked(wanted->user, i, &file->marked, error);
        if (!goes_on) {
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
        worker->checked.hides_output = queue->wanted->hides_output;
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
    for (size_t i = 0; i < queue->wanted->count; i++) {
        submission_clear(&queue->files[i].marked);
        free(queue->files[i].row.text.text);
    }
    return ok;
}

bool mark_batch(const batch *files, message *error) {
    const size_t worker_count = files->threads < files->count ? files->threads : files->count;
    batch_queue queue = {.wanted = files, .files = calloc(files->count, sizeof(batch_file))};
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
