/* Sorts a band roughly, by one counting sort into buckets of about two boxes. If the boxes cluster
 * in a few buckets, the counts serve as a histogram from which to make more even ones. */
#include "bands_order.h"

#include "sort.h"

enum {
    FULL_BUCKET = 8, /* the keys cluster if a quarter of them overflow buckets of this size */
    FULL_BUCKET_RETRY = 24, /* after bp_equalise_keys: if an eighth overflow this size */
    LONG_BOX_BUCKETS = 3,   /* a box that spans this many buckets is long */
    SAMPLES = 32,
    MAX_KEYS = (INT32_MAX >> BP_FRACTION_BITS) - 1,
};

static uint32_t count_keys(const bp_kernel_table *kernel, const bp_bucket_sort *job, size_t buckets,
                           uint32_t full) {
    uint32_t *starts = job->starts;
    const uint32_t *keys = job->keys;
    const size_t count = job->count;
    memset(starts, 0, bp_padded(buckets + 1) * sizeof *starts);
    BP_UNROLL
    for (size_t i = 0; i < count; i++) {
        starts[keys[i] >> BP_FRACTION_BITS]++;
    }
    return kernel->counts_to_starts(starts, buckets + 1, full);
}

/* The order within a bucket does not matter to a box whose sweep goes well past it. */
static bool clusters_are_long_boxes(const bp_bucket_sort *job, bp_span boxes, int axis,
                                    const bp_binning *binning) {
    int short_and_clustered = 0;
    for (size_t i = 0; i < SAMPLES; i++) {
        const size_t place = bp_random_below(i, boxes.count);
        const uint32_t *start = job->starts + (job->keys[place] >> BP_FRACTION_BITS);
        const double length =
            bp_length_on(bp_span_box(boxes, place), axis) * (double)binning->scale;
        short_and_clustered +=
            (start[1] - start[0] > FULL_BUCKET) & (length < LONG_BOX_BUCKETS << BP_FRACTION_BITS);
    }
    return short_and_clustered <= SAMPLES / 16;
}

bool bp_count_buckets(const bp_kernel_table *kernel, const bp_bucket_sort *job, size_t buckets,
                      bp_span boxes, int axis, const bp_binning *binning) {
    return count_keys(kernel, job, buckets, FULL_BUCKET) <= job->count / 4 ||
           clusters_are_long_boxes(job, boxes, axis, binning);
}

/* Histogram equalisation: a key's new bucket is its estimated position in the sorted order. */
bool bp_equalise_keys(const bp_kernel_table *kernel, const bp_bucket_sort *job) {
    const bp_bucket_sort own = *job;
    BP_UNROLL
    for (size_t i = 0; i < own.count; i++) {
        const uint32_t *start = own.starts + (own.keys[i] >> BP_FRACTION_BITS);
        const uint32_t fraction = own.keys[i] & ((1U << BP_FRACTION_BITS) - 1);
        own.keys[i] = (start[0] << BP_FRACTION_BITS) + fraction * (start[1] - start[0]);
    }
    return count_keys(kernel, job, own.count, FULL_BUCKET_RETRY) <= own.count / 8;
}

void bp_place_keys(const bp_bucket_sort *job, const uint32_t *copies, size_t copy_count) {
    const bp_bucket_sort own = *job;
    const size_t originals = own.count - copy_count;
    BP_UNROLL
    for (size_t i = 0; i < originals; i++) {
        uint32_t *to = &own.order[own.starts[own.keys[i] >> BP_FRACTION_BITS]++];
        BP_PREFETCH(to); /* stores miss the cache one after another, and prefetches together */
        *to = (uint32_t)i;
    }
    for (size_t i = 0; i < copy_count; i++) {
        own.order[own.starts[own.keys[originals + i] >> BP_FRACTION_BITS]++] = copies[i];
    }
    memset(own.order + own.count, 0, BP_MAX_WIDTH * sizeof *own.order);
}

/* The exact sort's two arrays of 64-bit keys reuse the memory of `keys` and `starts`. */
size_t bp_sorter_bytes(size_t boxes) {
    return bp_sort_array_length(boxes) *
           (sizeof(bp_entry) + 2 * sizeof(uint64_t) + sizeof(uint32_t));
}

bp_sorter bp_start_sorter(const bp_kernel_table *kernel, void *scratch, bp_span entries) {
    const size_t length = bp_sort_array_length(entries.count);
    uint32_t *words = (uint32_t *)((bp_entry *)scratch + length);
    return (bp_sorter){
        .kernel = kernel,
        .entries = entries,
        .job = {.order = words, .keys = words + length, .starts = words + 2 * length}};
}

/* Whether many boxes have the very same key, as when an outlier stretches the extent. */
static bool keys_repeat(const bp_bucket_sort *job) {
    int repeats = 0;
    for (size_t i = 0; i < SAMPLES; i += 2) {
        repeats += job->keys[bp_random_below(i, job->count)] ==
                   job->keys[bp_random_below(i + 1, job->count)];
    }
    return repeats >= SAMPLES / 8;
}

static bp_box sample_extent(bp_span boxes) {
    bp_box extent = BP_EMPTY_BOX;
    for (size_t i = 0; i < 2 * SAMPLES; i++) {
        const bp_box *box = bp_span_box(boxes, bp_random_below(i, boxes.count));
        extent = bp_union(extent, (bp_box){box->min_x, box->min_y, box->min_x, box->min_y});
    }
    return extent;
}

bool bp_sort_roughly(bp_sorter *sorter, const bp_box *extent, int axis) {
    bp_bucket_sort *job = &sorter->job;
    job->count = sorter->entries.count;
    if (job->count > MAX_KEYS) {
        return false;
    }
    const size_t buckets = bp_buckets_for(job->count);
    const bp_binning binning = bp_key_binning(extent, axis, buckets);
    sorter->kernel->find_bins(sorter->entries, axis, binning, job->keys, NULL);
    if (!bp_count_buckets(sorter->kernel, job, buckets, sorter->entries, axis, &binning) &&
        (keys_repeat(job) || !bp_equalise_keys(sorter->kernel, job))) {
        return false;
    }
    bp_place_keys(job, NULL, 0);
    return true;
}

static void sort_exactly(bp_sorter *sorter, int axis) {
    const bp_entry *entries = sorter->entries.first;
    const size_t count = sorter->entries.count;
    uint64_t *keys = (void *)sorter->job.keys;
    for (size_t i = 0; i < count; i++) {
        keys[i] = bp_float_key(bp_min_on(&entries[i].box, axis), i);
    }
    const uint64_t *sorted = bp_sort(keys, keys + count, count, 32);
    for (size_t i = 0; i < count; i++) {
        sorter->job.order[i] = (uint32_t)sorted[i];
    }
    memset(sorter->job.order + count, 0, BP_MAX_WIDTH * sizeof *sorter->job.order);
}

void bp_sort_clustered(bp_sorter *sorter, int axis) {
    if (sorter->job.count <= MAX_KEYS && keys_repeat(&sorter->job)) {
        const bp_box narrower = sample_extent(sorter->entries);
        if (bp_sort_roughly(sorter, &narrower, axis)) {
            return;
        }
    }
    sort_exactly(sorter, axis);
}
