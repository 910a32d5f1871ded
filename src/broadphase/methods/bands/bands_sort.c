/* Turning a band's entries into sorted columns, and judging how well they would sweep. */
#include "bands.h"
#include "numbers.h"
#include "parallel.h"
#include "sort.h"

enum {
    ROUGHNESS = 10,       /* the mean number of boxes sharing a box's bucket that is still cheap */
    LONG_SWEEP = 32,      /* followers */
    CHECKS_PER_PAIR = 32, /* that a pair pays for */
    CROWDED_WASTE = 48,   /* checks a box, which cost about as much as another try */
};

/* One worker's room for a band. */
typedef struct scratch {
    bp_entry *sorted;
    uint64_t *keys; /* two a box */
} scratch;

static size_t scratch_bytes(size_t boxes) {
    return (boxes / 16 + 2) * 16 * (sizeof(bp_entry) + 2 * sizeof(uint64_t));
}

/* A counting sort into equal buckets of about two boxes, in no order within a bucket.
 * False, with nothing sorted, if the boxes bunch in too few of them. */
static bool sort_roughly(const bp_kernel_table *kernel, bp_source band, const bp_box *extent,
                         int axis, scratch room) {
    const bp_entry *entries = band.first;
    const size_t buckets = BP_MIN(band.count / 2 + 1, 1 << 20);
    uint32_t *bucket_of = (uint32_t *)room.keys;
    uint32_t *rank = bucket_of + band.count;
    uint32_t *starts = rank + band.count;
    kernel->find_slots(band, axis, bp_make_ruler(extent, axis, buckets), bucket_of, NULL);
    memset(starts, 0, buckets * sizeof *starts);
    uint64_t sharing = 0;
    BP_UNROLL
    for (size_t i = 0; i < band.count; i++) {
        uint32_t earlier = starts[bucket_of[i]]++;
        rank[i] = earlier;
        sharing += earlier;
    }
    if (2 * sharing > ROUGHNESS * band.count) {
        return false;
    }
    bp_counts_to_starts(starts, buckets);
    BP_UNROLL
    for (size_t i = 0; i < band.count; i++) {
        room.sorted[starts[bucket_of[i]] + rank[i]] = entries[i];
    }
    return true;
}

static void sort_exactly(bp_source band, int axis, scratch room) {
    const bp_entry *entries = band.first;
    for (size_t i = 0; i < band.count; i++) {
        room.keys[i] = bp_float_key(bp_min_on(&entries[i].box, axis), i);
    }
    const uint64_t *keys = bp_sort(room.keys, room.keys + band.count, band.count, 32);
    for (size_t i = 0; i < band.count; i++) {
        room.sorted[i] = entries[(uint32_t)keys[i]];
    }
}

/* Estimates, from a sample of the boxes, the checks that a sweep would make beyond those that its
 * pairs pay for. A pile is slow whatever is done with it, and that is no waste. */
static double estimate_waste(const bp_columns *columns, const bp_entry *sorted) {
    if (columns->count <= 2 * LONG_SWEEP) {
        return 0;
    }
    enum { TRIES = 8 };
    const size_t rows = BP_MIN(columns->count / 32 + 4, 256);
    const size_t run = (columns->count - LONG_SWEEP) / rows;
    double waste = 0;
    for (size_t i = 0; i < rows; i++) {
        size_t row = i * run + bp_pick(i, run);
        float max = columns->max[row];
        if (columns->floor[row + LONG_SWEEP] > max) {
            continue;
        }
        const float *after = columns->floor + row + 1;
        size_t followers = bp_count_below(after, columns->count - row - 1, max, true);
        int hits = 0;
        for (size_t try = 0; try < TRIES; try++) {
            size_t other = row + 1 + bp_pick(i * TRIES + try, followers);
            hits += bp_touch(&sorted[row].box, &sorted[other].box);
        }
        waste += (double)followers * (1 - (double)(hits * CHECKS_PER_PAIR) / TRIES);
    }
    return BP_MAX(waste, 0) * (double)run;
}

/* Replaces the band's entries with columns of `room.sorted`, and returns their waste. */
static double make_columns(const bp_bands_state *self, bp_band *band, int axis, scratch room) {
    bp_columns columns = bp_columns_at(bp_band_storage(self, band), band->count, axis);
    self->kernel->fill_columns(&columns, room.sorted);
    band->along = axis;
    return estimate_waste(&columns, room.sorted);
}

static void restore_entries(const bp_bands_state *self, const bp_band *band, scratch room) {
    memcpy(bp_band_storage(self, band), room.sorted, band->count * sizeof(bp_entry));
}

static double turn_columns(const bp_bands_state *self, bp_band *band, scratch room) {
    restore_entries(self, band, room);
    sort_exactly(bp_band_entries(self, band), 1 - band->along, room);
    return make_columns(self, band, 1 - band->along, room);
}

/* The same judgement as estimate_waste's, rougher, but made before paying for an exact sort. */
static bool is_plainly_crowded(bp_overlaps seen, int axis, size_t count) {
    double unpaid = seen.on[axis] - CHECKS_PER_PAIR * seen.on_both;
    return unpaid >= 6 && unpaid * (double)count / 2 > CROWDED_WASTE * seen.pairs;
}

static void sort_band(const bp_bands_state *self, bp_band *band, scratch room) {
    bp_source entries = bp_band_entries(self, band);
    bp_summary summary = self->kernel->measure(entries);
    int axis = bp_sparser_axis(&summary);
    if (!sort_roughly(self->kernel, entries, &summary.extent, axis, room)) {
        bp_overlaps seen = bp_sample_overlaps(entries);
        axis = bp_better_axis(&summary, seen);
        if (band->stage == BP_BAND_FRESH && is_plainly_crowded(seen, axis, band->count)) {
            band->stage = BP_BAND_CROWDED;
            return;
        }
        sort_exactly(entries, axis, room);
    }
    double waste = make_columns(self, band, axis, room);
    if (band->stage == BP_BAND_FRESH && waste > (double)CROWDED_WASTE * band->count) {
        restore_entries(self, band, room);
        band->stage = BP_BAND_CROWDED;
        return;
    }
    /* Trying the other axis may cost two more sorts. */
    if (waste > 3.0 * CROWDED_WASTE * band->count) {
        double turned = turn_columns(self, band, room);
        waste = turned <= waste ? turned : turn_columns(self, band, room);
    }
    band->stage = BP_BAND_READY;
    band->waste = (float)waste;
}

static bool awaits_sorting(const bp_band *band) {
    return band->stage == BP_BAND_FINAL ||
           (band->stage == BP_BAND_FRESH && band->count <= BP_LARGEST_BAND);
}

typedef struct sorting {
    const bp_bands_state *self;
    const bp_frame *frame;
    size_t largest;
    atomic_size_t next_band;
} sorting;

static void sort_share(void *context, uint32_t worker) {
    sorting *job = context;
    const bp_bands_state *self = job->self;
    char *bytes = (char *)self->scratch.data + worker * scratch_bytes(job->largest);
    scratch room = {.keys = (void *)bytes};
    room.sorted = (bp_entry *)(room.keys + 2 * job->largest);
    for (size_t i; (i = atomic_fetch_add(&job->next_band, 1)) < self->band_count;) {
        bp_band *band = bp_band_at(self, i);
        if (!awaits_sorting(band)) {
            continue;
        }
        sort_band(self, band, room);
        if (band->stage == BP_BAND_READY) {
            bp_make_leaves(self, job->frame, band);
        }
    }
}

bool bp_sort_bands(bp_bands_state *self, const bp_frame *frame) {
    sorting job = {.self = self, .frame = frame};
    size_t total = 0;
    const size_t leaves_kept = self->leaf_room;
    for (size_t i = 0; i < self->band_count; i++) {
        bp_band *band = bp_band_at(self, i);
        if (awaits_sorting(band)) {
            band->first_leaf = (uint32_t)self->leaf_room;
            self->leaf_room += bp_most_leaves(band->count);
            total += band->count;
            job.largest = BP_MAX(job.largest, band->count);
        }
    }
    if (total == 0) {
        return true;
    }
    self->is_even = self->cut_count == 1 && job.largest * self->band_count <= 2 * total &&
                    ((const bp_cut *)self->cuts.data)->even;
    /* Each worker needs room for the largest band, so one huge band must not have many workers. */
    size_t workers = BP_MIN(bp_workers_for(frame->options, total), total / job.largest);
    if (!bp_reserve(frame->memory, &self->scratch, workers, scratch_bytes(job.largest)) ||
        !bp_extend(frame->memory, &self->leaves, leaves_kept, self->leaf_room, sizeof(bp_leaf)) ||
        (self->has_layers && !bp_extend(frame->memory, &self->layers, leaves_kept, self->leaf_room,
                                        BP_LEAF_BOXES * sizeof(uint32_t)))) {
        return false;
    }
    bp_run(frame->options, (uint32_t)workers, sort_share, &job);
    return true;
}
