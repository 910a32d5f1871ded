/* Sorting a band's boxes. The result is a list of their positions: no box is moved. */
#ifndef BP_BANDS_ORDER_H
#define BP_BANDS_ORDER_H

#include "kernel.h"

/* A key is a bucket's number, followed by this many bits for the position within that bucket. */
enum { BP_FRACTION_BITS = 10 };

static inline size_t bp_buckets_for(size_t boxes) {
    return boxes / 2 + 1;
}

/* Maps coordinates to keys. The last few keys are left unused, so that a float cannot round up past
 * the last bucket. */
static inline bp_binning bp_key_binning(const bp_box *extent, int axis, size_t buckets) {
    enum { UNUSED_KEYS = 128 };
    return bp_make_binning(extent, axis, (buckets << BP_FRACTION_BITS) - UNUSED_KEYS);
}

/* A counting sort. Each array has bp_sort_array_length words. */
typedef struct bp_bucket_sort {
    size_t count;
    uint32_t *keys;
    uint32_t *starts; /* where each bucket begins in the order */
    uint32_t *order;
} bp_bucket_sort;

static inline size_t bp_sort_array_length(size_t keys) {
    return bp_padded(keys) + BP_MAX_WIDTH;
}

/* Counts the keys in each bucket, and fills job->starts. False if the keys cluster in a few
 * buckets, which would lengthen the sweeps. job->keys must begin with the keys of `boxes`, made
 * with `binning`; keys of copies may follow. */
bool bp_count_buckets(const bp_kernel_table *kernel, const bp_bucket_sort *job, size_t buckets,
                      bp_span boxes, int axis, const bp_binning *binning);

/* After bp_count_buckets fails: spreads the keys and counts again. False if they still cluster. */
bool bp_equalise_keys(const bp_kernel_table *kernel, const bp_bucket_sort *job);

/* Fills job->order with the keys' indices, sorted by bucket. The last `copy_count` keys belong to
 * extra copies of boxes that cross into another band. For each of those, its id from `copies` is
 * stored instead of the key's index. */
void bp_place_keys(const bp_bucket_sort *job, const uint32_t *copies, size_t copy_count);

/* A band's entries, and their order. */
typedef struct bp_sorter {
    const bp_kernel_table *kernel;
    bp_span entries;
    bp_bucket_sort job;
} bp_sorter;

/* The size of `scratch` for a band of this many boxes. Its start is left free for a copy of the
 * entries, and the sorter uses the rest. */
size_t bp_sorter_bytes(size_t boxes);
bp_sorter bp_start_sorter(const bp_kernel_table *kernel, void *scratch, bp_span entries);

/* Sorts the entries into buckets along an axis, in no set order within a bucket. If the boxes
 * cluster in a few buckets, it returns false and does not fill job.order. */
bool bp_sort_roughly(bp_sorter *sorter, const bp_box *extent, int axis);

/* After bp_sort_roughly fails on this axis: retries without the outliers, or else sorts exactly. */
void bp_sort_clustered(bp_sorter *sorter, int axis);

/* bands_tree_order.c: arranges a tree band's entries as its tree needs, and writes them to `to`. */
void bp_order_for_tree(bp_sorter *sorter, int axis, bp_entry *to);

#endif
