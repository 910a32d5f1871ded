/* The part of kernel_body.h that pairs two bands of different sets, sorted along the same axis.
 * Each outer box is checked against a window of the inner band, which begins at the first block
 * that reaches it. Most boxes need only one window. */

enum { WINDOW = QUARTER };

/* The inner boxes from `first` on, with a bit for each that the outer box hit. */
typedef struct window {
    uint32_t first, hits;
} window;

INLINE window check_window(const bp_columns *outer, size_t row, const bp_columns *inner,
                           size_t first, bool strict) {
    const block box = splat_block(outer->min[row], outer->max[row], outer->min_across[row],
                                  outer->max_across[row]);
    window seen = {.first = (uint32_t)first};
    for (size_t lane = 0; lane < WINDOW; lane += BLOCK) {
        seen.hits |= collide(&box, inner, first + lane, strict) << lane;
    }
    return seen;
}

static bool trace_window(window seen, uint32_t id, const bp_columns *inner, const bp_join *join) {
    for (size_t i = 0; i < WINDOW && seen.first + i < inner->count; i++) {
        if (!bp_trace_join(join, id, inner->id[seen.first + i], seen.hits >> i & 1)) {
            return false;
        }
    }
    return true;
}

/* Reports a box's first window, and goes on through any others that it reaches. */
INLINE bool finish_row(const bp_columns *outer, size_t row, const bp_columns *inner, window seen,
                       const bp_join *join, bool strict, bool traced) {
    const uint32_t id = outer->id[row];
    for (;;) {
        if ((traced && !trace_window(seen, id, inner, join)) ||
            !report_quarter(id, inner->id + seen.first, seen.hits, join->order, join)) {
            return false;
        }
        if (!sweep_continues(inner, seen.first + WINDOW, outer->max[row], strict)) {
            return true;
        }
        if (!bp_may_continue(join->worker)) {
            return false;
        }
        seen = check_window(outer, row, inner, seen.first + WINDOW, strict);
        join->worker->checks += traced ? 0 : BP_MIN(inner->count - seen.first, WINDOW);
    }
}

/* For each outer box from `first` to `end`, counts the inner blocks that can be skipped: those that
 * end before this box, and every later one, begins. `*skip` comes in as the count for an earlier
 * box, and goes out as the count for the last. */
INLINE void count_skipped(const bp_columns *outer, size_t first, size_t end,
                          const bp_columns *inner, size_t *skip, uint32_t *counts) {
    enum { VECTORS = BP_LEAF_BOXES / WIDTH };
    vector suffix_mins[VECTORS];
    vector sums[VECTORS];
    while (inner->prefix_max[*skip] < outer->suffix_min[first]) {
        ++*skip;
    }
    for (size_t v = 0; v < VECTORS; v++) {
        suffix_mins[v] = load(outer->suffix_min + BP_MIN(first + v * WIDTH, end));
        sums[v] = splat((float)*skip);
    }
    for (; inner->prefix_max[*skip] < outer->suffix_min[end - 1]; ++*skip) {
        for (size_t v = 0; v < VECTORS; v++) {
            sums[v] = blend(less_than(splat(inner->prefix_max[*skip]), suffix_mins[v]),
                            add(sums[v], splat(1)), sums[v]);
        }
    }
    for (size_t v = 0; v < VECTORS; v++) {
        store_ints(counts + v * WIDTH, to_ints(sums[v]));
    }
}

/* Checks the boxes from `first` on that have a bit in `rows`. Every box's first window is checked
 * before any is reported, so that no branch depends on a check. */
INLINE bool merge_rows(const bp_columns *outer, size_t first, uint64_t rows,
                       const bp_columns *inner, size_t *skip, const bp_join *join, bool strict,
                       bool traced) {
    uint32_t skipped[BP_LEAF_BOXES];
    count_skipped(outer, first, first + bp_highest_bit(rows) + 1, inner, skip, skipped);
    window seen[BP_LEAF_BOXES];
    uint64_t unfinished = traced ? rows : 0;
    uint64_t checks = 0;
    for (; rows; rows &= rows - 1) {
        const size_t i = bp_lowest_bit(rows);
        const size_t start = (size_t)skipped[i] * BP_LANES;
        seen[i] = check_window(outer, first + i, inner, start, strict);
        const bool goes_on = sweep_continues(inner, start + WINDOW, outer->max[first + i], strict);
        unfinished |= (uint64_t)((seen[i].hits | goes_on) != 0) << i;
        checks += BP_MIN(inner->count - start, WINDOW);
    }
    join->worker->checks += traced ? 0 : checks;
    for (; unfinished; unfinished &= unfinished - 1) {
        const size_t i = bp_lowest_bit(unfinished);
        if (!finish_row(outer, first + i, inner, seen[i], join, strict, traced)) {
            return false;
        }
    }
    return true;
}

INLINE bool merge_as(bp_columns outer, bp_columns inner, const bp_box *bounds, const bp_join *join,
                     bool strict, bool traced) {
    const int along = inner.along;
    const block region = splat_block(bp_min_on(bounds, along), bp_max_on(bounds, along),
                                     bp_min_on(bounds, 1 - along), bp_max_on(bounds, 1 - along));
    size_t skip = 0;
    for (size_t first = 0; first < outer.count; first += BP_LEAF_BOXES) {
        const size_t end = BP_MIN(first + BP_LEAF_BOXES, outer.count);
        uint64_t rows = 0;
        for (size_t row = first; row < end; row += BLOCK) {
            rows |= (uint64_t)collide(&region, &outer, row, false) << (row - first);
        }
        join->worker->node_tests += end - first;
        if (rows && !(bp_may_continue(join->worker) &&
                      merge_rows(&outer, first, rows, &inner, &skip, join, strict, traced))) {
            return false;
        }
    }
    return true;
}

KERNEL_TARGET static bool merge(const bp_columns *outer, const bp_columns *inner,
                                const bp_box *bounds, const bp_join *join) {
    const bp_job *job = join->worker->job;
    if (WIDTH == 1 && job->search.on_check) {
        return merge_as(*outer, *inner, bounds, join, job->strict, true);
    }
    return job->strict ? merge_as(*outer, *inner, bounds, join, true, false)
                       : merge_as(*outer, *inner, bounds, join, false, false);
}
