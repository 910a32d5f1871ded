/* The part of kernel_body.h that pairs a leaf of one hierarchy with the boxes of another. The two
 * need not be cut alike. Copies are passed over, as their originals are in other leaves. */

/* A leaf that meets more is spread too thinly, and its boxes do better to ask one by one. */
enum { MOST_MET = 24 };

typedef struct met_leaves {
    size_t count;
    uint32_t leaves[MOST_MET];
} met_leaves;

/* False if there are too many. */
KERNEL_TARGET static bool list_met(const bp_hierarchy *hierarchy, uint32_t from,
                                   const bp_box *bounds, met_leaves *met) {
    const block region = splat_box(bounds);
    const bp_fork *fork = &hierarchy->forks[from];
    const bp_columns lanes = bp_fork_columns(fork);
    for (unsigned hits = collide(&region, &lanes, 0, false); hits; hits &= hits - 1) {
        uint32_t child = fork->children[bp_lowest_bit(hits)];
        if (child & BP_IS_LEAF ? met->count == MOST_MET
                               : !list_met(hierarchy, child, bounds, met)) {
            return false;
        }
        if (child & BP_IS_LEAF) {
            met->leaves[met->count++] = child & ~BP_IS_LEAF;
        }
    }
    return true;
}

/* Which of the boxes in `among`, which is not 0, collide with a region. */
INLINE uint64_t collide_among(const block *region, const bp_columns *columns, uint64_t among,
                              bool strict) {
    uint64_t hits = 0;
    const size_t last = bp_highest_bit(among);
    for (size_t first = bp_lowest_bit(among); first <= last; first += BP_LANES) {
        hits |= (uint64_t)collide(region, columns, first, strict) << first;
    }
    return hits & among;
}

/* A leaf, and those of its boxes that lie in the other leaf's bounds. */
typedef struct near_boxes {
    bp_columns columns;
    uint64_t bits;
    size_t count;
} near_boxes;

INLINE near_boxes find_near(const bp_columns *columns, const bp_box *bounds) {
    const block region = splat_box(bounds);
    uint64_t bits =
        collide_among(&region, columns, UINT64_MAX >> (BP_LEAF_BOXES - columns->count), false);
    return (near_boxes){*columns, bits, bp_count_bits(bits)};
}

static bool trace_near(bp_worker *worker, uint32_t id, const near_boxes *many, uint64_t hits) {
    for (uint64_t left = many->bits; left; left &= left - 1) {
        const size_t i = bp_lowest_bit(left);
        /* Two ids with a flag in common are traced as a repeat. */
        const uint32_t flags = (id | many->columns.id[i]) & BP_FLAGS;
        if (!bp_trace(worker, id | flags, many->columns.id[i] | flags, hits >> i & 1)) {
            return false;
        }
    }
    return true;
}

INLINE bool pair_near(const near_boxes *few, const near_boxes *many, bool few_ask,
                      const bp_join *join, bool strict) {
    bp_worker *worker = join->worker;
    const bp_columns *own = &few->columns;
    /* All the checks come first, so that no branch waits for one. */
    uint64_t hits[BP_LEAF_BOXES];
    uint64_t have_hits = 0;
    for (uint64_t left = few->bits; left; left &= left - 1) {
        const size_t i = bp_lowest_bit(left);
        const block box =
            splat_block(own->min[i], own->max[i], own->min_across[i], own->max_across[i]);
        hits[i] = collide_among(&box, &many->columns, many->bits, strict);
        have_hits |= (uint64_t)(hits[i] != 0) << i;
    }
    worker->checks += few->count * many->count;
    const bool is_traced = worker->job->search.on_check != NULL;
    for (uint64_t left = is_traced ? few->bits : have_hits; left; left &= left - 1) {
        const size_t i = bp_lowest_bit(left);
        const uint32_t id = own->id[i];
        if (is_traced && !trace_near(worker, id, many, hits[i])) {
            return false;
        }
        for (uint64_t found = hits[i]; found; found &= found - 1) {
            const uint32_t other = many->columns.id[bp_lowest_bit(found)];
            if (!((id | other) & BP_FLAGS) &&
                !bp_report_joined(join, few_ask ? id : other, few_ask ? other : id)) {
                return false;
            }
        }
    }
    return true;
}

KERNEL_TARGET static bool join_leaf(const bp_hierarchy *asking, const bp_leaf *leaf,
                                    const bp_hierarchy *asked, bp_join *join) {
    const bp_columns own = leaf_columns(asking, leaf);
    met_leaves met;
    met.count = 0;
    if (!list_met(asked, asked->root, &leaf->bounds, &met)) {
        return pass_on(&own, 0, UINT64_MAX >> (BP_LEAF_BOXES - own.count), BP_FLAGS,
                       &join->one_by_one);
    }
    for (size_t i = 0; i < met.count; i++) {
        const bp_leaf *other = &asked->leaves[met.leaves[i]];
        const bp_columns theirs = leaf_columns(asked, other);
        const near_boxes sides[2] = {find_near(&own, &other->bounds),
                                     find_near(&theirs, &leaf->bounds)};
        const bool few_ask = sides[0].count <= sides[1].count;
        join->worker->node_tests += own.count + theirs.count;
        if (sides[!few_ask].count == 0) {
            continue;
        }
        if (!bp_may_continue(join->worker) ||
            !(join->worker->job->strict
                  ? pair_near(&sides[!few_ask], &sides[few_ask], few_ask, join, true)
                  : pair_near(&sides[!few_ask], &sides[few_ask], few_ask, join, false))) {
            return false;
        }
    }
    return true;
}
