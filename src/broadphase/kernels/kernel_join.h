/* The part of kernel_body.h that pairs the boxes of two leaves. The side with more boxes, `many`,
 * is taken a quarter of a leaf at a time. Unless the other side, `few`, is very small, its boxes
 * are first tested against each quarter's bounds. */

enum { QUARTER = BP_MAX_WIDTH, FEW_BOXES = 12 };

KERNEL_TARGET static uint64_t find_touching(const bp_columns *leaf, uint64_t among,
                                            const bp_box *box) {
    const block region = splat_box(box);
    return collide_among(&region, leaf, among, false);
}

/* A bit for each box of the quarter at `first` that box `i` must be checked against. Within its own
 * leaf, those are only the boxes after it. */
static inline uint64_t candidates_for(size_t i, size_t first, uint64_t among, bool same_leaf) {
    return same_leaf ? among & (UINT64_MAX << 1 << i) >> first : among;
}

/* Each record is a box's index << QUARTER, with a bit for each of its hits. A 0 ends the list. */
static bool trace_quarter(bp_leaf_subset few, const uint32_t *others, size_t first, uint64_t among,
                          const uint32_t *record, const bp_join *join, bool same_leaf) {
    for (uint64_t left = few.bits; left; left &= left - 1) {
        const size_t i = bp_lowest_bit(left);
        const uint32_t id = few.columns->id[i];
        const uint32_t hits = *record && *record >> QUARTER == i ? *record++ : 0;
        for (uint64_t inner = candidates_for(i, first, among, same_leaf); inner;
             inner &= inner - 1) {
            const size_t lane = bp_lowest_bit(inner);
            if (!bp_trace_join(join, id, others[first + lane], hits >> lane & 1)) {
                return false;
            }
        }
    }
    return true;
}

/* Reports the hits that are not repeats according to bp_is_join_repeat. */
INLINE bool report_quarter(uint32_t id, const uint32_t *others, unsigned hits, bp_pair_order order,
                           const bp_join *join) {
    if (!join->same_cell) {
        hits = id & BP_COPY_FLAGS ? 0 : hits;
        id |= BP_COPY_FLAGS;
    }
    bp_worker *worker = join->worker;
    size_t batched = worker->batched;
    bool running = true;
    for (size_t lane = 0; running && lane < QUARTER; lane += BLOCK) {
        running = report_block(&id, 0, others + lane, hits >> lane & ((1U << BLOCK) - 1), order,
                               &batched, worker);
    }
    worker->batched = batched;
    return running;
}

/* Checks the boxes of `few` against those from `first` on that have a bit in `among`, and returns
 * the number of checks. None is reported yet, so that no branch depends on a check. */
INLINE uint64_t check_quarter(bp_leaf_subset few, const bp_columns *many, size_t first,
                              uint64_t among, bool same_leaf, uint32_t *records, bool strict) {
    const bp_columns own = *few.columns;
    block quarter[QUARTER / BLOCK];
    for (size_t lane = 0; lane < QUARTER; lane += BLOCK) {
        quarter[lane / BLOCK] = load_block(many, first + lane);
    }
    uint64_t checks = same_leaf ? 0 : bp_count_bits(few.bits) * bp_count_bits(among);
    for (uint64_t left = few.bits; left; left &= left - 1) {
        const size_t i = bp_lowest_bit(left);
        const block box = splat_block(own.min[i], own.max[i], own.min_across[i], own.max_across[i]);
        const uint64_t inner = candidates_for(i, first, among, same_leaf);
        unsigned hits = 0;
        for (size_t lane = 0; lane < QUARTER; lane += BLOCK) {
            hits |= collide_blocks(&box, &quarter[lane / BLOCK], strict) << lane;
        }
        hits &= (unsigned)inner;
        checks += same_leaf ? bp_count_bits(inner) : 0;
        *records = (uint32_t)i << QUARTER | hits;
        records += hits != 0;
    }
    *records = 0;
    return checks;
}

INLINE bool pair_quarter(bp_leaf_subset few, const bp_columns *many, size_t first, uint64_t among,
                         bool same_leaf, bp_pair_order order, const bp_join *join) {
    uint32_t records[BP_LEAF_BOXES + 1];
    const uint64_t checks = join->worker->job->strict
                                ? check_quarter(few, many, first, among, same_leaf, records, true)
                                : check_quarter(few, many, first, among, same_leaf, records, false);
    if (!join->worker->job->search.on_check) {
        join->worker->checks += checks;
    } else if (!trace_quarter(few, many->id, first, among, records, join, same_leaf)) {
        return false;
    }
    for (const uint32_t *record = records; *record; record++) {
        if (!report_quarter(few.columns->id[*record >> QUARTER], many->id + first,
                            *record & ((1U << QUARTER) - 1), order, join)) {
            return false;
        }
    }
    return true;
}

KERNEL_TARGET static bool pair_leaves(const bp_leaf_subset *outer, const bp_leaf_subset *inner,
                                      const bp_join *join) {
    if (!bp_may_continue(join->worker)) {
        return false;
    }
    const bool same_leaf = !inner;
    const bool few_is_outer = same_leaf || bp_count_bits(outer->bits) <= bp_count_bits(inner->bits);
    const bp_leaf_subset few = *(few_is_outer ? outer : inner);
    const bp_leaf_subset many = *(few_is_outer && inner ? inner : outer);
    const bp_pair_order order = few_is_outer || join->order == BP_LOWER_FIRST ? join->order
                                : join->order == BP_OUTER_FIRST               ? BP_INNER_FIRST
                                                                              : BP_OUTER_FIRST;
    const bool test_bounds = bp_count_bits(few.bits) > FEW_BOXES;
    for (uint64_t left = many.bits; left;) {
        const size_t first = bp_lowest_bit(left);
        const uint64_t among = left >> first & ((1U << QUARTER) - 1);
        left ^= among << first;
        bp_leaf_subset near = few;
        near.bits &= same_leaf ? UINT64_MAX >> (63 - bp_highest_bit(among << first)) : UINT64_MAX;
        if (test_bounds && first + QUARTER <= many.columns->count) {
            const bp_box bounds = vector_bounds(many.columns, first, QUARTER, 0);
            join->worker->node_tests += bp_count_bits(near.bits);
            near.bits = find_touching(few.columns, near.bits, &bounds);
        }
        if (!pair_quarter(near, many.columns, first, among, same_leaf, order, join)) {
            return false;
        }
    }
    return true;
}
