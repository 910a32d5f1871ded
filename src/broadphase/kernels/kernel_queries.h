/* The kernel's queries: the part of kernel_body.h that probes a region and walks a hierarchy. */

static inline bool trace_checks(bp_probe *probe, const uint32_t *ids, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (!bp_trace_check(probe, ids[i])) {
            return false;
        }
    }
    return true;
}

/* ---- Regions ---- */

/* Passes on the boxes from `first` on that have a bit in `hits`. */
static inline bool pass_on(const bp_columns *columns, size_t first, uint64_t hits, uint32_t flags,
                           bp_probe *probe) {
    const uint32_t *ids = columns->id;
    const uint32_t *layers = columns->layers;
    const uint32_t mask = probe->mask;
    for (; hits; hits &= hits - 1) {
        size_t i = first + bp_lowest_bit(hits);
        if (bp_is_repeat(flags, ids[i]) || !(mask & (layers ? layers[i] : BP_ALL_LAYERS))) {
            continue;
        }
        if (!probe->visit) {
            if (!bp_deliver(probe, bp_index_of(ids[i]))) {
                return false;
            }
            continue;
        }
        bp_entry entry = bp_entry_at(columns, i);
        if (!probe->visit(probe, &entry)) {
            return false;
        }
    }
    return true;
}

KERNEL_TARGET static bool probe_columns(const bp_columns *columns, uint32_t flags,
                                        bp_probe *probe) {
    const int along = columns->along;
    const float min = bp_min_on(&probe->region, along);
    const float max = bp_max_on(&probe->region, along);
    const block region = splat_block(min, max, bp_min_on(&probe->region, 1 - along),
                                     bp_max_on(&probe->region, 1 - along));
    size_t next =
        bp_count_below(columns->reach, bp_blocks_for(columns->count), min, false) * BP_LANES;
    while (columns->floor[next] <= max) {
        /* Hits gather in one word, so that they cost one unpredictable loop and not one a block. */
        size_t first = next;
        uint64_t hits = 0;
        do {
            hits |= (uint64_t)(probe->strict ? collide(&region, columns, next, true)
                                             : collide(&region, columns, next, false))
                    << (next - first);
            next += BP_LANES;
        } while (next - first < 64 && columns->floor[next] <= max);
        probe->checks += BP_MIN(next, columns->count) - first;
        if (probe->trace &&
            !trace_checks(probe, columns->id + first, BP_MIN(next, columns->count) - first)) {
            return false;
        }
        if (!pass_on(columns, first, hits, flags, probe)) {
            return false;
        }
    }
    return true;
}

KERNEL_TARGET static bool probe_leaf(const bp_columns *leaf, uint32_t flags, bp_probe *probe) {
    const block region = splat_box(&probe->region);
    const uint64_t hits = probe->strict ? collide_among(&region, leaf, bp_all_bits(leaf), true)
                                        : collide_among(&region, leaf, bp_all_bits(leaf), false);
    probe->checks += leaf->count;
    return (!probe->trace || trace_checks(probe, leaf->id, leaf->count)) &&
           pass_on(leaf, 0, hits, flags, probe);
}

KERNEL_TARGET static unsigned meet_fork(const bp_fork *fork, const bp_box *box) {
    const block region = splat_box(box);
    const bp_columns lanes = bp_fork_columns(fork);
    return collide(&region, &lanes, 0, false);
}

KERNEL_TARGET static bool reaches_leaf(const bp_hierarchy *hierarchy, uint32_t from,
                                       const bp_probe *probe) {
    const bp_fork *fork = &hierarchy->forks[from];
    for (unsigned hits = meet_fork(fork, &probe->region); hits; hits &= hits - 1) {
        size_t lane = bp_lowest_bit(hits);
        uint32_t child = fork->children[lane];
        if (fork->layers[lane] & probe->mask &&
            (child & BP_IS_LEAF || reaches_leaf(hierarchy, child, probe))) {
            return true;
        }
    }
    return false;
}

/* ---- Walks ---- */

/* Keys are estimated in floats, a block at a time, and the query then tests in double what passes.
 * An estimate is a few roundings from the truth, so with this much slack nothing is lost. */
static const float slack = 1 + 0x1p-20F;

static inline float loosened(double limit) {
    return limit < 1e38 ? (float)limit * slack + FLT_MIN : INFINITY;
}

/* A walk's start. For a move, on each axis: the edge that a box is entered by (as an index into
 * min x, min y, max x, max y), and what to subtract from that edge and from the opposite one. */
typedef struct sieve {
    size_t near[2];
    vector from_near[2], from_far[2], inverse[2];
} sieve;

INLINE void aim_sieve(sieve *self, const bp_walk *walk, int axis, bool moves) {
    float min = bp_min_on(&walk->probe.region, axis);
    float max = bp_max_on(&walk->probe.region, axis);
    double move = moves ? walk->move[axis] : 1;
    double distance = BP_MAX(move, -move);
    bool backwards = move < 0;
    float inverse = 1;
    if (distance > 1e30) {
        /* Too far for floats, so this axis lets everything pass. */
        min = -INFINITY;
        max = INFINITY;
        backwards = false;
    } else if (distance < 1e-25) {
        /* As good as still. Widened, so that a box that is only touched is not left at once. */
        min -= BP_MAX(min, -min) * 0x1p-22F + 1e-20F;
        max += BP_MAX(max, -max) * 0x1p-22F + 1e-20F;
        inverse = 1e30F;
        backwards = false;
    } else {
        inverse = 1 / (float)move;
    }
    self->near[axis] = (size_t)axis + (backwards ? 2 : 0);
    self->from_near[axis] = splat(backwards ? min : max);
    self->from_far[axis] = splat(backwards ? max : min);
    self->inverse[axis] = splat(inverse);
}

/* Estimates the keys of the block at `first`, and returns a bit for each within the limit. */
INLINE unsigned sift(const sieve *self, const float *const edges[4], size_t first, float limit,
                     float *keys, bool moves) {
    unsigned bits = 0;
    for (size_t i = first; i < first + BP_LANES; i += WIDTH) {
        vector near[2];
        vector far[2];
        for (size_t axis = 0; axis < 2; axis++) {
            near[axis] = subtract(load(edges[self->near[axis]] + i), self->from_near[axis]);
            far[axis] = subtract(load(edges[self->near[axis] ^ 2] + i), self->from_far[axis]);
            if (moves) {
                near[axis] = multiply(near[axis], self->inverse[axis]);
                far[axis] = multiply(far[axis], self->inverse[axis]);
            } else {
                vector gap = greater(greater(near[axis], subtract(splat(0), far[axis])), splat(0));
                near[axis] = multiply(gap, gap);
            }
        }
        vector key = moves ? greater(greater(near[0], near[1]), splat(0)) : add(near[0], near[1]);
        vector last = splat(limit);
        if (moves) {
            last =
                lesser(add(multiply(lesser(far[0], far[1]), splat(slack)), splat(FLT_MIN)), last);
        }
        store(keys + i, key);
        bits |= bits_of(at_most(key, last)) << (i - first);
    }
    return bits;
}

/* Lowers *limit as the query finds boxes. A copy, whose flags put it past any last_index, is
 * passed over: its original is in another leaf.
 */
INLINE bool walk_leaf(const bp_hierarchy *hierarchy, const bp_leaf *leaf, double least_key,
                      const sieve *through, bp_walk *walk, float *limit, bool moves) {
    bp_probe *probe = &walk->probe;
    const size_t count = leaf->count;
    const bp_columns columns = bp_leaf_columns(hierarchy, leaf);
    const float *const edges[4] = {columns.min, columns.min_across, columns.max,
                                   columns.max_across};
    const uint32_t *ids = columns.id;
    if (probe->trace &&
        !(bp_trace_cell(probe, leaf->bounds, count, 0) && trace_checks(probe, ids, count))) {
        return false;
    }
    float keys[BP_LEAF_BOXES];
    uint64_t hits = 0;
    for (size_t first = 0; first < count; first += BP_LANES) {
        hits |= (uint64_t)sift(through, edges, first, *limit, keys, moves) << first;
    }
    hits &= UINT64_MAX >> (BP_LEAF_BOXES - count);
    const uint32_t *layers = columns.layers;
    /* The boxes are sorted, so going on from the one beside the start, and then round to those
     * before it, lowers the limit early. */
    uint64_t later = hits;
    if (!moves) {
        float start = bp_min_on(&probe->region, leaf->along);
        size_t beside = bp_count_below(columns.floor, count, start, false);
        later &= UINT64_MAX << (beside > 8 ? beside - 8 : 0);
    }
    for (uint64_t earlier = hits ^ later; later | earlier;) {
        size_t i = later ? bp_lowest_bit(later) : bp_highest_bit(earlier);
        later &= later - 1;
        earlier &= ~(UINT64_C(1) << i);
        uint32_t last_index = least_key < walk->limit ? BP_ANY_INDEX : walk->last_index;
        if (keys[i] > *limit || ids[i] > last_index || (layers && !(layers[i] & probe->mask))) {
            continue;
        }
        bp_entry entry = {{edges[0][i], edges[1][i], edges[2][i], edges[3][i]}, ids[i]};
        if (!probe->visit(probe, &entry)) {
            return false;
        }
        *limit = loosened(walk->limit);
    }
    return true;
}

/* The children that wait their turn: fewer than BP_LANES for each level of the deepest hierarchy.
 */
typedef struct waiting {
    double key;
    uint32_t child;
} waiting;
enum { MOST_WAITING = BP_MOST_LEVELS * BP_LANES };

INLINE bool walk_as(const bp_hierarchy *hierarchy, bp_walk *walk, bool moves) {
    sieve through;
    aim_sieve(&through, walk, BP_X, moves);
    aim_sieve(&through, walk, BP_Y, moves);
    float limit = loosened(walk->limit);
    waiting stack[MOST_WAITING];
    size_t height = 0;
    stack[height++] = (waiting){0, hierarchy->root};
    while (height > 0) {
        const waiting next = stack[--height];
        if (next.key > walk->limit) {
            continue;
        }
        if (next.child & BP_IS_LEAF) {
            const bp_leaf *leaf = &hierarchy->leaves[next.child & ~BP_IS_LEAF];
            if (!walk_leaf(hierarchy, leaf, next.key, &through, walk, &limit, moves)) {
                return false;
            }
            continue;
        }
        const bp_fork *fork = &hierarchy->forks[next.child];
        const float *const edges[4] = {fork->edges[0], fork->edges[1], fork->edges[2],
                                       fork->edges[3]};
        float keys[BP_LANES];
        const size_t bottom = height;
        for (unsigned hits = sift(&through, edges, 0, limit, keys, moves); hits; hits &= hits - 1) {
            size_t lane = bp_lowest_bit(hits);
            if (!(fork->layers[lane] & walk->probe.mask)) {
                continue;
            }
            /* Exact, because from far away the estimates all tie. The least ends up on top. */
            bp_box bounds = bp_lane_bounds(fork, lane);
            double key =
                moves ? bp_entry_fraction(walk, &bounds) : bp_distance_squared(walk, &bounds);
            size_t at = height++;
            for (; at > bottom && stack[at - 1].key < key; at--) {
                stack[at] = stack[at - 1];
            }
            stack[at] = (waiting){key, fork->children[lane]};
        }
    }
    return true;
}

KERNEL_TARGET static bool walk_hierarchy(const bp_hierarchy *hierarchy, bp_walk *walk) {
    return walk->moves ? walk_as(hierarchy, walk, true) : walk_as(hierarchy, walk, false);
}
