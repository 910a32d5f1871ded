/* What the files of the bands method share. bands.c tells the whole story. */
#ifndef BP_BANDS_H
#define BP_BANDS_H

#include "bvh.h"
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
    BP_BAND_CROWDED, /* entries that would sweep badly on both axes, waiting to be cut */
    BP_BAND_FINAL,   /* entries that no cut helps, waiting to be sorted anyway */
    BP_BAND_READY,   /* columns */
    BP_BAND_CUT      /* replaced by the bands of another cut */
} bp_band_stage;

typedef struct bp_band {
    size_t offset; /* in words, into the pool */
    uint32_t count;
    bp_band_stage stage;
    int along;    /* once ready */
    float waste;  /* once ready: an estimate of the checks that its pairs do not pay for */
    uint32_t cut; /* once cut */
    uint32_t first_leaf, leaf_count; /* once ready */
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
    bool tangled; /* bands would not do, and `tree` finds this frame's pairs */
    bp_bvh_state tree;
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

/* bands_plan.c: chooses a cut, which has one band if none would help. `summary` is NULL when an
 * even cut has already failed these boxes. False when memory runs out. */
bool bp_plan_cut(bp_bands_state *self, const bp_frame *frame, bp_source boxes,
                 const bp_summary *summary, bp_cut *cut);

/* bands_cut.c: copies the boxes of band `parent`, or of the frame if that is BP_NONE, into the
 * cut's bands. BP_OVER_BUDGET, with nothing done, if the copies would take too much memory. */
bp_status bp_make_cut(bp_bands_state *self, const bp_frame *frame, size_t parent, bp_cut cut);

/* The band of a cut that holds a coordinate. */
uint32_t bp_band_holding(const bp_bands_state *self, const bp_cut *cut, float coordinate);

/* bands_sort.c: makes every fresh or final band ready, except that a fresh one may turn out to be
 * crowded. False when memory runs out. */
bool bp_sort_bands(bp_bands_state *self, const bp_frame *frame);

/* bands_leaves.c: the most leaves that a band of this many boxes makes. */
size_t bp_most_leaves(size_t boxes);

/* Divides a band that has just become ready into leaves, from its first_leaf on. */
void bp_make_leaves(const bp_bands_state *self, const bp_frame *frame, bp_band *band);

/* Builds the hierarchy over every band's leaves. False when memory runs out. */
bool bp_join_leaves(bp_bands_state *self, const bp_frame *frame);

#endif
