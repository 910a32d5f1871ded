/* Marking in the page's worker, and how a submission travels from there to the page. Both run this
 * same program, so a pointer to a static, such as a task, means the same in each. */
#include "worker.h"

#include "web_app.h"

/* worker/main.ts calls these. The first two return the submission's size in bytes, or 0 when memory
 * runs out. worker_bytes gives those bytes, which last until the next call. */
EXPORTED size_t worker_mark(const char *task_name, const char *source);
EXPORTED size_t worker_explain(int index);   /* -1 for the mark that the marking selected */
EXPORTED bool worker_print_small_case(void); /* only if every mark has passed */
EXPORTED const char *worker_bytes(void);

static struct {
    compiler tools;
    plugin code;
    submission latest;
    text_buffer packed;
} own;

/* ---- The bytes: the struct itself, its boxes, and its cells ---- */

static size_t pack(const submission *sent) {
    const diagnosis *why = &sent->why;
    own.packed.size = 0;
    const bool is_packed = append_bytes(&own.packed, (const char *)sent, sizeof *sent) &&
                           append_bytes(&own.packed, (const char *)why->boxes.boxes,
                                        why->boxes.count * sizeof(bp_box)) &&
                           append_bytes(&own.packed, (const char *)why->cells.cells,
                                        why->cells.count * sizeof(cell_node));
    return is_packed ? own.packed.size : 0;
}

static void *copy_of(const char *bytes, size_t size) {
    void *copy = malloc(size + 1);
    return copy ? memcpy(copy, bytes, size) : NULL;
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
    submission_clear(&own.latest);
    compiler_close(&own.tools);
    own.latest.source = strdup(source);
    own.latest.marks = (marks){.plugin = &own.code, .task = task_named(task_name)};
    if (!own.latest.source || !compiler_open(&own.tools, "mine.js", &own.latest.error)) {
        return 0;
    }
    mark_submission(&own.latest, &own.tools);
    return pack(&own.latest);
}

size_t worker_explain(int index) {
    if (index >= 0) {
        own.latest.selected = (size_t)index;
    }
    diagnosis_free(&own.latest.why);
    explain_submission(&own.latest);
    return pack(&own.latest);
}

bool worker_print_small_case(void) {
    const marks *all = &own.latest.marks;
    const bool has_passed = own.latest.is_marked && all->passed == all->count;
    if (has_passed) {
        print_small_case(all);
    }
    return has_passed;
}

const char *worker_bytes(void) {
    return own.packed.text;
}
