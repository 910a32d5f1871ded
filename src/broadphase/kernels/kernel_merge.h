/* The part of kernel_body.h that pairs two bands of different sets, sorted along the same axis.
 * Each asking box is checked against a window of the other band, which begins at the first block
 * that reaches it. For most, one window is all. */

enum { WINDOW = QUARTER };

/* The asked boxes from `first` on, and a bit for each that an asking one hit. */
typedef struct window {
    uint32_t first, hits;
} window;

INLINE window check_window(const bp_columns *asking, size_t row, const bp_columns *asked,
                           size_t first, bool strict) {
    const block box = splat_block(asking->min[row], asking->max[row], asking->min_across[row],
                                  asking->max_across[row]);
    window seen = {.first = (uint32_t)first};
    for (size_t lane = 0; lane < WINDOW; lane += BLOCK) {
        seen.hits |= collide(&box, asked, first + lane, strict) << lane;
    }
    return seen;
}

static bool trace_window(window seen, uint32_t id, const bp_columns *asked, const bp_join *join) {
    for (size_t i = 0; i < WINDOW && seen.first + i < asked->count; i++) {
        if (!bp_trace_joined(join, id, asked->id[seen.first + i], seen.hits >> i & 1)) {
            return false;
        }
    }
    return true;
}

/* Reports a box's first window, and goes on through any others that it reaches. */
INLINE bool finish_row(const bp_columns *asking, size_t row, const bp_columns *asked, window seen,
                       const bp_join *join, bool strict, bool traced) {
    const uint32_t id = asking->id[row];
    for (;;) {
        if ((traced && !trace_window(seen, id, asked, join)) ||
            !report_quarter(id, asked->id + seen.first, seen.hits, join->order, join)) {
            return false;
        }
        if (!is_ahead(asked, seen.first + WINDOW, asking->max[row], strict)) {
            return true;
        }
        if (!bp_may_continue(join->worker)) {
            return false;
        }
        seen = check_window(asking, row, asked, seen.first + WINDOW, strict);
        join->worker->checks += traced ? 0 : BP_MIN(asked->count - seen.first, WINDOW);
    }
}

/* For each box from `first` to `end`, the number of asked blocks that end before it and every later
 * box. `*passed` is that number for an earlier box, and becomes the last one's. */
INLINE void count_passed(const bp_columns *asking, size_t first, size_t end,
                         const bp_columns *asked, size_t *passed, uint32_t *counts) {
    enum { VECTORS = BP_LEAF_BOXES / WIDTH };
    vector floors[VECTORS];
    vector sums[VECTORS];
    while (asked->reach[*passed] < asking->floor[first]) {
        ++*passed;
    }
    for (size_t v = 0; v < VECTORS; v++) {
        floors[v] = load(asking->floor + BP_MIN(first + v * WIDTH, end));
        sums[v] = splat((float)*passed);
    }
    for (; asked->reach[*passed] < asking->floor[end - 1]; ++*passed) {
        for (size_t v = 0; v < VECTORS; v++) {
            sums[v] = choose(below(splat(asked->reach[*passed]), floors[v]), add(sums[v], splat(1)),
                             sums[v]);
        }
    }
    for (size_t v = 0; v < VECTORS; v++) {
        store_whole(counts + v * WIDTH, truncated(sums[v]));
    }
}

/* Checks the boxes from `first` on that have a bit in `rows`. All the first windows come first, so
 * that no branch waits for one. */
INLINE bool merge_rows(const bp_columns *asking, size_t first, uint64_t rows,
                       const bp_columns *asked, size_t *passed, const bp_join *join, bool strict,
                       bool traced) {
    uint32_t behind[BP_LEAF_BOXES];
    count_passed(asking, first, first + bp_highest_bit(rows) + 1, asked, passed, behind);
    window seen[BP_LEAF_BOXES];
    uint64_t unfinished = traced ? rows : 0;
    uint64_t checks = 0;
    for (; rows; rows &= rows - 1) {
        const size_t i = bp_lowest_bit(rows);
        const size_t start = (size_t)behind[i] * BP_LANES;
        seen[i] = check_window(asking, first + i, asked, start, strict);
        const bool goes_on = is_ahead(asked, start + WINDOW, asking->max[first + i], strict);
        unfinished |= (uint64_t)((seen[i].hits | goes_on) != 0) << i;
        checks += BP_MIN(asked->count - start, WINDOW);
    }
    join->worker->checks += traced ? 0 : checks;
    for (; unfinished; unfinished &= unfinished - 1) {
        const size_t i = bp_lowest_bit(unfinished);
        if (!finish_row(asking, first + i, asked, seen[i], join, strict, traced)) {
            return false;
        }
    }
    return true;
}

INLINE bool merge_as(bp_columns asking, bp_columns asked, const bp_box *bounds, const bp_join *join,
                     bool strict, bool traced) {
    const int along = asked.along;
    const block region = splat_block(bp_min_on(bounds, along), bp_max_on(bounds, along),
                                     bp_min_on(bounds, 1 - along), bp_max_on(bounds, 1 - along));
    size_t passed = 0;
    for (size_t first = 0; first < asking.count; first += BP_LEAF_BOXES) {
        const size_t end = BP_MIN(first + BP_LEAF_BOXES, asking.count);
        uint64_t rows = 0;
        for (size_t row = first; row < end; row += BLOCK) {
            rows |= (uint64_t)collide(&region, &asking, row, false) << (row - first);
        }
        join->worker->node_tests += end - first;
        if (rows && !(bp_may_continue(join->worker) &&
                      merge_rows(&asking, first, rows, &asked, &passed, join, strict, traced))) {
            return false;
        }
    }
    return true;
}

KERNEL_TARGET static bool merge(const bp_columns *asking, const bp_columns *asked,
                                const bp_box *bounds, const bp_join *join) {
    const bp_job *job = join->worker->job;
    if (job->search.on_check) {
        return merge_as(*asking, *asked, bounds, join, job->strict, true);
    }
    return job->strict ? merge_as(*asking, *asked, bounds, join, true, false)
                       : merge_as(*asking, *asked, bounds, join, false, false);
}
