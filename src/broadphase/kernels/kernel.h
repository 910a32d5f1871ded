/* A kernel is the vectorised inner loops for one instruction set. kernel_body.h holds the loops
 * once; each kernel_*.c defines its vector operations and includes it. */
#ifndef BP_KERNEL_H
#define BP_KERNEL_H

#include "method_table.h"

/* A band's boxes as one array per coordinate, roughly sorted by `min`. "Along" is the axis of the
 * sweep. Each array is padded with boxes that touch nothing, so that any vector may be loaded
 * whole. suffix_min and prefix_max are exact in any order, so a poor sort can only cost time. */
typedef struct bp_columns {
    size_t count;
    int along;
    float *min, *max, *min_across, *max_across;
    uint32_t *id;
    float *suffix_min; /* the lowest `min` from each box on: a sweep ends when it passes `max` */
    float *prefix_max; /* the highest `max` up to each block of BP_LANES: where a query starts */
    uint32_t *layers;  /* NULL if the boxes have no filters, or until the band is sorted */
} bp_columns;

static inline size_t bp_blocks_for(size_t count) {
    return (count + BP_LANES - 1) / BP_LANES;
}

/* Rounds up to a whole number of the widest vectors. */
static inline size_t bp_padded(size_t count) {
    return (count + BP_MAX_WIDTH - 1) / BP_MAX_WIDTH * BP_MAX_WIDTH;
}

/* A block may begin up to BP_LANES past the last box. */
static inline size_t bp_column_length(size_t count) {
    return bp_padded(count + BP_LANES) + BP_MAX_WIDTH;
}

/* The 4-byte words that a band's columns take: more than the same boxes take as entries. */
static inline size_t bp_words_for_columns(size_t count) {
    if (count == 0) {
        return 0;
    }
    /* Six columns have an item for each box, and prefix_max has one for each block. */
    return 6 * bp_column_length(count) + bp_padded(bp_blocks_for(count));
}

static inline bp_columns bp_columns_at(void *storage, size_t count, int along) {
    float *words = storage;
    size_t length = bp_column_length(count);
    return (bp_columns){.count = count,
                        .along = along,
                        .min = words,
                        .max = words + length,
                        .min_across = words + 2 * length,
                        .max_across = words + 3 * length,
                        .id = (uint32_t *)storage + 4 * length,
                        .suffix_min = words + 5 * length,
                        .prefix_max = words + 6 * length};
}

static inline bp_entry bp_entry_at(const bp_columns *columns, size_t i) {
    float min = columns->min[i];
    float max = columns->max[i];
    float min_across = columns->min_across[i];
    float max_across = columns->max_across[i];
    bp_box box = columns->along == BP_X ? (bp_box){min, min_across, max, max_across}
                                        : (bp_box){min_across, min, max_across, max};
    return (bp_entry){box, bp_index_of(columns->id[i])};
}

/* A leaf of the tree: up to BP_LEAF_BOXES consecutive boxes of one band. */
enum { BP_LEAF_BOXES = 64 };
typedef struct bp_leaf {
    bp_box bounds;
    size_t offset;         /* of its first `min`, in words into the bands' pool */
    uint32_t length;       /* of each of its band's columns, which is the stride between them */
    uint32_t layers;       /* the union of its boxes' layers */
    uint32_t first_layers; /* the index of its first box in bp_tree.layers */
    uint8_t count, along;
} bp_leaf;

/* An inner node of the tree: up to BP_LANES children, as columns. An unused lane has no layers. */
typedef struct bp_node {
    float edges[4][BP_LANES]; /* min x, min y, max x, max y */
    uint32_t layers[BP_LANES];
    uint32_t children[BP_LANES]; /* a node's index, or BP_IS_LEAF | a leaf's index */
} bp_node;
#define BP_IS_LEAF 0x80000000U
/* The tree is no deeper than this, because every node but the last of its level has at least 3
 * children, or 8 in a tree band. */
enum { BP_MAX_LEVELS = 26 };

static inline bp_box bp_lane_bounds(const bp_node *node, size_t lane) {
    return (bp_box){node->edges[0][lane], node->edges[1][lane], node->edges[2][lane],
                    node->edges[3][lane]};
}

static inline void bp_set_lane(bp_node *node, size_t lane, bp_box bounds, uint32_t layers,
                               uint32_t child) {
    node->edges[0][lane] = bounds.min_x;
    node->edges[1][lane] = bounds.min_y;
    node->edges[2][lane] = bounds.max_x;
    node->edges[3][lane] = bounds.max_y;
    node->layers[lane] = layers;
    node->children[lane] = child;
}

static inline bp_box bp_node_bounds(const bp_node *node) {
    bp_box bounds = bp_lane_bounds(node, 0);
    for (size_t lane = 1; lane < BP_LANES; lane++) {
        bounds = bp_union(bounds, bp_lane_bounds(node, lane));
    }
    return bounds;
}

static inline uint32_t bp_node_layers(const bp_node *node) {
    uint32_t layers = 0;
    for (size_t lane = 0; lane < BP_LANES; lane++) {
        layers |= node->layers[lane];
    }
    return layers;
}

/* A node's child bounds as read-only columns. */
static inline bp_columns bp_node_columns(const bp_node *node) {
    return (bp_columns){.along = BP_X,
                        .min = (float *)node->edges[0],
                        .min_across = (float *)node->edges[1],
                        .max = (float *)node->edges[2],
                        .max_across = (float *)node->edges[3]};
}

/* Room for a leaf's boxes as columns, which a kernel may read past their end. */
typedef struct bp_leaf_copy {
    float edges[4 * BP_LEAF_BOXES + BP_MAX_WIDTH];
} bp_leaf_copy;

typedef struct bp_tree {
    const float *pool;
    const uint32_t *layers; /* NULL if the boxes have no filters */
    const bp_leaf *leaves;
    const bp_node *nodes;
    uint32_t root;
    /* A world's tree has these functions in place of the arrays. */
    const bp_node *(*node_at)(const void *world, uint32_t node);
    bp_columns (*copy_leaf)(const void *world, uint32_t leaf, bp_leaf_copy *copy);
    /* Its leaves may hold a larger box in place of the real one, which this returns. */
    const bp_box *(*exact_box)(const void *world, uint32_t leaf, size_t position);
    const void *world;
} bp_tree;

/* A leaf's boxes as read-only columns. `min` and `max` are always x, but suffix_min stays on the
 * axis that the band was sorted along. */
static inline bp_columns bp_leaf_columns(const bp_tree *tree, const bp_leaf *leaf) {
    const size_t length = leaf->length;
    float *along = (float *)tree->pool + leaf->offset;
    float *across = along + 2 * length;
    float *x = leaf->along == BP_X ? along : across;
    float *y = leaf->along == BP_Y ? along : across;
    uint32_t *layers = tree->layers ? (uint32_t *)tree->layers + leaf->first_layers : NULL;
    return (bp_columns){.count = leaf->count,
                        .along = BP_X,
                        .min = x,
                        .max = x + length,
                        .min_across = y,
                        .max_across = y + length,
                        .id = (uint32_t *)(void *)along + 4 * length,
                        .suffix_min = along + 5 * length,
                        .layers = layers};
}

/* A subset of a leaf's boxes, with a bit for each box that is in it. */
typedef struct bp_leaf_subset {
    const bp_columns *columns;
    uint64_t bits;
} bp_leaf_subset;

static inline uint64_t bp_all_bits(const bp_columns *leaf) {
    BP_ASSERT(leaf->count >= 1 && leaf->count <= BP_LEAF_BOXES);
    return UINT64_MAX >> (BP_LEAF_BOXES - leaf->count);
}

/* The sorted edges of an uneven cut, laid out both for a search in two vector steps and for many
 * binary searches at once. */
enum { BP_EDGE_CHUNK = 16, BP_MAX_EDGES = BP_EDGE_CHUNK * BP_EDGE_CHUNK - 1 };
typedef struct bp_edge_table {
    float chunk_ends[BP_EDGE_CHUNK];
    float edges[BP_MAX_EDGES + 1]; /* padded with infinity */
    float tree[BP_MAX_EDGES + 1];  /* the same as a binary tree, level by level from 1 on */
    uint32_t tree_size;            /* a power of two */
} bp_edge_table;

/* How bands_direct.c maps a box to its sort key: by band first, then by position along the band. */
typedef struct bp_key_layout {
    int along;
    bp_binning bands, keys;
    uint32_t keys_per_band; /* its product with any band's number is exact as a float */
    bool is_slabs;          /* the cut is on the sweep axis, so `keys` spans all the bands */
} bp_key_layout;

/* The box at an index from a sort order. The index may carry copy flags in its top two bits. The
 * stride is a multiple of 4, so the 32-bit product drops them. */
static inline const bp_box *bp_ordered_box(bp_span boxes, uint32_t place) {
    const uint32_t offset = place * (uint32_t)boxes.stride;
    return (const void *)((const char *)boxes.first + offset);
}
_Static_assert(BP_MAX_BOXES <= UINT32_MAX / sizeof(bp_entry), "an entry's offset fits 32 bits");

typedef struct bp_query_kernel {
    bool (*query_columns)(const bp_columns *columns, uint32_t flags, bp_query *query);
    /* Whether any leaf under node `from` touches the query's region and matches its mask. */
    bool (*touches_leaf)(const bp_tree *tree, uint32_t from, const bp_query *query);
    bool (*walk)(const bp_tree *tree, bp_walk *walk);
    /* A bit for each of a node's children that touches a box. */
    unsigned (*touched_children)(const bp_node *node, const bp_box *box);
    bool (*query_leaf)(const bp_columns *leaf, uint32_t flags, bp_query *query);
    /* Copies boxes to unsorted columns with no ids. It reads and writes whole blocks. */
    bp_columns (*to_columns)(const bp_box *boxes, size_t count, bp_leaf_copy *copy);
} bp_query_kernel;

/* Every array of numbers that is passed to a kernel needs BP_MAX_WIDTH items of padding. */
struct bp_kernel_table {
    bp_summary (*measure)(bp_span boxes);
    /* The bin of each box's min and, unless `max_bins` is NULL, of its max. */
    void (*find_bins)(bp_span boxes, int axis, bp_binning binning, uint32_t *min_bins,
                      uint32_t *max_bins);
    /* The key of each box's min corner, and count / 64 + 1 words with a bit for each box that goes
     * on into the next band. */
    void (*find_keys)(const bp_box *boxes, size_t count, const bp_key_layout *layout,
                      uint32_t *keys, uint64_t *straddlers);
    /* The number of edges below each box's min, and below its max. */
    void (*find_bands)(bp_span boxes, int axis, const bp_edge_table *table, uint32_t *first,
                       uint32_t *last);
    /* bp_counts_to_starts, which also returns the total by which the counts exceed `full`. */
    uint32_t (*counts_to_starts)(uint32_t *counts, size_t buckets, uint32_t full);
    /* Fills the columns with the boxes that `order` indexes; its padding must be valid indices. An
     * entry keeps its id, and a plain box's id is its index. */
    void (*fill_columns)(const bp_columns *columns, bp_span boxes, const uint32_t *order);
    /* The bounds of a run of the columns, leaving out the boxes that have any of `flags`. */
    bp_box (*bounds_of_run)(const bp_columns *columns, size_t first, size_t count, uint32_t flags);
    bool (*sweep)(const bp_columns *columns, bp_worker *worker);
    /* The bits of `among` whose boxes touch `box`. */
    uint64_t (*find_touching)(const bp_columns *leaf, uint64_t among, const bp_box *box);
    /* Reports the pairs between two leaves, or within `outer` if `inner` is NULL. */
    bool (*pair_leaves)(const bp_leaf_subset *outer, const bp_leaf_subset *inner,
                        const bp_join *join);
    /* Reports the pairs between two bands, leaving out copies. `bounds` holds the inner boxes. */
    bool (*merge)(const bp_columns *outer, const bp_columns *inner, const bp_box *bounds,
                  const bp_join *join);
    const bp_query_kernel *queries;
};

extern const bp_kernel_table bp_scalar_kernel, bp_sse2_kernel, bp_avx2_kernel, bp_avx512_kernel,
    bp_neon_kernel, bp_wasm_kernel;
extern const bp_query_kernel bp_scalar_queries, bp_sse2_queries, bp_avx2_queries, bp_neon_queries,
    bp_wasm_queries;

/* The kernel for a search: only the scalar one can trace `sweep` and `merge`. */
static inline const bp_kernel_table *bp_kernel_for(const bp_worker *worker,
                                                   const bp_kernel_table *usual) {
    return worker->job->search.on_check ? &bp_scalar_kernel : usual;
}

/* NULL if this processor cannot run it. */
const bp_kernel_table *bp_find_kernel(bp_kernel kernel);

#endif
