/* The part of kernel_body.h that answers region queries and walks the tree. */

static inline bool trace_checks(bp_query *query, const uint32_t *ids, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (!bp_trace_check(query, ids[i])) {
            return false;
        }
    }
    return true;
}

/* ---- Regions ---- */

/* Reports the boxes from `first` on that have a bit in `hits`. */
static inline bool report_hits(const bp_columns *columns, size_t first, uint64_t hits,
                               uint32_t flags, bp_query *query) {
    const uint32_t *ids = columns->id;
    const uint32_t *layers = columns->layers;
    const uint32_t mask = query->mask;
    for (; hits; hits &= hits - 1) {
        size_t i = first + bp_lowest_bit(hits);
        if (bp_is_repeat(flags, ids[i]) || !(mask & (layers ? layers[i] : BP_ALL_LAYERS))) {
            continue;
        }
        if (!query->visit) {
            if (!bp_report_box(query, bp_index_of(ids[i]))) {
                return false;
            }
            continue;
        }
        bp_entry entry = bp_entry_at(columns, i);
        if (!query->visit(query, &entry)) {
            return false;
        }
    }
    return true;
}

KERNEL_TARGET static bool query_columns(const bp_columns *columns, uint32_t flags,
                                        bp_query *query) {
    const int along = columns->along;
    const float min = bp_min_on(&query->region, along);
    const float max = bp_max_on(&query->region, along);
    const block region = splat_block(min, max, bp_min_on(&query->region, 1 - along),
                                     bp_max_on(&query->region, 1 - along));
    size_t next =
        bp_count_below(columns->prefix_max, bp_blocks_for(columns->count), min, false) * BP_LANES;
    while (columns->suffix_min[next] <= max) {
        /* Collect up to 64 hits in one word, so that one unpredictable loop serves them all. */
        size_t first = next;
        uint64_t hits = 0;
        do {
            hits |= (uint64_t)(query->strict ? collide(&region, columns, next, true)
                                             : collide(&region, columns, next, false))
                    << (next - first);
            next += BP_LANES;
        } while (next - first < 64 && columns->suffix_min[next] <= max);
        query->checks += BP_MIN(next, columns->count) - first;
        if (query->trace &&
            !trace_checks(query, columns->id + first, BP_MIN(next, columns->count) - first)) {
            return false;
        }
        if (!report_hits(columns, first, hits, flags, query)) {
            return false;
        }
    }
    return true;
}

KERNEL_TARGET static bool query_leaf(const bp_columns *leaf, uint32_t flags, bp_query *query) {
    const block region = splat_box(&query->region);
    const uint64_t hits = query->strict ? collide_among(&region, leaf, bp_all_bits(leaf), true)
                                        : collide_among(&region, leaf, bp_all_bits(leaf), false);
    query->checks += leaf->count;
    return (!query->trace || trace_checks(query, leaf->id, leaf->count)) &&
           report_hits(leaf, 0, hits, flags, query);
}

KERNEL_TARGET static bp_columns to_columns(const bp_box *boxes, size_t count, bp_leaf_copy *copy) {
    float *const to = copy->edges;
    for (size_t i = 0; i < bp_blocks_for(count) * BP_LANES; i += WIDTH) {
        vector edge[4];
        load_boxes((bp_span){boxes + i, sizeof *boxes, WIDTH}, edge);
        for (size_t e = 0; e < 4; e++) {
            store(to + e * BP_LEAF_BOXES + i, edge[e]);
        }
    }
    const size_t length = BP_LEAF_BOXES;
    return (bp_columns){.count = count,
                        .along = BP_X,
                        .min = to,
                        .min_across = to + length,
                        .max = to + 2 * length,
                        .max_across = to + 3 * length};
}

KERNEL_TARGET static unsigned touched_children(const bp_node *node, const bp_box *box) {
    const block region = splat_box(box);
    const bp_columns lanes = bp_node_columns(node);
    return collide(&region, &lanes, 0, false);
}

KERNEL_TARGET static bool touches_leaf(const bp_tree *tree, uint32_t from, const bp_query *query) {
    const bp_node *node = &tree->nodes[from];
    for (unsigned hits = touched_children(node, &query->region); hits; hits &= hits - 1) {
        size_t lane = bp_lowest_bit(hits);
        uint32_t child = node->children[lane];
        if (node->layers[lane] & query->mask &&
            (child & BP_IS_LEAF || touches_leaf(tree, child, query))) {
            return true;
        }
    }
    return false;
}

/* ---- Walks ---- */

/* Keys are estimated in floats, a block at a time, and the boxes that pass are then tested in
 * double. An estimate is wrong by a few roundings at most, so this much slack loses no box. */
static const float slack = 1 + 0x1p-20F;

static inline float with_slack(double limit) {
    return limit < 1e38 ? (float)limit * slack + FLT_MIN : INFINITY;
}

/* A walk's start, prepared for estimating keys. On each axis, `near` is the edge by which a move
 * enters a box (an index into min x, min y, max x, max y). `from_near` and `from_far` are
 * subtracted from that edge and from the opposite one. */
typedef struct estimator {
    size_t near[2];
    vector from_near[2], from_far[2], inverse[2];
} estimator;

INLINE void init_estimator(estimator *self, const bp_walk *walk, int axis, bool moves) {
    float min = bp_min_on(&walk->query.region, axis);
    float max = bp_max_on(&walk->query.region, axis);
    double move = moves ? walk->move[axis] : 1;
    double distance = BP_MAX(move, -move);
    bool backwards = move < 0;
    float inverse = 1;
    if (distance > 1e30) {
        /* The start is too far out for floats to estimate, so this axis rejects no box. */
        min = -INFINITY;
        max = INFINITY;
        backwards = false;
    } else if (distance < 1e-25) {
        /* Treat the start as still on this axis, and widen it so that a box that it only touches is
         * not rejected. */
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
INLINE unsigned estimate_keys(const estimator *self, const float *const edges[4], size_t first,
                              float limit, float *keys, bool moves) {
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
                vector gap =
                    vector_max(vector_max(near[axis], subtract(splat(0), far[axis])), splat(0));
                near[axis] = multiply(gap, gap);
            }
        }
        vector key =
            moves ? vector_max(vector_max(near[0], near[1]), splat(0)) : add(near[0], near[1]);
        vector last = splat(limit);
        if (moves) {
            last = vector_min(
                add(multiply(vector_min(far[0], far[1]), splat(slack)), splat(FLT_MIN)), last);
        }
        store(keys + i, key);
        bits |= mask_bits(less_equal(key, last)) << (i - first);
    }
    return bits;
}

/* Visits a leaf's boxes, and lowers *limit as the query finds some. A copy is skipped, because its
 * flags make its id higher than any max_index; its original is in another leaf. */
INLINE bool walk_leaf(const bp_tree *tree, uint32_t number, double leaf_key,
                      const estimator *estimate, bp_walk *walk, float *limit, bool moves) {
    bp_query *query = &walk->query;
    bp_leaf_copy copy;
    /* A world has no bp_leaf: its boxes are unsorted, and its queries are never traced. */
    const bp_leaf *leaf = tree->world ? NULL : &tree->leaves[number];
    const bp_columns columns =
        leaf ? bp_leaf_columns(tree, leaf) : tree->copy_leaf(tree->world, number, &copy);
    const size_t count = columns.count;
    const float *const edges[4] = {columns.min, columns.min_across, columns.max,
                                   columns.max_across};
    const uint32_t *ids = columns.id;
    if (leaf && query->trace &&
        !(bp_trace_cell(query, leaf->bounds, count, 0) && trace_checks(query, ids, count))) {
        return false;
    }
    float keys[BP_LEAF_BOXES];
    uint64_t hits = 0;
    for (size_t first = 0; first < count; first += BP_LANES) {
        hits |= (uint64_t)estimate_keys(estimate, edges, first, *limit, keys, moves) << first;
    }
    hits &= UINT64_MAX >> (BP_LEAF_BOXES - count);
    const uint32_t *layers = columns.layers;
    /* The boxes are sorted. Visiting those near the start first lowers the limit early. */
    uint64_t later = hits;
    if (leaf && !moves) {
        float start = bp_min_on(&query->region, leaf->along);
        size_t beside = bp_count_below(columns.suffix_min, count, start, false);
        later &= UINT64_MAX << (beside > 8 ? beside - 8 : 0);
    }
    for (uint64_t earlier = hits ^ later; later | earlier;) {
        size_t i = later ? bp_lowest_bit(later) : bp_highest_bit(earlier);
        later &= later - 1;
        earlier &= ~(UINT64_C(1) << i);
        uint32_t max_index = leaf_key < walk->limit ? BP_ANY_INDEX : walk->max_index;
        if (keys[i] > *limit || ids[i] > max_index || (layers && !(layers[i] & query->mask))) {
            continue;
        }
        bp_entry entry = {{edges[0][i], edges[1][i], edges[2][i], edges[3][i]}, ids[i]};
        if (!leaf) {
            entry.box = *tree->exact_box(tree->world, number, i);
        }
        if (!query->visit(query, &entry)) {
            return false;
        }
        *limit = with_slack(walk->limit);
    }
    return true;
}

/* A child that is still to be visited. The stack holds fewer than BP_LANES for each level. */
typedef struct stack_item {
    double key;
    uint32_t child;
} stack_item;
enum { STACK_SIZE = BP_MAX_LEVELS * BP_LANES };

INLINE bool walk_as(const bp_tree *tree, bp_walk *walk, bool moves) {
    estimator estimate;
    init_estimator(&estimate, walk, BP_X, moves);
    init_estimator(&estimate, walk, BP_Y, moves);
    float limit = with_slack(walk->limit);
    stack_item stack[STACK_SIZE];
    size_t height = 0;
    stack[height++] = (stack_item){0, tree->root};
    while (height > 0) {
        const stack_item next = stack[--height];
        if (next.key > walk->limit) {
            continue;
        }
        if (next.child & BP_IS_LEAF) {
            if (!walk_leaf(tree, next.child & ~BP_IS_LEAF, next.key, &estimate, walk, &limit,
                           moves)) {
                return false;
            }
            continue;
        }
        const bp_node *node =
            tree->world ? tree->node_at(tree->world, next.child) : &tree->nodes[next.child];
        const float *const edges[4] = {node->edges[0], node->edges[1], node->edges[2],
                                       node->edges[3]};
        float keys[BP_LANES];
        const size_t bottom = height;
        for (unsigned hits = estimate_keys(&estimate, edges, 0, limit, keys, moves); hits;
             hits &= hits - 1) {
            size_t lane = bp_lowest_bit(hits);
            if (!(node->layers[lane] & walk->query.mask)) {
                continue;
            }
            /* Use the exact key: from far away the estimates all tie. The nearest goes on top. */
            bp_box bounds = bp_lane_bounds(node, lane);
            double key =
                moves ? bp_entry_fraction(walk, &bounds) : bp_distance_squared(walk, &bounds);
            size_t at = height++;
            for (; at > bottom && stack[at - 1].key < key; at--) {
                stack[at] = stack[at - 1];
            }
            stack[at] = (stack_item){key, node->children[lane]};
        }
    }
    return true;
}

KERNEL_TARGET static bool walk_tree(const bp_tree *tree, bp_walk *walk) {
    return walk->moves ? walk_as(tree, walk, true) : walk_as(tree, walk, false);
}
