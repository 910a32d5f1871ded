/* The vectorised loops. kernel_body.h holds them once; each kernel_*.c supplies the vector
 * operations of one instruction set and includes it. */
#ifndef BP_KERNEL_H
#define BP_KERNEL_H

#include "method_table.h"

/* A band's boxes as one array per coordinate, roughly in order of `min`. "Along" is the axis of
 * the sweep. Each array is padded with boxes that touch nothing, so that any vector may be loaded
 * whole. `floor` and `reach` are exact whatever the order, so a poor order can only cost time. */
typedef struct bp_columns {
    size_t count;
    int along;
    float *min, *max, *min_across, *max_across;
    uint32_t *id;
    float *floor; /* the least `min` from each entry on: once past a box's max, its sweep is over */
    float *reach; /* the greatest `max` up to each block of BP_LANES: where a query starts */
    uint32_t *layers; /* NULL if the boxes have no filters, or until the band is ready */
} bp_columns;

static inline size_t bp_blocks_for(size_t count) {
    return (count + BP_LANES - 1) / BP_LANES;
}

static inline size_t bp_padded(size_t count) {
    return (count + BP_WIDEST - 1) / BP_WIDEST * BP_WIDEST;
}

/* A block may begin up to BP_LANES past the last box. */
static inline size_t bp_column_length(size_t count) {
    return bp_padded(count + BP_LANES) + BP_WIDEST;
}

/* The 4-byte words that a band's columns take: more than the same boxes take as entries. */
static inline size_t bp_words_for_columns(size_t count) {
    return count ? 6 * bp_column_length(count) + bp_padded(bp_blocks_for(count)) : 0;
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
                        .floor = words + 5 * length,
                        .reach = words + 6 * length};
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

/* A run of one band's boxes: a leaf of the hierarchy that walks go down. */
enum { BP_LEAF_BOXES = 64 };
typedef struct bp_leaf {
    bp_box bounds;
    size_t offset;         /* of its first `min`, in words into the bands' pool */
    uint32_t length;       /* of each of its band's columns, and so the step from one to the next */
    uint32_t layers;       /* the union of its boxes' */
    uint32_t first_layers; /* where its boxes' own are in the hierarchy's */
    uint8_t count, along;
} bp_leaf;

/* Up to BP_LANES children, as columns. A lane with no child has no layers. */
typedef struct bp_fork {
    float edges[4][BP_LANES]; /* min x, min y, max x, max y */
    uint32_t layers[BP_LANES];
    uint32_t children[BP_LANES]; /* a fork's number, or BP_IS_LEAF and a leaf's */
} bp_fork;
#define BP_IS_LEAF 0x80000000U
/* Of forks. All but the last of a level have three children or more; in a tangle, eight. */
enum { BP_MOST_LEVELS = 26 };

static inline bp_box bp_lane_bounds(const bp_fork *fork, size_t lane) {
    return (bp_box){fork->edges[0][lane], fork->edges[1][lane], fork->edges[2][lane],
                    fork->edges[3][lane]};
}

/* For reading only. */
static inline bp_columns bp_fork_columns(const bp_fork *fork) {
    return (bp_columns){.along = BP_X,
                        .min = (float *)fork->edges[0],
                        .min_across = (float *)fork->edges[1],
                        .max = (float *)fork->edges[2],
                        .max_across = (float *)fork->edges[3]};
}

typedef struct bp_hierarchy {
    const float *pool;
    const uint32_t *layers; /* NULL if the boxes have no filters */
    const bp_leaf *leaves;
    const bp_fork *forks;
    uint32_t root;
} bp_hierarchy;

/* For reading only, and along x whichever way it was sorted, except for `floor`. */
static inline bp_columns bp_leaf_columns(const bp_hierarchy *hierarchy, const bp_leaf *leaf) {
    const size_t length = leaf->length;
    float *along = (float *)hierarchy->pool + leaf->offset;
    float *x = along + (leaf->along == BP_X ? 0 : 2 * length);
    float *y = along + (leaf->along == BP_Y ? 0 : 2 * length);
    return (bp_columns){
        .count = leaf->count,
        .along = BP_X,
        .min = x,
        .max = x + length,
        .min_across = y,
        .max_across = y + length,
        .id = (uint32_t *)(void *)along + 4 * length,
        .floor = along + 5 * length,
        .layers = hierarchy->layers ? (uint32_t *)hierarchy->layers + leaf->first_layers : NULL};
}

/* A leaf's columns, and a bit for each of its boxes that is meant. */
typedef struct bp_some_boxes {
    const bp_columns *columns;
    uint64_t bits;
} bp_some_boxes;

static inline uint64_t bp_all_bits(const bp_columns *leaf) {
    return UINT64_MAX >> (BP_LEAF_BOXES - leaf->count);
}

/* Rising edges that divide an axis into bands, laid out for a search in two vector steps, and for
 * many searches at once. */
enum { BP_EDGE_GROUP = 16, BP_MOST_EDGES = BP_EDGE_GROUP * BP_EDGE_GROUP - 1 };
typedef struct bp_edge_table {
    float group_ends[BP_EDGE_GROUP];
    float edges[BP_MOST_EDGES + 1]; /* padded with infinity */
    float tree[BP_MOST_EDGES + 1];  /* the same as a binary tree, level by level from 1 on */
    uint32_t tree_size;             /* a power of two */
} bp_edge_table;

/* Even bands, and keys that rise along each and from one to the next. */
typedef struct bp_lattice {
    int along;
    bp_ruler bands, keys;
    uint32_t keys_per_band; /* times any band's number, it is exactly a float */
    bool is_slabs; /* the bands follow each other along, and `keys` runs on through them all */
} bp_lattice;

/* The box at a place in an order. Any flags on the place fall off the top of the product. */
static inline const bp_box *bp_ordered_box(bp_source boxes, uint32_t place) {
    return (const void *)((const char *)boxes.first + (uint32_t)(place * (uint32_t)boxes.stride));
}
_Static_assert(BP_MAX_BOXES <= UINT32_MAX / sizeof(bp_entry), "an entry's offset fits 32 bits");

typedef struct bp_query_kernel {
    bool (*trace_sweep)(const bp_columns *columns, bp_worker *worker);
    bool (*probe)(const bp_columns *columns, uint32_t flags, bp_probe *probe);
    /* Whether a probe's region and mask meet any leaf under a fork. */
    bool (*reaches_leaf)(const bp_hierarchy *hierarchy, uint32_t from, const bp_probe *probe);
    bool (*walk)(const bp_hierarchy *hierarchy, bp_walk *walk);
    /* A bit for each of a fork's children that touches a box. */
    unsigned (*meet_fork)(const bp_fork *fork, const bp_box *box);
    bool (*probe_leaf)(const bp_columns *leaf, uint32_t flags, bp_probe *probe);
} bp_query_kernel;

/* Each array of numbers has room for BP_WIDEST more. */
struct bp_kernel_table {
    bp_summary (*measure)(bp_source boxes);
    /* The ruler's slot for each box's min and, unless `max_slots` is NULL, for its max. */
    void (*find_slots)(bp_source boxes, int axis, bp_ruler ruler, uint32_t *min_slots,
                       uint32_t *max_slots);
    /* The key of each box's min corner, and count / 64 + 1 words with a bit for each box that goes
     * on into the next band. */
    void (*find_keys)(const bp_box *boxes, size_t count, const bp_lattice *lattice, uint32_t *keys,
                      uint64_t *straddlers);
    /* The number of edges below each box's min, and below its max. */
    void (*find_bands)(bp_source boxes, int axis, const bp_edge_table *table, uint32_t *first,
                       uint32_t *last);
    /* bp_counts_to_starts, which also returns by how much the counts exceed `full`, in all. */
    uint32_t (*counts_to_starts)(uint32_t *counts, size_t buckets, uint32_t full);
    /* Fills the columns with the boxes at these places, after which come BP_WIDEST valid places
     * more. An entry keeps its id, and a plain box's id is its place. */
    void (*fill_columns)(const bp_columns *columns, bp_source boxes, const uint32_t *order);
    /* The bounds of a run of the columns, leaving out the boxes that have any of `flags`. */
    bp_box (*bound)(const bp_columns *columns, size_t first, size_t count, uint32_t flags);
    bool (*sweep)(const bp_columns *columns, bp_worker *worker);
    /* Those of `among` that touch a box. */
    uint64_t (*find_near)(const bp_columns *leaf, uint64_t among, const bp_box *box);
    /* Reports the pairs of an asking box with an asked one; or if `asked` is NULL, with a later
     * one. */
    bool (*pair_leaves)(const bp_some_boxes *asking, const bp_some_boxes *asked,
                        const bp_join *join);
    /* Reports the pairs between two bands, leaving out copies. `bounds` holds the asked one's. */
    bool (*merge)(const bp_columns *asking, const bp_columns *asked, const bp_box *bounds,
                  const bp_join *join);
    const bp_query_kernel *queries;
};

extern const bp_kernel_table bp_scalar_kernel, bp_sse2_kernel, bp_avx2_kernel, bp_avx512_kernel,
    bp_neon_kernel;
extern const bp_query_kernel bp_scalar_queries, bp_sse2_queries, bp_avx2_queries, bp_neon_queries;

/* NULL if this processor cannot run it. */
const bp_kernel_table *bp_find_kernel(bp_kernel kernel);

#endif
