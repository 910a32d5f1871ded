/* Bands: cut the world into strips about 16 boxes high, and sort and sweep within each. A band is
 * small enough to sort in cache. It is so thin that each box usually needs checking against only
 * the next six. A SIMD kernel sweeps up to 16 boxes at once. As in the grid, a box is copied into
 * every band that it touches, and flags on the copies keep a pair from being reported twice.
 * docs/bands.md explains it with pictures, and lists what each file does.
 *
 * A band that would sweep badly is cut again. If no cut would help, it becomes a tree band, whose
 * pairs are found through a bounding-volume tree.
 *
 * Cost: linear in the boxes and the pairs.
 * Defeated by: long thin boxes of both directions that interleave without touching, like nested
 * frames. No cut separates them, and a tree band costs several times what a sweep does. */
#include "bands.h"
#include "parallel.h"

enum { MAX_DEPTH = 6 }; /* of cuts within cuts */

/* Cuts the whole frame into bands. It tries the fast path, then the general one, and last a single
 * band. False when memory runs out. */
static bool make_first_cut(bp_bands_state *self, const bp_frame *frame) {
    bp_cut cut;
    if (!bp_plan_cut(self, frame, bp_frame_boxes(frame), &frame->summary, &cut)) {
        return false;
    }
    bp_cut_result result = bp_sort_directly(self, frame, cut);
    if (result == BP_CUT_DECLINED) {
        result = bp_make_cut(self, frame, BP_NONE, cut);
    }
    if (result == BP_CUT_DECLINED) {
        result = bp_make_cut(self, frame, BP_NONE, (bp_cut){.count = 1});
    }
    /* A single band makes no copies, so it is never declined. */
    BP_ASSERT(result != BP_CUT_DECLINED);
    if (result != BP_CUT_MADE) {
        return false;
    }
    if (cut.count == 1 && frame->count > BP_MAX_BAND_BOXES) {
        /* The planner found no cut that helps. With the band's depth at its limit, recut_if_needed
         * does not try again. */
        bp_band_at(self, 0)->depth = MAX_DEPTH;
    }
    return true;
}

/* Cuts a band again if it is too large or crowded, and a cut would help. Otherwise a crowded band
 * becomes a tree band. False when memory runs out. */
static bool recut_if_needed(bp_bands_state *self, const bp_frame *frame, size_t index) {
    bp_band *band = bp_band_at(self, index);
    const bp_span boxes = bp_band_entries(self, band);
    const bool may_cut = band->depth < MAX_DEPTH;
    bp_cut cut = {.count = 1};
    if (band->status == BP_BAND_CROWDED) {
        if (may_cut && !bp_plan_from_sample(self, frame, boxes, &cut)) {
            return false;
        }
        band->status = BP_BAND_UNSORTED;
        band->uses_tree = true; /* this has no effect if the band is cut below */
    } else if (band->status == BP_BAND_UNSORTED && band->count > BP_MAX_BAND_BOXES && may_cut) {
        const bp_summary summary = self->kernel->measure(boxes);
        if (!bp_plan_cut(self, frame, boxes, &summary, &cut)) {
            return false;
        }
    }
    if (cut.count == 1) {
        return true;
    }
    return bp_make_cut(self, frame, index, cut) != BP_CUT_OUT_OF_MEMORY;
}

/* Cuts and sorts bands until every one is either sorted or cut into smaller bands. This takes
 * several rounds, because sorting may show that a band is crowded and must be cut again. False when
 * memory runs out. */
static bool sort_and_recut(bp_bands_state *self, const bp_frame *frame) {
    for (;;) {
        bool any_unsorted = false;
        for (size_t i = 0; i < self->band_count; i++) {
            if (!recut_if_needed(self, frame, i)) {
                return false;
            }
            if (bp_band_at(self, i)->status == BP_BAND_UNSORTED) {
                any_unsorted = true;
            }
        }
        if (!any_unsorted) {
            return true;
        }
        if (!bp_sort_bands(self, frame)) {
            return false;
        }
    }
}

static size_t build(void *state, const bp_frame *frame) {
    bp_bands_state *self = state;
    self->kernel = frame->kernel;
    self->has_layers = frame->filters != NULL;
    self->bounds = frame->bounds;
    self->cut_count = 0;
    self->edge_count = 0;
    self->band_count = 0;
    self->pool_words = 0;
    self->leaf_capacity = 0;
    if (!make_first_cut(self, frame)) {
        return 0;
    }
    if (!sort_and_recut(self, frame)) {
        return 0;
    }
    if (!bp_build_tree(self, frame)) {
        return 0;
    }
    return self->band_count;
}

static bool search(const void *state, size_t part, bp_worker *worker) {
    const bp_bands_state *self = state;
    const bp_band *band = bp_band_at(self, part);
    if (band->status == BP_BAND_CUT || band->count == 0) {
        return true;
    }
    if (band->uses_tree) {
        return bp_search_tree_band(self, band, worker);
    }
    bp_columns columns = bp_band_columns(self, band);
    return bp_kernel_for(worker, self->kernel)->sweep(&columns, worker);
}

/* Where band number `band` of a cut begins, clamped to `area`. */
static float edge_before(const bp_bands_state *self, const bp_cut *cut, size_t band, bp_box area) {
    float min = bp_min_on(&area, cut->axis);
    float max = bp_max_on(&area, cut->axis);
    if (band == 0) {
        return min;
    }
    if (band == cut->count) {
        return max;
    }
    float edge = cut->even ? bp_bin_edge(&cut->binning, band) : bp_cut_edges(self, cut)[band - 1];
    return BP_MAX(min, BP_MIN(edge, max));
}

/* The cell to draw for band `index` of a cut, which divides the cell `parent`. */
static bp_cell cell_of(const bp_bands_state *self, const bp_cut *cut, size_t index,
                       const bp_cell *parent) {
    const bp_band *band = bp_band_at(self, cut->first_band + index);
    const float min = edge_before(self, cut, index, parent->box);
    const float max = edge_before(self, cut, index + 1, parent->box);
    const bool is_first_cut = cut == bp_cut_at(self, 0);
    return (bp_cell){.box = bp_slice(parent->box, cut->axis, min, max),
                     .load = band->status == BP_BAND_CUT ? 0 : band->count,
                     .depth = is_first_cut ? parent->depth : parent->depth + 1};
}

static bool query_tree(const bp_bands_state *self, uint32_t child, uint32_t flags,
                       bp_query *query) {
    if (child & BP_IS_LEAF) {
        const bp_columns leaf =
            bp_leaf_columns(&self->tree, &self->tree.leaves[child & ~BP_IS_LEAF]);
        return self->kernel->queries->query_leaf(&leaf, flags, query);
    }
    const bp_node *node = &self->tree.nodes[child];
    const unsigned touched = self->kernel->queries->touched_children(node, &query->region);
    for (unsigned rest = touched; rest != 0; rest &= rest - 1) {
        const size_t lane = bp_lowest_bit(rest);
        if (!query_tree(self, node->children[lane], flags, query)) {
            return false;
        }
    }
    return true;
}

static bool query_band(const bp_bands_state *self, const bp_band *band, uint32_t flags,
                       bp_query *query) {
    if (band->uses_tree) {
        return query_tree(self, band->root, flags, query);
    }
    if (band->count == 0) {
        return true;
    }
    const bp_columns columns = bp_band_columns(self, band);
    return self->kernel->queries->query_columns(&columns, flags, query);
}

/* Queries each band of a cut that the region touches. `parent` is the cell that the cut divides,
 * and is used only for the trace. */
static bool query_cut(const bp_bands_state *self, const bp_cut *cut, const bp_cell *parent,
                      uint32_t flags, bp_query *query) {
    uint32_t first = bp_band_holding(self, cut, bp_min_on(&query->region, cut->axis));
    uint32_t last = bp_band_holding(self, cut, bp_max_on(&query->region, cut->axis));
    for (uint32_t i = first; i <= last; i++) {
        const bp_band *band = bp_band_at(self, cut->first_band + i);
        bp_cell cell = *parent;
        if (query->trace) {
            cell = cell_of(self, cut, i, parent);
            if (!bp_trace_cell(query, cell.box, cell.load, cell.depth)) {
                return false;
            }
        }
        bool running;
        if (band->status == BP_BAND_CUT) {
            running = query_cut(self, bp_cut_at(self, band->cut), &cell, flags, query);
        } else {
            running = query_band(self, band, flags, query);
        }
        if (!running) {
            return false;
        }
        /* From the second band on, mark the region as having begun in an earlier band. A box with
         * the same mark was reported in that earlier band, and is skipped. */
        flags |= BP_BEGAN_EARLIER(cut->axis);
    }
    return true;
}

static bool region(const void *state, bp_query *query) {
    const bp_bands_state *self = state;
    /* `tree` is a bounding-volume tree over all the boxes. It shows quickly that no box is near
     * the region, or that none there matches the mask. Asking the tree first pays only if the boxes
     * are unevenly spread, or there is a mask. It does not pay for a search between groups of
     * boxes, which sets `visit`, and has already tested the group's extent. */
    const bool is_masked = self->has_layers && query->mask != BP_ALL_LAYERS;
    const bool asks_tree_first = !query->visit && (!self->is_even || is_masked);
    if (asks_tree_first &&
        !self->kernel->queries->touches_leaf(&self->tree, self->tree.root, query)) {
        return true;
    }
    const uint32_t no_flags = 0;
    return query_cut(self, bp_cut_at(self, 0), &(bp_cell){.box = self->bounds}, no_flags, query);
}

static bool walk_boxes(const void *state, const bp_box *extent, bp_walk *walk) {
    (void)extent;
    const bp_bands_state *self = state;
    return self->kernel->queries->walk(&self->tree, walk);
}

static bool list_cut(const bp_bands_state *self, const bp_cut *cut, const bp_cell *parent,
                     bp_query *query) {
    for (size_t i = 0; i < cut->count; i++) {
        const bp_band *band = bp_band_at(self, cut->first_band + i);
        bp_cell cell = cell_of(self, cut, i, parent);
        if (!bp_trace_cell(query, cell.box, cell.load, cell.depth)) {
            return false;
        }
        if (band->status != BP_BAND_CUT) {
            continue;
        }
        if (!list_cut(self, bp_cut_at(self, band->cut), &cell, query)) {
            return false;
        }
    }
    return true;
}

static bool cells(const void *state, bp_query *query) {
    const bp_bands_state *self = state;
    return list_cut(self, bp_cut_at(self, 0), &(bp_cell){.box = self->bounds}, query);
}

const bp_method_table bp_bands = {
    .name = "bands",
    .state_size = sizeof(bp_bands_state),
    .build = build,
    .search = search,
    .region = region,
    .walk = walk_boxes,
    .join = bp_join_bands,
    .cells = cells,
};
