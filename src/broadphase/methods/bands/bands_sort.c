/* Turning a band's entries into sorted columns, and judging how well they would sweep. */
#include "bands.h"
#include "bands_order.h"
#include "numbers.h"
#include "parallel.h"

enum {
    MAX_WASTE = 64,       /* wasted checks per box, at which a tree band costs about the same */
    LARGE_BAND = 8192,    /* a band of this many boxes is sampled before it is sorted */
    LONG_SWEEP = 32,      /* a box whose sweep is shorter than this is ignored */
    CHECKS_PER_PAIR = 32, /* checks that are not counted as waste, for each pair found */
};

/* Checks that find pairs are not waste: a pile of overlapping boxes is slow with any method. */
bool bp_sweeps_badly(const bp_columns *columns) {
    if (columns->count <= 2 * LONG_SWEEP) {
        return false;
    }
    enum { TRIES = 8 };
    const size_t rows = BP_MIN(columns->count / 32 + 4, 256);
    const size_t run = (columns->count - LONG_SWEEP) / rows;
    const double max_waste = MAX_WASTE * (double)rows;
    double waste = 0;
    for (size_t i = 0; i < rows && waste < 4 * max_waste; i++) {
        size_t row = i * run + bp_random_below(i, run);
        float max = columns->max[row];
        if (columns->suffix_min[row + LONG_SWEEP] > max) {
            continue;
        }
        const float *after = columns->suffix_min + row + 1;
        size_t followers = bp_count_below(after, columns->count - row - 1, max, true);
        int hits = 0;
        for (size_t try = 0; try < TRIES; try++) {
            size_t other = row + 1 + bp_random_below(i * TRIES + try, followers);
            const bp_box boxes[2] = {bp_entry_at(columns, row).box,
                                     bp_entry_at(columns, other).box};
            hits += bp_touch(&boxes[0], &boxes[1]);
        }
        waste += (double)followers * (1 - (double)(hits * CHECKS_PER_PAIR) / TRIES);
    }
    return waste > max_waste;
}

/* A rougher bp_sweeps_badly that needs no order, so it can save the cost of a sort. */
static bool looks_crowded(bp_overlaps seen, int axis, size_t count) {
    double wasted = seen.on[axis] - CHECKS_PER_PAIR * seen.on_both;
    return wasted >= 6 && wasted * (double)count / 2 > MAX_WASTE * seen.pairs;
}

/* Sorts a band along its better axis. False if a sample shows that both would sweep badly. */
static bool order_band(bp_sorter *sorter, bool needs_resort, int *axis) {
    const bp_summary summary = sorter->kernel->measure(sorter->entries);
    const int sparser = *axis = bp_sparser_axis(&summary);
    /* Sample before sorting a large band or one that swept badly, and before any exact sort. */
    const bool sort_first = summary.count < LARGE_BAND && !needs_resort;
    if (sort_first && bp_sort_roughly(sorter, &summary.extent, sparser)) {
        return true;
    }
    const bp_overlaps seen = bp_sample_overlaps(sorter->entries);
    *axis = bp_better_axis(&summary, seen);
    if (looks_crowded(seen, *axis, summary.count)) {
        return false;
    }
    if ((sort_first && *axis == sparser) || !bp_sort_roughly(sorter, &summary.extent, *axis)) {
        bp_sort_clustered(sorter, *axis);
    }
    return true;
}

/* Returns the band's new status. */
static bp_band_status sort_band(const bp_bands_state *self, bp_band *band, void *scratch) {
    bp_entry *entries = bp_band_storage(self, band);
    bp_sorter sorter = bp_start_sorter(self->kernel, scratch, bp_band_entries(self, band));
    const bp_span copy = {scratch, sizeof *entries, band->count}; /* the columns overwrite them */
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

typedef struct sort_job {
    const bp_bands_state *self;
    const bp_frame *frame;
    size_t largest;
    bp_atomic next_band;
} sort_job;

static void sort_share(void *context, uint32_t worker) {
    sort_job *job = context;
    const bp_bands_state *self = job->self;
    char *scratch = (char *)self->scratch.data + worker * bp_sorter_bytes(job->largest);
    for (size_t i; (i = (size_t)bp_atomic_add(&job->next_band, 1)) < self->band_count;) {
        bp_band *band = bp_band_at(self, i);
        if (band->status != BP_BAND_UNSORTED) {
            continue;
        }
        band->status = sort_band(self, band, scratch);
        if (band->status == BP_BAND_SORTED) {
            bp_make_leaves(self, job->frame, band);
        }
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
    self->is_even = leaves_kept == 0 && self->cut_count == 1 &&
                    job.largest * self->band_count <= 2 * total && bp_cut_at(self, 0)->even;
    /* Each worker needs room for the largest band, so one huge band must not have many workers. */
    size_t workers = BP_MIN(bp_workers_for(frame->options, total), total / job.largest);
    if (!bp_reserve(frame->memory, &self->scratch, workers, bp_sorter_bytes(job.largest)) ||
        !bp_reserve_leaves(self, frame, leaves_kept)) {
        return false;
    }
    bp_run_tasks(frame->options, (uint32_t)workers, sort_share, &job);
    return true;
}
