/* Sorts a band roughly, by one counting sort into buckets of about two boxes. If the boxes cluster
 * in a few buckets, the counts serve as a histogram from which to make more even buckets. */
#include "bands_order.h"

#include "sort.h"

enum {
    /* The keys are clustered if over a quarter of them would not fit in buckets of this size. */
    FULL_BUCKET = 8,
    /* After bp_equalise_keys, the keys are still clustered if over an eighth of them would not fit
     * in buckets of this size. */
    FULL_BUCKET_RETRY = 24,
    LONG_BOX_BUCKETS = 3, /* a box that spans this many buckets is long */
    SAMPLES = 32,
    MAX_KEYS = (INT32_MAX >> BP_FRACTION_BITS) - 1,
};

static size_t bucket_of(uint32_t key) {
    return key >> BP_FRACTION_BITS;
}

/* Fills `starts`. Returns how many keys would be left over if a bucket could hold only `full`. */
static uint32_t count_keys(const bp_kernel_table *kernel, const bp_bucket_sort *job, size_t buckets,
                           uint32_t full) {
    uint32_t *starts = job->starts;
    const uint32_t *keys = job->keys;
    const size_t count = job->count;
    memset(starts, 0, bp_padded(buckets + 1) * sizeof *starts);
    BP_UNROLL
    for (size_t i = 0; i < count; i++) {
        BP_ASSERT(bucket_of(keys[i]) < buckets);
        starts[bucket_of(keys[i])]++;
    }
    return kernel->counts_to_starts(starts, buckets + 1, full);
}

/* Whether nearly all the sampled boxes are long, or in a bucket that is not overfull. A cluster of
 * long boxes does no harm: their sweeps go well past the bucket, whatever the order within it. */
static bool clusters_are_long_boxes(const bp_bucket_sort *job, bp_span boxes, int axis,
                                    const bp_binning *binning) {
    int short_and_clustered = 0;
    for (size_t i = 0; i < SAMPLES; i++) {
        const size_t place = bp_random_below(i, boxes.count);
        const size_t bucket = bucket_of(job->keys[place]);
        const uint32_t bucket_size = job->starts[bucket + 1] - job->starts[bucket];
        const double length_in_keys =
            bp_length_on(bp_span_box(boxes, place), axis) * (double)binning->scale;
        const bool is_short = length_in_keys < (LONG_BOX_BUCKETS << BP_FRACTION_BITS);
        if (is_short && bucket_size > FULL_BUCKET) {
            short_and_clustered++;
        }
    }
    return short_and_clustered <= SAMPLES / 16;
}

bool bp_count_buckets(const bp_kernel_table *kernel, const bp_bucket_sort *job, size_t buckets,
                      bp_span boxes, int axis, const bp_binning *binning) {
    const uint32_t overflow = count_keys(kernel, job, buckets, FULL_BUCKET);
    if (overflow <= job->count / 4) {
        return true;
    }
    return clusters_are_long_boxes(job, boxes, axis, binning);
}

/* Histogram equalisation: a key's new bucket is its estimated position in the sorted order. */
bool bp_equalise_keys(const bp_kernel_table *kernel, const bp_bucket_sort *job) {
    const bp_bucket_sort local = *job;
    BP_UNROLL
    for (size_t i = 0; i < local.count; i++) {
        const size_t bucket = bucket_of(local.keys[i]);
        const uint32_t start = local.starts[bucket];
        const uint32_t size = local.starts[bucket + 1] - start;
        const uint32_t fraction = local.keys[i] & ((1U << BP_FRACTION_BITS) - 1);
        local.keys[i] = (start << BP_FRACTION_BITS) + fraction * size;
    }
    const uint32_t overflow = count_keys(kernel, job, local.count, FULL_BUCKET_RETRY);
    return overflow <= local.count / 8;
}

void bp_place_keys(const bp_bucket_sort *job, const uint32_t *copies, size_t copy_count) {
    BP_ASSERT(copy_count <= job->count);
    const bp_bucket_sort local = *job;
    const size_t originals = local.count - copy_count;
    BP_UNROLL
    for (size_t i = 0; i < originals; i++) {
        const size_t bucket = bucket_of(local.keys[i]);
        const uint32_t place = local.starts[bucket]++;
        /* Stores that miss the cache are served one by one, but prefetches are served together. */
        BP_PREFETCH(&local.order[place]);
        local.order[place] = (uint32_t)i;
    }
    for (size_t i = 0; i < copy_count; i++) {
        const size_t bucket = bucket_of(local.keys[originals + i]);
        const uint32_t place = local.starts[bucket]++;
        local.order[place] = copies[i];
    }
    memset(local.order + local.count, 0, BP_MAX_WIDTH * sizeof *local.order);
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
        const uint32_t key = job->keys[bp_random_below(i, job->count)];
        const uint32_t other_key = job->keys[bp_random_below(i + 1, job->count)];
        if (key == other_key) {
            repeats++;
        }
    }
    return repeats >= SAMPLES / 8;
}

/* The box around a sample's min corners, which probably leaves out any outliers. */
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
    const bool is_spread =
        bp_count_buckets(sorter->kernel, job, buckets, sorter->entries, axis, &binning);
    if (!is_spread) {
        /* Equalising cannot separate equal keys. */
        if (keys_repeat(job)) {
            return false;
        }
        if (!bp_equalise_keys(sorter->kernel, job)) {
            return false;
        }
    }
    bp_place_keys(job, NULL, 0); /* there are no extra copies to place */
    return true;
}

static void sort_exactly(bp_sorter *sorter, int axis) {
    const bp_entry *entries = sorter->entries.first;
    const size_t count = sorter->entries.count;
    uint64_t *keys = (void *)sorter->job.keys;
    for (size_t i = 0; i < count; i++) {
        keys[i] = bp_float_key(bp_min_on(&entries[i].box, axis), i);
    }
    const uint64_t *sorted = bp_sort(keys, keys + count, count, BP_FLOAT_KEY_LOW_BIT);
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
