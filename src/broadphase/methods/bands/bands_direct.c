/* The fast path for an even cut of a frame that fits in cache: one counting sort by band and by
 * bucket within the band, after which each band's columns are gathered straight from the caller's
 * array. It uses the whole frame's extent for every band, so a band that then sweeps badly is
 * handed to bands_sort.c. */
#include "bands.h"
#include "bands_order.h"
#include "parallel.h"

enum {
    MAX_BOXES = 140000, /* with more boxes, the gathering misses the cache too often */
    BOXES_PER_COPY = 4, /* the fast path is declined if the copies exceed a quarter of the boxes */
};

static bp_key_layout make_key_layout(const bp_frame *frame, const bp_cut *cut, int along,
                                     size_t buckets) {
    const bp_box *extent = &frame->summary.extent;
    bp_key_layout layout = {.along = along,
                            .bands = cut->binning,
                            .keys = bp_key_binning(extent, along, buckets),
                            .keys_per_band = (uint32_t)buckets << BP_FRACTION_BITS,
                            .is_slabs = cut->axis == along};
    if (layout.is_slabs) {
        /* Slabs lie end to end along the sweep axis, so the extent spans all the bands' keys. */
        layout.keys.scale =
            bp_make_binning(extent, along, (size_t)cut->count * layout.keys_per_band).scale;
    }
    return layout;
}

/* Lists the extra copies of the straddlers, which are the boxes that cross into a later band. Their
 * keys go after the boxes' own in `keys`, and their ids in `copies`. Returns their number, or
 * capacity + 1 if they do not fit. */
static size_t list_copies(const bp_frame *frame, const bp_key_layout *layout,
                          const uint64_t *straddlers, uint32_t *keys, uint32_t *copies,
                          size_t capacity) {
    /* A local copy, so that the compiler knows that writing to `keys` cannot change it. */
    const bp_key_layout own = *layout;
    const int axis = own.is_slabs ? own.along : bp_other_axis(own.along);
    const bp_box *boxes = frame->boxes;
    uint32_t *copy_keys = keys + frame->count;
    size_t count = 0;
    for (size_t word = 0; word <= frame->count / 64; word++) {
        for (uint64_t left = straddlers[word]; left; left &= left - 1) {
            const size_t i = word * 64 + bp_lowest_bit(left);
            const uint32_t last_band = bp_bin_of(&own.bands, bp_max_on(&boxes[i], axis));
            const uint32_t last_band_start = last_band * own.keys_per_band;
            uint32_t key = keys[i];
            if (own.is_slabs) {
                /* The box began in an earlier slab, so its copy gets the lowest key of each later
                 * slab. */
                key -= key % own.keys_per_band;
            }
            do {
                if (count == capacity) {
                    return capacity + 1;
                }
                key += own.keys_per_band;
                copy_keys[count] = key;
                copies[count] = (uint32_t)i | BP_BEGAN_EARLIER(axis);
                count++;
            } while (key < last_band_start);
        }
    }
    return count;
}

/* Writes the ids of every band's boxes to `scratch`, band after band, and sets their counts. */
static bp_cut_result order_frame(bp_bands_state *self, const bp_frame *frame, const bp_cut *cut,
                                 int along) {
    const size_t buckets = bp_buckets_for(frame->count / cut->count);
    const size_t capacity = frame->count / BOXES_PER_COPY;
    const size_t length =
        bp_sort_array_length(BP_MAX(frame->count + capacity, buckets * cut->count));
    const size_t straddler_words = frame->count / 64 + 1;
    /* The pool is free until the columns are made. It holds four arrays: the keys, the buckets'
     * starts, the straddlers' bits and the copies' ids. */
    const size_t straddler_length = straddler_words * sizeof(uint64_t) / sizeof(uint32_t);
    const size_t pool_length = length + length + straddler_length + capacity;
    uint32_t *keys = bp_reserve(frame->memory, &self->pool, pool_length, sizeof *keys);
    uint32_t *order = bp_reserve(frame->memory, &self->scratch, length, sizeof *order);
    bp_band *bands = bp_reserve(frame->memory, &self->bands, cut->count, sizeof *bands);
    if (!keys || !order || !bands) {
        return BP_CUT_OUT_OF_MEMORY;
    }
    uint64_t *straddlers = (void *)(keys + 2 * length);
    uint32_t *copies = (uint32_t *)(straddlers + straddler_words);
    const bp_key_layout layout = make_key_layout(frame, cut, along, buckets);
    self->kernel->find_keys(frame->boxes, frame->count, &layout, keys, straddlers);
    const size_t copy_count = list_copies(frame, &layout, straddlers, keys, copies, capacity);
    if (copy_count > capacity) {
        return BP_CUT_DECLINED;
    }
    const bp_bucket_sort job = {
        .count = frame->count + copy_count, .keys = keys, .starts = keys + length, .order = order};
    const bool is_spread = bp_count_buckets(self->kernel, &job, buckets * cut->count,
                                            bp_frame_boxes(frame), along, &layout.keys);
    for (size_t i = 0; i < cut->count; i++) {
        bands[i] = (bp_band){.count = job.starts[(i + 1) * buckets] - job.starts[i * buckets],
                             .status = BP_BAND_SORTED,
                             .along = along};
    }
    if (!is_spread && !bp_equalise_keys(self->kernel, &job)) {
        return BP_CUT_DECLINED;
    }
    bp_place_keys(&job, copies, copy_count);
    return BP_CUT_MADE;
}

/* Gives each band its space in the pool, and its leaves. False when memory runs out. */
static bool lay_out(bp_bands_state *self, const bp_frame *frame, const bp_cut *cut) {
    size_t largest = 0;
    size_t total = 0;
    for (size_t i = 0; i < cut->count; i++) {
        bp_band *band = bp_band_at(self, i);
        band->offset = self->pool_words;
        self->pool_words += bp_words_for_columns(band->count);
        bp_assign_leaves(self, band);
        largest = BP_MAX(largest, band->count);
        total += band->count;
    }
    BP_ASSERT(total >= frame->count);
    if (!bp_reserve(frame->memory, &self->cuts, 1, sizeof *cut)) {
        return false;
    }
    *(bp_cut *)self->cuts.data = *cut;
    self->cut_count = 1;
    self->band_count = cut->count;
    /* Whether the largest band has at most twice the mean count. */
    self->is_even = largest * cut->count <= 2 * total;
    if (!bp_reserve(frame->memory, &self->pool, self->pool_words, sizeof(uint32_t))) {
        return false;
    }
    const size_t leaves_kept = 0;
    return bp_reserve_leaves(self, frame, leaves_kept);
}

/* Fills a band's columns from the boxes that `order` lists. If they would sweep badly, it stores
 * them as entries instead, for bands_sort.c to sort again. */
static void make_band(const bp_bands_state *self, const bp_frame *frame, bp_band *band,
                      const uint32_t *order) {
    const bp_columns columns = bp_band_columns(self, band);
    self->kernel->fill_columns(&columns, bp_frame_boxes(frame), order);
    if (bp_sweeps_badly(&columns)) {
        bp_entry *entries = bp_band_storage(self, band);
        for (size_t i = 0; i < band->count; i++) {
            entries[i] = bp_frame_entry(frame, bp_index_of(order[i]));
            entries[i].id |= order[i] & BP_COPY_FLAGS;
        }
        band->status = BP_BAND_UNSORTED;
        band->needs_resort = true;
        return;
    }
    if (frame->indices) {
        for (size_t i = 0; i < band->count; i++) {
            const uint32_t index = frame->indices[bp_index_of(order[i])];
            columns.id[i] = index | (order[i] & BP_COPY_FLAGS);
        }
    }
    bp_make_leaves(self, frame, band);
}

bp_cut_result bp_sort_directly(bp_bands_state *self, const bp_frame *frame, bp_cut cut) {
    BP_ASSERT(self->band_count == 0);
    if (!cut.even || frame->count > MAX_BOXES || bp_workers_for(frame->options, frame->count) > 1) {
        return BP_CUT_DECLINED;
    }
    const int along = bp_sparser_axis(&frame->summary);
    if (!bp_looks_spread(bp_frame_boxes(frame), &frame->summary.extent, along)) {
        return BP_CUT_DECLINED;
    }
    const bp_cut_result result = order_frame(self, frame, &cut, along);
    if (result != BP_CUT_MADE) {
        return result;
    }
    if (!lay_out(self, frame, &cut)) {
        return BP_CUT_OUT_OF_MEMORY;
    }
    const uint32_t *order = self->scratch.data;
    for (size_t i = 0; i < cut.count; i++) {
        bp_band *band = bp_band_at(self, i);
        if (band->count > 0) {
            make_band(self, frame, band, order);
            order += band->count;
        }
    }
    return BP_CUT_MADE;
}
