/* The part of kernel_body.h that pairs the boxes of two leaves. The second is taken in quarters,
 * and if many boxes ask, each quarter is asked only by those that touch its bounds. */

enum { QUARTER = BP_WIDEST, FEW_ASKING = 12 };

KERNEL_TARGET static uint64_t find_near(const bp_columns *leaf, uint64_t among, const bp_box *box) {
    const block region = splat_box(box);
    return collide_among(&region, leaf, among, false);
}

/* Those of `among`, which is a quarter from `first` on, that box `i` is checked against. */
static inline uint64_t asked_by(size_t i, size_t first, uint64_t among, bool same_leaf) {
    return same_leaf ? among & (UINT64_MAX << 1 << i) >> first : among;
}

/* A note is a box's place, and below it a bit for each hit. The last is followed by a 0. */
static bool trace_quarter(bp_some_boxes few, const uint32_t *others, size_t first, uint64_t among,
                          const uint32_t *note, const bp_join *join, bool same_leaf) {
    for (uint64_t left = few.bits; left; left &= left - 1) {
        const size_t i = bp_lowest_bit(left);
        const uint32_t id = few.columns->id[i];
        const uint32_t hits = *note && *note >> QUARTER == i ? *note++ : 0;
        for (uint64_t asked = asked_by(i, first, among, same_leaf); asked; asked &= asked - 1) {
            const size_t lane = bp_lowest_bit(asked);
            if (!bp_trace_joined(join, id, others[first + lane], hits >> lane & 1)) {
                return false;
            }
        }
    }
    return true;
}

/* Reports the hits that bp_is_joined_repeat would keep. */
INLINE bool report_quarter(uint32_t id, const uint32_t *others, unsigned hits, bp_pair_order order,
                           const bp_join *join) {
    if (!join->is_one_cell) {
        hits = id & BP_FLAGS ? 0 : hits;
        id |= BP_FLAGS;
    }
    bp_worker *worker = join->worker;
    size_t held = worker->held;
    bool going = true;
    for (size_t lane = 0; going && lane < QUARTER; lane += BLOCK) {
        going = report_block(&id, 0, others + lane, hits >> lane & ((1U << BLOCK) - 1), order,
                             &held, worker);
    }
    worker->held = held;
    return going;
}

/* Checks the boxes of `few` against those from `first` on that have a bit in `among`. */
INLINE bool pair_quarter(bp_some_boxes few, const bp_columns *many, size_t first, uint64_t among,
                         bool few_ask, const bp_join *join, bool strict, bool same_leaf) {
    const bp_columns own = *few.columns;
    const bp_columns theirs = *many;
    block quarter[QUARTER / BLOCK];
    for (size_t lane = 0; lane < QUARTER; lane += BLOCK) {
        quarter[lane / BLOCK] = load_block(&theirs, first + lane);
    }
    /* All the checks come first, so that no branch waits for one. */
    uint32_t notes[BP_LEAF_BOXES + 1];
    size_t noted = 0;
    uint64_t checks = same_leaf ? 0 : bp_count_bits(few.bits) * bp_count_bits(among);
    for (uint64_t left = few.bits; left; left &= left - 1) {
        const size_t i = bp_lowest_bit(left);
        const block box = splat_block(own.min[i], own.max[i], own.min_across[i], own.max_across[i]);
        const uint64_t asked = asked_by(i, first, among, same_leaf);
        unsigned hits = 0;
        for (size_t lane = 0; lane < QUARTER; lane += BLOCK) {
            hits |= collide_blocks(&box, &quarter[lane / BLOCK], strict) << lane;
        }
        hits &= (unsigned)asked;
        checks += same_leaf ? bp_count_bits(asked) : 0;
        notes[noted] = (uint32_t)i << QUARTER | hits;
        noted += hits != 0;
    }
    notes[noted] = 0;
    if (!join->worker->job->search.on_check) {
        join->worker->checks += checks;
    } else if (!trace_quarter(few, theirs.id, first, among, notes, join, same_leaf)) {
        return false;
    }
    const bp_pair_order order = few_ask || join->order == BP_LOWER_FIRST ? join->order
                                : join->order == BP_ASKER_FIRST          ? BP_ASKER_SECOND
                                                                         : BP_ASKER_FIRST;
    for (size_t i = 0; i < noted; i++) {
        if (!report_quarter(own.id[notes[i] >> QUARTER], theirs.id + first,
                            notes[i] & ((1U << QUARTER) - 1), order, join)) {
            return false;
        }
    }
    return true;
}

INLINE bool pair_as(bp_some_boxes few, bp_some_boxes many, bool few_ask, const bp_join *join,
                    bool strict, bool same_leaf) {
    const bool many_ask = bp_count_bits(few.bits) > FEW_ASKING;
    for (uint64_t left = many.bits; left;) {
        const size_t first = bp_lowest_bit(left);
        const uint64_t among = left >> first & ((1U << QUARTER) - 1);
        left ^= among << first;
        bp_some_boxes near = few;
        near.bits &= same_leaf ? UINT64_MAX >> (63 - bp_highest_bit(among << first)) : UINT64_MAX;
        if (many_ask && first + QUARTER <= many.columns->count) {
            const bp_box bounds = bound_run(many.columns, first, QUARTER, 0);
            join->worker->node_tests += bp_count_bits(near.bits);
            near.bits = find_near(few.columns, near.bits, &bounds);
        }
        if (!pair_quarter(near, many.columns, first, among, few_ask, join, strict, same_leaf)) {
            return false;
        }
    }
    return true;
}

KERNEL_TARGET static bool pair_leaves(const bp_some_boxes *asking, const bp_some_boxes *asked,
                                      const bp_join *join) {
    const bool strict = join->worker->job->strict;
    if (!bp_may_continue(join->worker)) {
        return false;
    }
    if (!asked) {
        return strict ? pair_as(*asking, *asking, true, join, true, true)
                      : pair_as(*asking, *asking, true, join, false, true);
    }
    const bool few_ask = bp_count_bits(asking->bits) <= bp_count_bits(asked->bits);
    const bp_some_boxes few = *(few_ask ? asking : asked);
    const bp_some_boxes many = *(few_ask ? asked : asking);
    return strict ? pair_as(few, many, few_ask, join, true, false)
                  : pair_as(few, many, few_ask, join, false, false);
}
