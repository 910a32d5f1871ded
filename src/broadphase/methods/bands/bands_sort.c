/* Turning a band's entries into sorted columns, and judging how well they would sweep. */
#include "bands.h"
#include "bands_order.h"
#include "numbers.h"
#include "parallel.h"

enum {
    MOST_WASTE = 64,      /* checks a box, which cost about as much as a tangle does */
    WORTH_A_LOOK = 8192,  /* boxes */
    LONG_SWEEP = 32,      /* followers */
    CHECKS_PER_PAIR = 32, /* that a pair pays for */
};

/* A pile is slow whatever is done with it, and that is no waste. */
bool bp_sweeps_badly(const bp_columns *columns) {
    if (columns->count <= 2 * LONG_SWEEP) {
        return false;
    }
    enum { TRIES = 8 };
    const size_t rows = BP_MIN(columns->count / 32 + 4, 256);
    const size_t run = (columns->count - LONG_SWEEP) / rows;
    const double most = MOST_WASTE * (double)rows;
    double waste = 0;
    for (size_t i = 0; i < rows && waste < 4 * most; i++) {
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
            const bp_box boxes[2] = {bp_entry_at(columns, row).box,
                                     bp_entry_at(columns, other).box};
            hits += bp_touch(&boxes[0], &boxes[1]);
        }
        waste += (double)followers * (1 - (double)(hits * CHECKS_PER_PAIR) / TRIES);
    }
    return waste > most;
}

/* The same judgement as bp_sweeps_badly's, rougher, but made before paying for an exact sort. */
static bool is_plainly_crowded(bp_overlaps seen, int axis, size_t count) {
    double unpaid = seen.on[axis] - CHECKS_PER_PAIR * seen.on_both;
    return unpaid >= 6 && unpaid * (double)count / 2 > MOST_WASTE * seen.pairs;
}

/* Orders a band along the axis that suits it. False if it is plain that neither does. */
static bool order_band(bp_sorter *sorter, bool is_suspect, int *axis) {
    const bp_summary summary = sorter->kernel->measure(sorter->entries);
    const int sparser = *axis = bp_sparser_axis(&summary);
    /* A large or suspect band is worth a look before the first sort, and any before an exact one.
     */
    const bool is_tried = summary.count < WORTH_A_LOOK && !is_suspect;
    if (is_tried && bp_sort_roughly(sorter, &summary.extent, sparser)) {
        return true;
    }
    const bp_overlaps seen = bp_sample_overlaps(sorter->entries);
    *axis = bp_better_axis(&summary, seen);
    if (is_plainly_crowded(seen, *axis, summary.count)) {
        return false;
    }
    if ((is_tried && *axis == sparser) || !bp_sort_roughly(sorter, &summary.extent, *axis)) {
        bp_sort_bunched(sorter, *axis);
    }
    return true;
}

/* Returns the band's next stage. */
static bp_band_stage sort_band(const bp_bands_state *self, bp_band *band, void *room) {
    bp_entry *entries = bp_band_storage(self, band);
    bp_sorter sorter = bp_start_sorter(self->kernel, room, bp_band_entries(self, band));
    if (band->is_tangled) {
        bp_order_tangle(&sorter, band->along, entries);
    } else if (!order_band(&sorter, band->is_suspect, &band->along)) {
        return BP_BAND_CROWDED;
    }
    const bp_columns columns = bp_columns_at(entries, band->count, band->along);
    self->kernel->fill_columns(&columns, sorter.entries, sorter.job.order);
    if (band->is_tangled || !bp_sweeps_badly(&columns)) {
        return BP_BAND_READY;
    }
    memcpy(entries, sorter.entries.first, band->count * sizeof *entries);
    return BP_BAND_CROWDED;
}

typedef struct sorting {
    const bp_bands_state *self;
    const bp_frame *frame;
    size_t largest;
    bp_counter next_band;
} sorting;

static void sort_share(void *context, uint32_t worker) {
    sorting *job = context;
    const bp_bands_state *self = job->self;
    char *room = (char *)self->scratch.data + worker * bp_sorter_bytes(job->largest);
    for (size_t i; (i = (size_t)bp_add(&job->next_band, 1)) < self->band_count;) {
        bp_band *band = bp_band_at(self, i);
        if (band->stage != BP_BAND_FRESH) {
            continue;
        }
        band->stage = sort_band(self, band, room);
        if (band->stage == BP_BAND_READY) {
            bp_make_leaves(self, job->frame, band);
        }
    }
}

bool bp_sort_bands(bp_bands_state *self, const bp_frame *frame) {
    sorting job = {.self = self, .frame = frame, .largest = 1};
    size_t total = 0;
    const size_t leaves_kept = self->leaf_room;
    for (size_t i = 0; i < self->band_count; i++) {
        bp_band *band = bp_band_at(self, i);
        if (band->stage == BP_BAND_FRESH) {
            bp_allot_leaves(self, band);
            total += band->count;
            job.largest = BP_MAX(job.largest, band->count);
        }
    }
    self->is_even = leaves_kept == 0 && self->cut_count == 1 &&
                    job.largest * self->band_count <= 2 * total &&
                    ((const bp_cut *)self->cuts.data)->even;
    /* Each worker needs room for the largest band, so one huge band must not have many workers. */
    size_t workers = BP_MIN(bp_workers_for(frame->options, total), total / job.largest);
    if (!bp_reserve(frame->memory, &self->scratch, workers, bp_sorter_bytes(job.largest)) ||
        !bp_reserve_leaves(self, frame, leaves_kept)) {
        return false;
    }
    bp_run(frame->options, (uint32_t)workers, sort_share, &job);
    return true;
}
