/* What a method is given, and what it must provide. */
#ifndef BP_METHOD_TABLE_H
#define BP_METHOD_TABLE_H

#include "box_summary.h"
#include "buffer.h"
#include "join.h"
#include "walk.h"
#include "worker.h"

typedef struct bp_kernel_table bp_kernel_table;

/* One update's input: at least one box, all valid. */
typedef struct bp_frame {
    const bp_box *boxes;
    const uint32_t *indices;  /* the caller's index of each box; NULL if that is its position */
    const bp_filter *filters; /* indexed by the caller's index of a box; may be NULL */
    size_t count;
    bp_summary summary;
    bp_box bounds; /* the caller's, or else the boxes' extent */
    const bp_options *options;
    const bp_kernel_table *kernel;
    bp_memory *memory;
} bp_frame;

/* The functions of one method. Each `state` is the method's own data, which starts as state_size
 * zero bytes. Any bp_buffers in it are freed with the detector. */
typedef struct bp_method_table {
    const char *name;
    size_t state_size;
    /* Builds the structure. Returns how many parts its search has (a grid's parts are its cells,
     * for example), or 0 when memory runs out. */
    size_t (*build)(void *state, const bp_frame *frame);
    /* Finds one part's pairs. Parts are independent, so threads can share them out. This function
     * and those below return false if they were told to stop. */
    bool (*search)(const void *state, size_t part, bp_worker *worker);
    /* Reports each box that collides with query->region. */
    bool (*region)(const void *state, bp_query *query);
    /* Visits boxes nearest first: see walk.h. `extent` holds every box. A method may give up by
     * returning false with the status still BP_OK, and is then called again with walk->must_scan
     * set. */
    bool (*walk)(const void *state, const bp_box *extent, bp_walk *walk);
    /* Optional: finds the pairs between two states of this method. The work is divided into
     * `shares` pieces, and one call does piece number `share`. */
    bool (*join)(const void *outer, uint32_t share, uint32_t shares, const void *inner,
                 const bp_join *join);
    bool (*cells)(const void *state, bp_query *query); /* calls bp_trace_cell for each */
} bp_method_table;

static inline bp_span bp_frame_boxes(const bp_frame *frame) {
    return (bp_span){.first = frame->boxes, .stride = sizeof(bp_box), .count = frame->count};
}

static inline bp_entry bp_frame_entry(const bp_frame *frame, size_t index) {
    const uint32_t id = frame->indices ? frame->indices[index] : (uint32_t)index;
    return (bp_entry){.box = frame->boxes[index], .id = id};
}

/* The frame's boxes as entries in `buffer`, or NULL when memory runs out. */
static inline bp_entry *bp_copy_entries(const bp_frame *frame, bp_buffer *buffer) {
    bp_entry *entries = bp_reserve(frame->memory, buffer, frame->count, sizeof *entries);
    if (!entries) {
        return NULL;
    }
    for (size_t i = 0; i < frame->count; i++) {
        entries[i] = bp_frame_entry(frame, i);
    }
    return entries;
}

#endif
