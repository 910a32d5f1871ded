/* Turning a band's entries into sorted columns, and judging how well they would sweep. */
#include "bands.h"
#include "bands_order.h"
#include "numbers.h"
#include "parallel.h"

enum {
    /* With more wasted checks per box than this, a tree band is cheaper than a sweep. */
    MAX_WASTE = 64,
    LARGE_BAND = 8192,    /* a band of this many boxes is sampled before it is sorted */
    LONG_SWEEP = 32,      /* a sweep past fewer boxes than this counts as no waste */
    CHECKS_PER_PAIR = 32, /* checks that are not counted as waste, for each pair found */
};

enum {
    BOXES_PER_SAMPLE = 32,
    MIN_SAMPLES = 4,
    MAX_SAMPLES = 256,
    TRIES = 8, /* boxes that each sampled box is checked against */
};

/* Estimates how many of the checks in the sweep of box `row` are wasted. Checks that find pairs are
 * not waste, as a pile of overlapping boxes is slow with any method. The result may be negative. */
static double estimate_waste(const bp_columns *columns, size_t row, size_t seed) {
    const float max = columns->max[row];
    if (columns->suffix_min[row + LONG_SWEEP] > max) {
        return 0;
    }
    const float *after = columns->suffix_min + row + 1;
    const bool or_equal = true;
    const size_t followers = bp_count_below(after, columns->count - row - 1, max, or_equal);
    const bp_box box = bp_entry_at(columns, row).box;
    int hits = 0;
    for (size_t i = 0; i < TRIES; i++) {
        const size_t other_row = row + 1 + bp_random_below(seed * TRIES + i, followers);
        const bp_box other = bp_entry_at(columns, other_row).box;
        /* Branch-free for speed: whether two sampled boxes touch is unpredictable. */
        hits += bp_touch(&box, &other);
    }
    const double useful_share = (double)(hits * CHECKS_PER_PAIR) / TRIES;
    return (double)followers * (1 - useful_share);
}

bool bp_sweeps_badly(const bp_columns *columns) {
    if (columns->count <= 2 * LONG_SWEEP) {
        return false;
    }
    const size_t samples = BP_MIN(columns->count / BOXES_PER_SAMPLE + MIN_SAMPLES, MAX_SAMPLES);
    const size_t rows_per_sample = (columns->count - LONG_SWEEP) / samples;
    const double max_waste = MAX_WASTE * (double)samples;
    double waste = 0;
    for (size_t i = 0; i < samples; i++) {
        const size_t row = i * rows_per_sample + bp_random_below(i, rows_per_sample);
        waste += estimate_waste(columns, row, i);
        if (waste >= 4 * max_waste) {
            return true; /* so far over that the other samples need not be taken */
        }
    }
    return waste > max_waste;
}

/* A rougher bp_sweeps_badly that needs no order, so it can save the cost of a sort. */
static bool looks_crowded(bp_overlaps seen, int axis, size_t count) {
    enum { MIN_WASTED = 6 }; /* fewer in a sample may be chance */
    const double wasted = seen.on[axis] - CHECKS_PER_PAIR * seen.on_both;
    if (wasted < MIN_WASTED) {
        return false;
    }
    /* Estimate the wasted checks per box, and compare that with MAX_WASTE. There are count / 2
     * pairs for each box, and the sample says that the fraction wasted / seen.pairs of them are
     * wasted checks. */
    return wasted * (double)count / 2 > MAX_WASTE * seen.pairs;
}

/* Sorts a band along its better axis. False if a sample shows that both would sweep badly. */
static bool order_band(bp_sorter *sorter, bool needs_resort, int *axis) {
    const bp_summary summary = sorter->kernel->measure(sorter->entries);
    const int sparser = bp_sparser_axis(&summary);
    *axis = sparser;
    /* A small band is sorted at once, unless it has already swept badly. Any other band is sampled
     * first, because the sample may show that sorting is no use. A small band is sampled too if
     * its rough sort fails. */
    const bool sort_first = summary.count < LARGE_BAND && !needs_resort;
    if (sort_first && bp_sort_roughly(sorter, &summary.extent, sparser)) {
        return true;
    }
    const bp_overlaps seen = bp_sample_overlaps(sorter->entries);
    *axis = bp_better_axis(&summary, seen);
    if (looks_crowded(seen, *axis, summary.count)) {
        return false;
    }
    const bool has_failed_on_axis = sort_first && *axis == sparser;
    if (!has_failed_on_axis && bp_sort_roughly(sorter, &summary.extent, *axis)) {
        return true;
    }
    bp_sort_clustered(sorter, *axis);
    return true;
}

/* Returns the band's new status. */
static bp_band_status sort_band(const bp_bands_state *self, bp_band *band, void *scratch) {
    BP_ASSERT(band->status == BP_BAND_UNSORTED && band->count > 0);
    bp_entry *entries = bp_band_storage(self, band);
    bp_sorter sorter = bp_start_sorter(self->kernel, scratch, bp_band_entries(self, band));
    /* The columns overwrite the entries, so they are filled from a copy in `scratch`. */
    const bp_span copy = {.first = scratch, .stride = sizeof *entries, .count = band->count};
    if (band->uses_tree) {
        bp_order_for_tree(&sorter, band->along, scratch);
    } else if (order_band(&sorter, band->needs_resort, &band->along)) {
        memcpy(scratch, entries, band->count * sizeof *entries);
    } else {
        return BP_BAND_CROWDED;
    }
    const bp_columns columns = bp_columns_at(entries, band->count, band->along);
    self->kernel->fill_columns(&columns, copy, sorter.job.order);
    if (band->uses_tree || !bp_sweeps_badly(&columns)) {
        return BP_BAND_SORTED;
    }
    memcpy(entries, scratch, band->count * sizeof *entries);
    return BP_BAND_CROWDED;
}

enum { RUNS_PER_WORKER = 4 }; /* of the bands that are left */

typedef struct sort_job {
    const bp_bands_state *self;
    const bp_frame *frame;
    size_t largest, workers;
    bp_atomic next_band;
} sort_job;

static void sort_run(const sort_job *job, size_t first, size_t end, void *scratch) {
    const bp_bands_state *self = job->self;
    for (size_t index = first; index < end; index++) {
        bp_band *band = bp_band_at(self, index);
        if (band->status != BP_BAND_UNSORTED) {
            continue;
        }
        band->status = sort_band(self, band, scratch);
        if (band->status == BP_BAND_SORTED) {
            bp_make_leaves(self, job->frame, band);
        }
    }
}

/* A worker takes a run of bands at a time, because sorting one band prefetches the next. If another
 * worker had that band, the two would keep taking its memory from each other's caches. The runs get
 * shorter as the bands run out, so that the workers finish together. */
static void sort_share(void *context, uint32_t worker) {
    sort_job *job = context;
    const size_t count = job->self->band_count;
    char *scratch = (char *)job->self->scratch.data + worker * bp_sorter_bytes(job->largest);
    for (;;) {
        const size_t taken = BP_MIN((size_t)bp_atomic_load(&job->next_band), count);
        const size_t length = (count - taken) / (RUNS_PER_WORKER * job->workers) + 1;
        const size_t first = (size_t)bp_atomic_add(&job->next_band, length);
        if (first >= count) {
            return;
        }
        sort_run(job, first, BP_MIN(first + length, count), scratch);
    }
}

bool bp_sort_bands(bp_bands_state *self, const bp_frame *frame) {
    sort_job job = {.self = self, .frame = frame, .largest = 1};
    size_t total = 0;
    const size_t leaves_kept = self->leaf_capacity;
    for (size_t i = 0; i < self->band_count; i++) {
        bp_band *band = bp_band_at(self, i);
        if (band->status == BP_BAND_UNSORTED) {
            bp_assign_leaves(self, band);
            total += band->count;
            job.largest = BP_MAX(job.largest, band->count);
        }
    }
    const bool has_one_even_cut = self->cut_count == 1 && bp_cut_at(self, 0)->even;
    /* Whether the largest band has at most twice the mean count. */
    const bool is_balanced = job.largest * self->band_count <= 2 * total;
    self->is_even = leaves_kept == 0 && has_one_even_cut && is_balanced;
    /* Each worker needs room for the largest band, so one huge band must not have many workers. */
    job.workers = BP_MIN(bp_workers_for(frame->options, total), total / job.largest);
    BP_ASSERT(job.workers >= 1);
    if (!bp_reserve(frame->memory, &self->scratch, job.workers, bp_sorter_bytes(job.largest))) {
        return false;
    }
    if (!bp_reserve_leaves(self, frame, leaves_kept)) {
        return false;
    }
    bp_run_tasks(frame->options, (uint32_t)job.workers, sort_share, &job);
    return true;
}
