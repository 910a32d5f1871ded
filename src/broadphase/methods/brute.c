/* Brute force: check every box against every later box.
 *
 * Cost: exactly n(n-1)/2 checks, and nothing to build, so it wins while there are few boxes.
 * Defeated by: any layout with more than a few dozen boxes. */
#include "methods.h"

typedef struct brute {
    bp_buffer entries;
    size_t count;
    bp_box bounds;
} brute;

static size_t build(void *state, const bp_frame *frame) {
    brute *self = state;
    self->count = frame->count;
    self->bounds = frame->bounds;
    if (!bp_copy_entries(frame, &self->entries)) {
        return 0;
    }
    return self->count;
}

static bool search(const void *state, size_t box, bp_worker *worker) {
    const brute *self = state;
    const bp_entry *entries = self->entries.data;
    return bp_check_run(worker, &entries[box], &entries[box + 1], self->count - box - 1);
}

static bool region(const void *state, bp_query *query) {
    const brute *self = state;
    const uint32_t no_copy_flags = 0;
    return bp_query_entries(query, no_copy_flags, self->entries.data, self->count);
}

static bool walk_boxes(const void *state, const bp_box *extent, bp_walk *walk) {
    (void)extent;
    const brute *self = state;
    return bp_walk_entries(walk, self->entries.data, self->count);
}

static bool cells(const void *state, bp_query *query) {
    const brute *self = state;
    return bp_trace_cell(query, self->bounds, self->count, /*depth=*/0);
}

const bp_method_table bp_brute = {
    .name = "brute",
    .state_size = sizeof(brute),
    .build = build,
    .search = search,
    .region = region,
    .walk = walk_boxes,
    .cells = cells,
};
