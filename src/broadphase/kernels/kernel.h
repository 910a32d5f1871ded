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

/* The 4-byte words that a band's columns take: more than the same boxes take as entries. */
static inline size_t bp_words_for_columns(size_t count) {
    size_t blocks = bp_blocks_for(count);
    return count ? (6 * (blocks + 1) + bp_blocks_for(blocks)) * BP_LANES : 0;
}

static inline bp_columns bp_columns_at(void *storage, size_t count, int along) {
    float *words = storage;
    size_t length = (bp_blocks_for(count) + 1) * BP_LANES;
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
enum {
    BP_MOST_LEVELS = 20
}; /* of forks, all but the last of a level with three children or more */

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

/* Rising edges that divide an axis into bands, laid out for a search in two vector steps. */
enum { BP_EDGE_GROUP = 16, BP_MOST_EDGES = BP_EDGE_GROUP * BP_EDGE_GROUP - 1 };
typedef struct bp_edge_table {
    float group_ends[BP_EDGE_GROUP];
    float edges[BP_MOST_EDGES + 1]; /* padded with infinity */
} bp_edge_table;

struct bp_kernel_table {
    bp_summary (*measure)(bp_source boxes);
    /* The ruler's slot for each box's min and, unless `max_slots` is NULL, for its max. */
    void (*find_slots)(bp_source boxes, int axis, bp_ruler ruler, uint32_t *min_slots,
                       uint32_t *max_slots);
    /* The number of edges below each box's min, and below its max. */
    void (*find_bands)(bp_source boxes, int axis, const bp_edge_table *table, uint32_t *first,
                       uint32_t *last);
    /* Fills the columns from entries, after which there is room for BP_LANES more. */
    void (*fill_columns)(const bp_columns *columns, bp_entry *entries);
    /* The bounds of a run of the columns. */
    bp_box (*bound)(const bp_columns *columns, size_t first, size_t count);
    bool (*sweep)(const bp_columns *columns, bp_worker *worker);
    bool (*probe)(const bp_columns *columns, uint32_t flags, bp_probe *probe);
    /* Whether a probe's region and mask meet any leaf under a fork. */
    bool (*reaches_leaf)(const bp_hierarchy *hierarchy, uint32_t from, const bp_probe *probe);
    bool (*walk)(const bp_hierarchy *hierarchy, bp_walk *walk);
    bool (*join)(const bp_hierarchy *asking, const bp_leaf *leaf, const bp_hierarchy *asked,
                 bp_join *join);
};

#if defined(__GNUC__) && defined(__x86_64__)
#define BP_HAS_X86
#elif defined(__GNUC__) && defined(__aarch64__)
#define BP_HAS_NEON
#endif

extern const bp_kernel_table bp_scalar_kernel, bp_sse2_kernel, bp_avx2_kernel, bp_neon_kernel;

/* NULL if this processor cannot run it. */
const bp_kernel_table *bp_find_kernel(bp_kernel kernel);

#endif
