/* Bands: cut the world into strips some 16 boxes high, and sort and sweep within each. A strip is
 * small enough to sort in cache, and thin enough that a box's sweep is usually its next six
 * neighbours, which a kernel checks for eight boxes at a time. As in the grid, a box is copied
 * into every band that it touches, and flags on the copies keep a pair from being found twice.
 *
 *   bands_plan.c  chooses the axis and the edges, from the mean box or from a sample
 *   bands_cut.c   copies the boxes into their bands
 *   bands_sort.c  orders each band, and notices if it would sweep badly; it is then cut again
 *
 * Cost: linear in the boxes and the pairs.
 * Defeated by: long thin boxes of both directions that interleave without touching, like nested
 * frames. No cut separates them, so such a frame is handed to the bvh. */
#include "bands.h"

enum {
    MOST_ROUNDS = 6,        /* of cutting bands again */
    TOLERABLE_WASTE = 1500, /* checks a box, which take about as long as the bvh would */
};

/* Cuts a band again or, if that would not help, makes it final. False when memory runs out. */
static bool cut_again(bp_bands_state *self, const bp_frame *frame, size_t index) {
    bp_band *band = bp_band_at(self, index);
    bp_source boxes = bp_band_entries(self, band);
    bp_summary summary = self->kernel->measure(boxes);
    bp_cut cut;
    bool planned =
        bp_plan_cut(self, frame, boxes, band->stage == BP_BAND_CROWDED ? NULL : &summary, &cut);
    band->stage = BP_BAND_FINAL;
    return planned && (cut.count == 1 || bp_make_cut(self, frame, index, cut) != BP_ERROR_MEMORY);
}

static bool needs_cutting(const bp_band *band) {
    return band->stage == BP_BAND_CROWDED ||
           (band->stage == BP_BAND_FRESH && band->count > BP_LARGEST_BAND);
}

static bool make_first_cut(bp_bands_state *self, const bp_frame *frame) {
    bp_cut cut;
    bp_source boxes = {.first = frame->boxes, .stride = sizeof(bp_box), .count = frame->count};
    if (!bp_plan_cut(self, frame, boxes, &frame->summary, &cut)) {
        return false;
    }
    bp_status status = bp_make_cut(self, frame, BP_NONE, cut);
    if (status == BP_OVER_BUDGET) {
        status = bp_make_cut(self, frame, BP_NONE, (bp_cut){.count = 1});
    }
    return status == BP_OK;
}

static bool make_bands_ready(bp_bands_state *self, const bp_frame *frame) {
    for (int round = 0;; round++) {
        if (!bp_sort_bands(self, frame)) {
            return false;
        }
        bool waiting = false;
        for (size_t i = 0, end = self->band_count; i < end; i++) {
            if (!needs_cutting(bp_band_at(self, i))) {
                continue;
            }
            waiting = true;
            if (round >= MOST_ROUNDS) {
                bp_band_at(self, i)->stage = BP_BAND_FINAL;
            } else if (!cut_again(self, frame, i)) {
                return false;
            }
        }
        if (!waiting) {
            return true;
        }
    }
}

static size_t build(void *state, const bp_frame *frame) {
    bp_bands_state *self = state;
    self->kernel = frame->kernel;
    self->bounds = frame->bounds;
    self->cut_count = self->edge_count = self->band_count = self->pool_words = 0;
    if (!make_first_cut(self, frame) || !make_bands_ready(self, frame)) {
        return 0;
    }
    double waste = 0;
    for (size_t i = 0; i < self->band_count; i++) {
        waste += (double)bp_band_at(self, i)->waste;
    }
    self->tangled = waste > TOLERABLE_WASTE * (double)frame->count;
    return self->tangled ? bp_bvh.build(&self->tree, frame) : self->band_count;
}

static const bp_cut *cut_at(const bp_bands_state *self, size_t index) {
    return (const bp_cut *)self->cuts.data + index;
}

static bp_columns columns_of(const bp_bands_state *self, const bp_band *band) {
    return bp_columns_at(bp_band_storage(self, band), band->count, band->along);
}

static bool search(const void *state, size_t part, bp_worker *worker) {
    const bp_bands_state *self = state;
    if (self->tangled) {
        return bp_bvh.search(&self->tree, part, worker);
    }
    const bp_band *band = bp_band_at(self, part);
    if (band->stage == BP_BAND_CUT || band->count == 0) {
        return true;
    }
    bp_columns columns = columns_of(self, band);
    return self->kernel->sweep(&columns, worker);
}

static bool probe_cut(const bp_bands_state *self, const bp_cut *cut, uint32_t flags,
                      bp_probe *probe) {
    uint32_t first = bp_band_holding(self, cut, bp_min_on(&probe->region, cut->axis));
    uint32_t last = bp_band_holding(self, cut, bp_max_on(&probe->region, cut->axis));
    bool going = true;
    for (uint32_t i = first; going && i <= last; i++) {
        const bp_band *band = bp_band_at(self, cut->first_band + i);
        if (band->stage == BP_BAND_CUT) {
            going = probe_cut(self, cut_at(self, band->cut), flags, probe);
        } else if (band->count > 0) {
            bp_columns columns = columns_of(self, band);
            going = self->kernel->probe(&columns, flags, probe);
        }
        flags |= BP_BEGAN_EARLIER(cut->axis);
    }
    return going;
}

static bool region(const void *state, bp_probe *probe) {
    const bp_bands_state *self = state;
    return self->tangled ? bp_bvh.region(&self->tree, probe)
                         : probe_cut(self, cut_at(self, 0), 0, probe);
}

static bool list_cut(const bp_bands_state *self, const bp_cut *cut, bp_box area, uint32_t depth,
                     bp_cell_fn *on_cell, void *user) {
    float begin = bp_min_on(&area, cut->axis);
    const float limit = bp_max_on(&area, cut->axis);
    for (size_t i = 0; i < cut->count; i++) {
        float end = limit;
        if (i + 1 < cut->count) {
            end = cut->even ? bp_slot_edge(&cut->ruler, i + 1)
                            : ((const float *)self->edges.data)[cut->first_edge + i];
            end = BP_MAX(begin, BP_MIN(end, limit));
        }
        const bp_band *band = bp_band_at(self, cut->first_band + i);
        bool is_cut = band->stage == BP_BAND_CUT;
        bp_cell cell = {.box = bp_slice(area, cut->axis, begin, end),
                        .load = is_cut ? 0 : band->count,
                        .depth = depth};
        if (!on_cell(user, &cell) || (is_cut && !list_cut(self, cut_at(self, band->cut), cell.box,
                                                          depth + 1, on_cell, user))) {
            return false;
        }
        begin = end;
    }
    return true;
}

static bool cells(const void *state, bp_cell_fn *on_cell, void *user) {
    const bp_bands_state *self = state;
    return self->tangled ? bp_bvh.cells(&self->tree, on_cell, user)
                         : list_cut(self, cut_at(self, 0), self->bounds, 0, on_cell, user);
}

const bp_method_table bp_bands = {
    .name = "bands",
    .state_size = sizeof(bp_bands_state),
    .build = build,
    .search = search,
    .region = region,
    .cells = cells,
};
