/* Sort and sweep: order the boxes by where they begin on one axis. Each is checked against those
 * that follow it, as far as the first that begins after it ends.
 *
 * Cost: a sort, and a check for each pair that overlaps on that axis: n^1.5 in an even scene.
 * Defeated by: boxes lined up across the axis, which all overlap on it. */
#include "methods.h"
#include "numbers.h"
#include "sort.h"

enum {
    SHORT_RANGE = 16,  /* a walk checks this many entries without halving the range again */
    DRAWN_SLICES = 64, /* the cells that bp_list_cells gives */
};

typedef struct sweep {
    int axis;
    size_t count;
    bp_box bounds;
    bp_buffer keys;
    bp_buffer entries; /* in order of their min on the axis */
    /* A float for each entry: the largest max up to that entry. It shows where a query starts. */
    bp_buffer prefix_max;
} sweep;

static int choose_axis(const bp_frame *frame) {
    if (frame->options->axis == BP_AXIS_BEST) {
        return bp_better_axis(&frame->summary, bp_sample_overlaps(bp_frame_boxes(frame)));
    }
    return frame->options->axis == BP_AXIS_Y ? BP_Y : BP_X;
}

static size_t build(void *state, const bp_frame *frame) {
    sweep *self = state;
    size_t count = frame->count;
    /* The second half of `keys` is spare room for the sort. */
    uint64_t *keys = bp_reserve(frame->memory, &self->keys, 2 * count, sizeof *keys);
    bp_entry *entries = bp_reserve(frame->memory, &self->entries, count, sizeof *entries);
    float *prefix_max = bp_reserve(frame->memory, &self->prefix_max, count, sizeof *prefix_max);
    if (!keys || !entries || !prefix_max) {
        return 0;
    }
    const int axis = choose_axis(frame);
    for (size_t i = 0; i < count; i++) {
        keys[i] = bp_float_key(bp_min_on(&frame->boxes[i], axis), i);
    }
    keys = bp_sort(keys, keys + count, count, BP_FLOAT_KEY_LOW_BIT);
    float farthest = -INFINITY;
    for (size_t i = 0; i < count; i++) {
        uint32_t index = (uint32_t)keys[i];
        entries[i] = bp_frame_entry(frame, index);
        BP_ASSERT(i == 0 ||
                  bp_min_on(&entries[i - 1].box, axis) <= bp_min_on(&entries[i].box, axis));
        farthest = BP_MAX(farthest, bp_max_on(&entries[i].box, axis));
        prefix_max[i] = farthest;
    }
    self->axis = axis;
    self->count = count;
    self->bounds = frame->bounds;
    return count;
}

/* The number of entries from `first` on that begin no later than `box` ends. */
static size_t run_length(const sweep *self, size_t first, const bp_box *box) {
    const bp_entry *entries = self->entries.data;
    float max = bp_max_on(box, self->axis);
    size_t end = first;
    while (end < self->count && bp_min_on(&entries[end].box, self->axis) <= max) {
        end++;
    }
    return end - first;
}

static bool search(const void *state, size_t position, bp_worker *worker) {
    const sweep *self = state;
    const bp_entry *entry = (const bp_entry *)self->entries.data + position;
    return bp_check_run(worker, entry, entry + 1, run_length(self, position + 1, &entry->box));
}

/* A range of the entries, and the slice of `area` that holds them. */
static bp_branch range_branch(const sweep *self, bp_box area, size_t first, size_t end) {
    BP_ASSERT(first < end && end <= self->count);
    const bp_entry *entries = self->entries.data;
    const float *prefix_max = self->prefix_max.data;
    float min = bp_min_on(&entries[first].box, self->axis);
    return (bp_branch){.bounds = bp_slice(area, self->axis, min, prefix_max[end - 1]),
                       .first = (uint32_t)first,
                       .end = (uint32_t)end};
}

static bool region(const void *state, bp_query *query) {
    const sweep *self = state;
    const bool or_equal = false;
    size_t first = bp_count_below(self->prefix_max.data, self->count,
                                  bp_min_on(&query->region, self->axis), or_equal);
    size_t count = run_length(self, first, &query->region);
    if (query->trace && count > 0) {
        const bp_branch range = range_branch(self, self->bounds, first, first + count);
        if (!bp_trace_cell(query, range.bounds, count, /*depth=*/0)) {
            return false;
        }
    }
    return bp_query_entries(query, /*flags=*/0, (const bp_entry *)self->entries.data + first,
                            count);
}

/* One step of a walk. If the range of entries is short, this checks them. Otherwise it splits the
 * range in half, and gives the halves as children. */
static bool open_range(const void *state, const bp_branch *at, bp_walk *walk,
                       bp_children *children) {
    const sweep *self = state;
    size_t count = at->end - at->first;
    if (count <= SHORT_RANGE) {
        if (!bp_enter_cell(&walk->query, &at->bounds, count, /*depth=*/0)) {
            return false;
        }
        return bp_walk_entries(walk, (const bp_entry *)self->entries.data + at->first, count);
    }
    size_t middle = at->first + count / 2;
    bp_add_child(children, range_branch(self, at->bounds, at->first, middle));
    bp_add_child(children, range_branch(self, at->bounds, middle, at->end));
    return true;
}

static bool walk_boxes(const void *state, const bp_box *extent, bp_walk *walk) {
    const sweep *self = state;
    bp_branch root = range_branch(self, *extent, 0, self->count);
    return bp_walk_from(&root, open_range, self, walk);
}

/* A sweep has no cells. These slices show how many boxes the sweep line crosses as it goes. */
static bool cells(const void *state, bp_query *query) {
    const sweep *self = state;
    const bp_entry *entries = self->entries.data;
    bp_binning binning = bp_make_binning(&self->bounds, self->axis, DRAWN_SLICES);
    uint32_t begun[DRAWN_SLICES] = {0};
    uint32_t ended[DRAWN_SLICES] = {0};
    for (size_t i = 0; i < self->count; i++) {
        begun[bp_bin_of(&binning, bp_min_on(&entries[i].box, self->axis))]++;
        ended[bp_bin_of(&binning, bp_max_on(&entries[i].box, self->axis))]++;
    }
    uint32_t load = 0;
    for (size_t i = 0; i < DRAWN_SLICES; i++) {
        load += begun[i];
        bp_box box = bp_slice(self->bounds, self->axis, bp_bin_edge(&binning, i),
                              bp_bin_edge(&binning, i + 1));
        if (!bp_trace_cell(query, box, load, /*depth=*/0)) {
            return false;
        }
        load -= ended[i];
    }
    return true;
}

const bp_method_table bp_sweep = {
    .name = "sweep",
    .state_size = sizeof(sweep),
    .build = build,
    .search = search,
    .region = region,
    .walk = walk_boxes,
    .cells = cells,
};
