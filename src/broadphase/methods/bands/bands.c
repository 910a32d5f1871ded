/* Bands: cut the world into strips some 16 boxes high, and sort and sweep within each. A strip is
 * small enough to sort in cache, and thin enough that a box's sweep is usually its next six
 * neighbours, which a kernel checks for eight boxes at a time. As in the grid, a box is copied
 * into every band that it touches, and flags on the copies keep a pair from being found twice.
 *
 *   bands_plan.c  chooses the axis and the edges, from the mean box or from a sample
 *   bands_cut.c   copies the boxes into their bands
 *   bands_sort.c  orders each band, and notices if it would sweep badly; it is then cut again
 *   bands_leaves.c  puts a hierarchy over runs of the sorted boxes, for walks and joins
 *
 * Cost: linear in the boxes and the pairs.
 * Defeated by: long thin boxes of both directions that interleave without touching, like nested
 * frames. No cut separates them, so such a frame is handed to the bvh. */
#include "bands.h"
#include "parallel.h"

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
    self->has_layers = frame->filters != NULL;
    self->bounds = frame->bounds;
    self->cut_count = self->edge_count = self->band_count = self->pool_words = self->leaf_room = 0;
    if (!make_first_cut(self, frame) || !make_bands_ready(self, frame) ||
        !bp_join_leaves(self, frame)) {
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

static bool search(const void *state, size_t part, bp_worker *worker) {
    const bp_bands_state *self = state;
    if (self->tangled) {
        return bp_bvh.search(&self->tree, part, worker);
    }
    const bp_band *band = bp_band_at(self, part);
    if (band->stage == BP_BAND_CUT || band->count == 0) {
        return true;
    }
    bp_columns columns = bp_band_columns(self, band);
    return self->kernel->sweep(&columns, worker);
}

static float edge_before(const bp_bands_state *self, const bp_cut *cut, size_t band, bp_box area) {
    float min = bp_min_on(&area, cut->axis);
    float max = bp_max_on(&area, cut->axis);
    if (band == 0 || band == cut->count) {
        return band == 0 ? min : max;
    }
    float edge = cut->even ? bp_slot_edge(&cut->ruler, band)
                           : ((const float *)self->edges.data)[cut->first_edge + band - 1];
    return BP_MAX(min, BP_MIN(edge, max));
}

/* A band of a cut that divides `parent`. */
static bp_cell cell_of(const bp_bands_state *self, const bp_cut *cut, size_t index,
                       const bp_cell *parent) {
    const bp_band *band = bp_band_at(self, cut->first_band + index);
    return (bp_cell){.box = bp_slice(parent->box, cut->axis,
                                     edge_before(self, cut, index, parent->box),
                                     edge_before(self, cut, index + 1, parent->box)),
                     .load = band->stage == BP_BAND_CUT ? 0 : band->count,
                     .depth = parent->depth + (cut != cut_at(self, 0))};
}

/* `parent` is only for the trace. */
static bool probe_cut(const bp_bands_state *self, const bp_cut *cut, const bp_cell *parent,
                      uint32_t flags, bp_probe *probe) {
    uint32_t first = bp_band_holding(self, cut, bp_min_on(&probe->region, cut->axis));
    uint32_t last = bp_band_holding(self, cut, bp_max_on(&probe->region, cut->axis));
    for (uint32_t i = first; i <= last; i++, flags |= BP_BEGAN_EARLIER(cut->axis)) {
        const bp_band *band = bp_band_at(self, cut->first_band + i);
        bp_cell cell = *parent;
        if (probe->trace) {
            cell = cell_of(self, cut, i, parent);
            if (!bp_trace_cell(probe, cell.box, cell.load, cell.depth)) {
                return false;
            }
        }
        bp_columns columns = bp_band_columns(self, band);
        if (band->stage == BP_BAND_CUT
                ? !probe_cut(self, cut_at(self, band->cut), &cell, flags, probe)
                : band->count > 0 && !self->kernel->probe(&columns, flags, probe)) {
            return false;
        }
    }
    return true;
}

static bool region(const void *state, bp_probe *probe) {
    const bp_bands_state *self = state;
    /* Open ground, or a mask that few boxes match, is ruled out sooner by the hierarchy. A join,
     * whose probes have a `visit`, has been there already. */
    if (!probe->visit && (!self->is_even || (self->has_layers && probe->mask != BP_ALL_LAYERS)) &&
        !self->kernel->reaches_leaf(&self->hierarchy, self->hierarchy.root, probe)) {
        return true;
    }
    return self->tangled
               ? bp_bvh.region(&self->tree, probe)
               : probe_cut(self, cut_at(self, 0), &(bp_cell){.box = self->bounds}, 0, probe);
}

static bool walk_boxes(const void *state, const bp_box *extent, bp_walk *walk) {
    (void)extent;
    const bp_bands_state *self = state;
    return self->kernel->walk(&self->hierarchy, walk);
}

static bool join_bands(const void *asking, uint32_t share, uint32_t shares, const void *asked,
                       bp_join *join) {
    const bp_bands_state *self = asking;
    const bp_hierarchy *other = &((const bp_bands_state *)asked)->hierarchy;
    const size_t end = bp_share_start(self->band_count, share + 1, shares);
    for (size_t i = bp_share_start(self->band_count, share, shares); i < end; i++) {
        const bp_band *band = bp_band_at(self, i);
        for (size_t leaf = 0; leaf < band->leaf_count; leaf++) {
            if (!self->kernel->join(&self->hierarchy,
                                    &self->hierarchy.leaves[band->first_leaf + leaf], other,
                                    join)) {
                return false;
            }
        }
    }
    return true;
}

static bool list_cut(const bp_bands_state *self, const bp_cut *cut, const bp_cell *parent,
                     bp_cell_fn *on_cell, void *user) {
    for (size_t i = 0; i < cut->count; i++) {
        const bp_band *band = bp_band_at(self, cut->first_band + i);
        bp_cell cell = cell_of(self, cut, i, parent);
        if (!on_cell(user, &cell) ||
            (band->stage == BP_BAND_CUT &&
             !list_cut(self, cut_at(self, band->cut), &cell, on_cell, user))) {
            return false;
        }
    }
    return true;
}

static bool cells(const void *state, bp_cell_fn *on_cell, void *user) {
    const bp_bands_state *self = state;
    return self->tangled
               ? bp_bvh.cells(&self->tree, on_cell, user)
               : list_cut(self, cut_at(self, 0), &(bp_cell){.box = self->bounds}, on_cell, user);
}

const bp_method_table bp_bands = {
    .name = "bands",
    .state_size = sizeof(bp_bands_state),
    .build = build,
    .search = search,
    .region = region,
    .walk = walk_boxes,
    .join = join_bands,
    .cells = cells,
};
