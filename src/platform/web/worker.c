/* Marks code in the page's web worker, and packs the submission into bytes that the page unpacks.
 * The worker and the page run the same program, so a pointer to static data, such as a task, is
 * valid in both. */
#include "worker.h"

#include "web_app.h"

/* worker/main.ts calls these. The first two return the submission's size in bytes, or 0 when memory
 * runs out. worker_bytes gives those bytes, which last until the next call. */
EXPORTED size_t worker_mark(const char *task_name, const char *source);
EXPORTED size_t worker_explain(int index); /* a mark's index; -1 keeps the current selection */
EXPORTED const char *worker_bytes(void);

/* If every case has passed, runs the code on a small case for what it prints, and returns true. */
EXPORTED bool worker_print_small_case(void);

static struct {
    compiler tools;
    plugin code;
    submission latest;
    text_buffer packed;
} worker;

/* ---- A packed submission: the struct, and then its diagnosis's boxes and cells ---- */

static bool append_packed(const void *bytes, size_t size) {
    return append_bytes(&worker.packed, bytes, size);
}

/* Returns the size in bytes, or 0 when memory runs out. */
static size_t pack(const submission *sent) {
    const diagnosis *why = &sent->why;
    worker.packed.size = 0;
    if (!append_packed(sent, sizeof *sent)) {
        return 0;
    }
    if (!append_packed(why->boxes.boxes, why->boxes.count * sizeof(bp_box))) {
        return 0;
    }
    if (!append_packed(why->cells.cells, why->cells.count * sizeof(cell_node))) {
        return 0;
    }
    return worker.packed.size;
}

static void *copy_of(const char *bytes, size_t size) {
    void *copy = malloc(size + 1); /* malloc(0) may return NULL, which would look like a failure */
    if (copy) {
        memcpy(copy, bytes, size);
    }
    return copy;
}

submission *unpack_submission(const char *bytes, const char *source) {
    submission *self = copy_of(bytes, sizeof *self);
    if (!self) {
        return NULL;
    }
    diagnosis *why = &self->why;
    const char *boxes = bytes + sizeof *self;
    const size_t box_bytes = why->boxes.count * sizeof(bp_box);
    why->boxes = (world){
        .bounds = why->boxes.bounds, .count = why->boxes.count, .boxes = copy_of(boxes, box_bytes)};
    why->cells =
        (cell_tree){.count = why->cells.count,
                    .cells = copy_of(boxes + box_bytes, why->cells.count * sizeof(cell_node))};
    self->source = strdup(source);
    self->compiler_output = NULL;
    self->marks.plugin = NULL;
    if (!why->boxes.boxes || !why->cells.cells || !self->source) {
        submission_free(self);
        return NULL;
    }
    return self;
}

/* ---- Marking ---- */

size_t worker_mark(const char *task_name, const char *source) {
    submission_clear(&worker.latest);
    compiler_close(&worker.tools);
    worker.latest.source = strdup(source);
    worker.latest.marks = (marks){.plugin = &worker.code, .task = task_named(task_name)};
    if (!worker.latest.source) {
        return 0;
    }
    if (!compiler_open(&worker.tools, "mine.js", &worker.latest.error)) {
        return 0;
    }
    mark_submission(&worker.latest, &worker.tools);
    return pack(&worker.latest);
}

size_t worker_explain(int index) {
    if (index >= 0) {
        worker.latest.selected = (size_t)index;
    }
    diagnosis_free(&worker.latest.why);
    explain_submission(&worker.latest);
    return pack(&worker.latest);
}

bool worker_print_small_case(void) {
    const marks *all = &worker.latest.marks;
    const bool has_passed = worker.latest.is_marked && all->passed == all->count;
    if (has_passed) {
        print_small_case(all);
    }
    return has_passed;
}

const char *worker_bytes(void) {
    return worker.packed.text;
}
