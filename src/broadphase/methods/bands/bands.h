/* The types and functions that the files of the bands method share. Start at bands.c. */
#ifndef BP_BANDS_H
#define BP_BANDS_H

#include "kernel.h"
#include "methods.h"

enum {
    BP_MAX_BANDS_PER_CUT = 2048,
    BP_MAX_SAMPLED_BANDS = BP_MAX_EDGES + 1, /* in an uneven cut, which is planned from a sample */
    BP_MAX_BAND_BOXES = 12000, /* a larger band is cut again if possible, to sort in cache */
};

/* Parallel cuts across one axis, which make `count` bands. */
typedef struct bp_cut {
    int axis;
    uint32_t count;
    bool even;          /* the bands are all the same width */
    bp_binning binning; /* if even: each band is one bin */
    size_t first_edge;  /* if not: where its count - 1 edges begin in `edges` */
    size_t first_band;  /* where its bands begin in `bands` */
} bp_cut;

typedef enum bp_band_status {
    BP_BAND_UNSORTED, /* holds entries */
    BP_BAND_CROWDED,  /* holds entries; sweeping them would waste many checks */
    BP_BAND_SORTED,   /* holds columns: its sorted boxes, with an array for each field */
    BP_BAND_CUT       /* replaced by the bands of another cut */
} bp_band_status;

typedef struct bp_band {
    size_t offset; /* where its data begins in the pool, in 32-bit words */
    uint32_t count;
    uint32_t depth; /* 0 in the first cut, 1 in a cut of one of those bands, and so on */
    bp_band_status status;
    int along;         /* once sorted: the axis of the sweep */
    bool needs_resort; /* it swept badly in the order that bands_direct.c gave it */
    bool uses_tree;    /* it is a tree band: searched through its own subtree, not swept */
    uint32_t root;     /* if uses_tree: the root node of its subtree */
    uint32_t cut;      /* once cut: the index of that cut */
    uint32_t first_leaf, leaf_count; /* once sorted: its range in `leaves` */
    bp_box bounds;                   /* of its leaves */
} bp_band;

/* The result of trying to make a cut. A cut that is declined changes no band. */
typedef enum bp_cut_result { BP_CUT_MADE, BP_CUT_DECLINED, BP_CUT_OUT_OF_MEMORY } bp_cut_result;

/* How many boxes each band should have room for in the next frame, judging by this frame. */
typedef struct bp_guess {
    bp_buffer counts; /* a size_t for each band */
    uint32_t bands;   /* 0 if there is no guess */
    /* The previous guess had room enough in every band. This is tested even if that guess was not
     * used to lay out the bands. */
    bool is_trusted;
} bp_guess;

typedef struct bp_bands_state {
    const bp_kernel_table *kernel;
    bp_box bounds;
    bp_buffer cuts, edges, bands; /* cut 0 is of the whole frame */
    bp_buffer pool;               /* each band's entries, which its columns then overwrite */
    size_t cut_count, edge_count, band_count, pool_words;
    bp_buffer scratch;
    bp_buffer leaves, nodes;
    bp_buffer layers; /* if has_layers: each box's layers, BP_LEAF_BOXES for each leaf */
    bool has_layers;
    bool is_even;         /* one even cut was enough, and no band has over twice the mean count */
    size_t leaf_capacity; /* the leaves reserved for all bands; some may go unused */
    bp_tree tree;
    bp_guess guess;
} bp_bands_state;

static inline const bp_cut *bp_cut_at(const bp_bands_state *self, size_t index) {
    return (const bp_cut *)self->cuts.data + index;
}

static inline const float *bp_cut_edges(const bp_bands_state *self, const bp_cut *cut) {
    return (const float *)self->edges.data + cut->first_edge;
}

static inline bp_band *bp_band_at(const bp_bands_state *self, size_t index) {
    return (bp_band *)self->bands.data + index;
}

static inline void *bp_band_storage(const bp_bands_state *self, const bp_band *band) {
    return (uint32_t *)self->pool.data + band->offset;
}

static inline bp_span bp_band_entries(const bp_bands_state *self, const bp_band *band) {
    return (bp_span){
        .first = bp_band_storage(self, band), .stride = sizeof(bp_entry), .count = band->count};
}

static inline bp_columns bp_band_columns(const bp_bands_state *self, const bp_band *band) {
    BP_ASSERT(band->status == BP_BAND_SORTED);
    bp_columns columns = bp_columns_at(bp_band_storage(self, band), band->count, band->along);
    if (self->has_layers) {
        columns.layers = (uint32_t *)self->layers.data + (size_t)band->first_leaf * BP_LEAF_BOXES;
    }
    return columns;
}

/* bands_plan.c: these two functions choose how to cut the boxes into bands, and store that in
 * `cut`. It has only one band if cutting would not help. False when memory runs out. */
bool bp_plan_cut(bp_bands_state *self, const bp_frame *frame, bp_span boxes,
                 const bp_summary *summary, bp_cut *cut);
bool bp_plan_from_sample(bp_bands_state *self, const bp_frame *frame, bp_span boxes, bp_cut *cut);

/* Whether a small sample is spread along an axis of the extent, and not clustered in one spot. */
bool bp_looks_spread(bp_span boxes, const bp_box *extent, int axis);

/* bands_direct.c: the fast path, which cuts the whole frame and sorts its bands in one counting
 * sort. It declines if the frame is unsuitable, such as too large or too clustered. */
bp_cut_result bp_sort_directly(bp_bands_state *self, const bp_frame *frame, bp_cut cut);

/* bands_cut.c: copies the boxes of band `parent`, or of the frame if that is BP_NONE, into the
 * cut's bands. It declines if the copies would take too much memory. */
bp_cut_result bp_make_cut(bp_bands_state *self, const bp_frame *frame, size_t parent, bp_cut cut);

/* The band of a cut that holds a coordinate. */
uint32_t bp_band_holding(const bp_bands_state *self, const bp_cut *cut, float coordinate);

/* bands_sort.c: sorts every unsorted band, or marks it crowded if it would sweep badly and is not
 * already a tree band. False when memory runs out. */
bool bp_sort_bands(bp_bands_state *self, const bp_frame *frame);

/* Whether a sample shows that a sweep would make many checks for few pairs. */
bool bp_sweeps_badly(const bp_columns *columns);

/* bands_tree.c: sets a band's first_leaf, and adds the leaves it may need to leaf_capacity. */
void bp_assign_leaves(bp_bands_state *self, bp_band *band);

/* Allocates leaf_capacity leaves, keeping the first `kept`. False when memory runs out. */
bool bp_reserve_leaves(bp_bands_state *self, const bp_frame *frame, size_t kept);

/* Divides a newly sorted band into leaves. */
void bp_make_leaves(const bp_bands_state *self, const bp_frame *frame, bp_band *band);

/* Builds the tree over every band's leaves. False when memory runs out. */
bool bp_build_tree(bp_bands_state *self, const bp_frame *frame);

/* bands_join.c: the method's `search` for a tree band, and its `join`. */
bool bp_search_tree_band(const bp_bands_state *self, const bp_band *band, bp_worker *worker);
bool bp_join_bands(const void *outer, uint32_t share, uint32_t shares, const void *inner,
                   const bp_join *join);

#endif
