/* What the files of the bands method share. bands.c tells the whole story. */
#ifndef BP_BANDS_H
#define BP_BANDS_H

#include "kernel.h"
#include "methods.h"

enum {
    BP_MOST_BANDS_PER_CUT = 2048,
    BP_MOST_SAMPLED_BANDS = BP_MOST_EDGES + 1,
    BP_LARGEST_BAND = 12000, /* boxes; a larger band is cut again if it can be, to sort in cache */
};

/* Parallel cuts across one axis, which make `count` bands. */
typedef struct bp_cut {
    int axis;
    uint32_t count;
    bool even;
    bp_ruler ruler;    /* if even: a band is a slot */
    size_t first_edge; /* if not: the last coordinate of each band but the last, in `edges` */
    size_t first_band;
} bp_cut;

typedef enum bp_band_stage {
    BP_BAND_FRESH,   /* entries, waiting to be sorted */
    BP_BAND_CROWDED, /* entries, which would sweep badly */
    BP_BAND_READY,   /* columns */
    BP_BAND_CUT      /* replaced by the bands of another cut */
} bp_band_stage;

typedef struct bp_band {
    size_t offset; /* in words, into the pool */
    uint32_t count;
    uint32_t depth; /* 0 in the frame's own cut */
    bp_band_stage stage;
    int along;       /* once ready */
    bool is_suspect; /* it swept badly in the order that the whole frame gave it */
    bool is_tangled; /* it is searched by its leaves, which have forks of their own */
    uint32_t root;   /* of those */
    uint32_t cut;    /* once cut */
    uint32_t first_leaf, leaf_count; /* once ready */
    bp_box bounds;                   /* of those */
} bp_band;

typedef struct bp_bands_state {
    const bp_kernel_table *kernel;
    bp_box bounds;
    bp_buffer cuts, edges, bands; /* cut 0 is of the whole frame */
    bp_buffer pool;               /* each band's entries, which its columns then overwrite */
    size_t cut_count, edge_count, band_count, pool_words;
    bp_buffer scratch;
    bp_buffer leaves, forks;
    bp_buffer layers; /* if has_layers: BP_LEAF_BOXES for each leaf's room, in the columns' order */
    bool has_layers;
    bool is_even; /* one cut was enough, and no band has twice the mean: there is no open ground */
    size_t leaf_room; /* given out to bands, which need not use it all */
    bp_hierarchy hierarchy;
} bp_bands_state;

static inline bp_band *bp_band_at(const bp_bands_state *self, size_t index) {
    return (bp_band *)self->bands.data + index;
}

static inline void *bp_band_storage(const bp_bands_state *self, const bp_band *band) {
    return (uint32_t *)self->pool.data + band->offset;
}

static inline bp_source bp_band_entries(const bp_bands_state *self, const bp_band *band) {
    return (bp_source){
        .first = bp_band_storage(self, band), .stride = sizeof(bp_entry), .count = band->count};
}

static inline bp_columns bp_band_columns(const bp_bands_state *self, const bp_band *band) {
    bp_columns columns = bp_columns_at(bp_band_storage(self, band), band->count, band->along);
    if (self->has_layers) {
        columns.layers = (uint32_t *)self->layers.data + (size_t)band->first_leaf * BP_LEAF_BOXES;
    }
    return columns;
}

static inline bp_source bp_frame_boxes(const bp_frame *frame) {
    return (bp_source){.first = frame->boxes, .stride = sizeof(bp_box), .count = frame->count};
}

/* bands_plan.c. A plan has one band if no cut would help. These are false when memory runs out. */
bool bp_plan_cut(bp_bands_state *self, const bp_frame *frame, bp_source boxes,
                 const bp_summary *summary, bp_cut *cut);
bool bp_plan_from_sample(bp_bands_state *self, const bp_frame *frame, bp_source boxes, bp_cut *cut);

/* Whether a glance along an axis of the boxes' extent shows no crowd in one spot. */
bool bp_looks_spread(bp_source boxes, const bp_box *extent, int axis);

/* bands_direct.c: makes the frame's cut and sorts its bands at once. BP_ERROR_UNSUPPORTED, with
 * nothing done, if the frame does not suit that. */
bp_status bp_sort_directly(bp_bands_state *self, const bp_frame *frame, bp_cut cut);

/* bands_cut.c: copies the boxes of band `parent`, or of the frame if that is BP_NONE, into the
 * cut's bands. BP_OVER_BUDGET, with nothing done, if the copies would take too much memory. */
bp_status bp_make_cut(bp_bands_state *self, const bp_frame *frame, size_t parent, bp_cut cut);

/* The band of a cut that holds a coordinate. */
uint32_t bp_band_holding(const bp_bands_state *self, const bp_cut *cut, float coordinate);

/* bands_sort.c: makes every fresh band ready or, unless it is tangled, crowded. False when memory
 * runs out. */
bool bp_sort_bands(bp_bands_state *self, const bp_frame *frame);

/* Whether a sample shows that a sweep would make many checks that no pairs pay for. */
bool bp_sweeps_badly(const bp_columns *columns);

/* bands_leaves.c: gives a band its first_leaf, and room after it. */
void bp_allot_leaves(bp_bands_state *self, bp_band *band);

/* Makes the room that has been allotted, keeping the first `kept` leaves. False when memory runs
 * out. */
bool bp_reserve_leaves(bp_bands_state *self, const bp_frame *frame, size_t kept);

/* Divides a band that has just become ready into leaves. */
void bp_make_leaves(const bp_bands_state *self, const bp_frame *frame, bp_band *band);

/* Builds the hierarchy over every band's leaves. False when memory runs out. */
bool bp_join_leaves(bp_bands_state *self, const bp_frame *frame);

/* bands_join.c: the method's `search` of a tangled band, and its `join`. */
bool bp_search_tangle(const bp_bands_state *self, const bp_band *band, bp_worker *worker);
bool bp_join_bands(const void *asking, uint32_t share, uint32_t shares, const void *asked,
                   const bp_join *join);

#endif
