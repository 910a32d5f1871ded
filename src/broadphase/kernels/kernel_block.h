/* The part of kernel_body.h that checks boxes a block at a time. */

enum { BLOCK = WIDTH > BP_LANES ? WIDTH : BP_LANES, VECTORS_PER_BLOCK = BLOCK / WIDTH };

/* BLOCK boxes, in the columns' own axes. */
typedef struct block {
    vector min[VECTORS_PER_BLOCK], max[VECTORS_PER_BLOCK];
    vector min_across[VECTORS_PER_BLOCK], max_across[VECTORS_PER_BLOCK];
} block;

/* The next float above each lane's, or with a `sign` of -1, below it. */
INLINE vector next_float(vector a, float sign) {
    a = add(multiply(a, splat(sign)), splat(0)); /* the addition turns -0 into 0 */
    int_vector bits;
    memcpy(&bits, &a, sizeof bits);
    bits = add_ints(bits, to_ints(blend(less_than(a, splat(0)), splat(-1), splat(1))));
    memcpy(&a, &bits, sizeof a);
    return multiply(a, splat(sign));
}

/* A box overlaps another strictly if it touches it even with each edge moved in by one float. So
 * one side of a strict check is shrunk, and the loops are compiled only for touching. */
INLINE block shrunk_if(bool strict, block boxes) {
    if (!strict) {
        return boxes;
    }
    BP_FULL_UNROLL
    for (size_t v = 0; v < VECTORS_PER_BLOCK; v++) {
        boxes.min[v] = next_float(boxes.min[v], 1);
        boxes.max[v] = next_float(boxes.max[v], -1);
        boxes.min_across[v] = next_float(boxes.min_across[v], 1);
        boxes.max_across[v] = next_float(boxes.max_across[v], -1);
    }
    return boxes;
}

INLINE block load_block(const bp_columns *from, size_t first) {
    block boxes;
    BP_FULL_UNROLL
    for (size_t v = 0; v < VECTORS_PER_BLOCK; v++) {
        boxes.min[v] = load(from->min + first + v * WIDTH);
        boxes.max[v] = load(from->max + first + v * WIDTH);
        boxes.min_across[v] = load(from->min_across + first + v * WIDTH);
        boxes.max_across[v] = load(from->max_across + first + v * WIDTH);
    }
    return boxes;
}

/* A box whose x is along the columns, in every lane. */
INLINE block splat_box(const bp_box *box) {
    block boxes;
    BP_FULL_UNROLL
    for (size_t v = 0; v < VECTORS_PER_BLOCK; v++) {
        boxes.min[v] = splat(box->min_x);
        boxes.max[v] = splat(box->max_x);
        boxes.min_across[v] = splat(box->min_y);
        boxes.max_across[v] = splat(box->max_y);
    }
    return boxes;
}

/* A box of the columns in their own axes, shrunk if the check is strict. */
INLINE bp_box box_in_row(const bp_columns *columns, size_t row, bool strict) {
    const bp_box box = {columns->min[row], columns->min_across[row], columns->max[row],
                        columns->max_across[row]};
    return strict ? bp_shrunk(box) : box;
}

/* A bit for each lane in which two blocks touch. */
INLINE unsigned collide_blocks(const block *a, const block *b) {
    unsigned bits = 0;
    BP_FULL_UNROLL
    for (size_t v = 0; v < VECTORS_PER_BLOCK; v++) {
        lane_mask along =
            mask_and(less_equal(a->min[v], b->max[v]), less_equal(b->min[v], a->max[v]));
        lane_mask across = mask_and(less_equal(a->min_across[v], b->max_across[v]),
                                    less_equal(b->min_across[v], a->max_across[v]));
        bits |= mask_bits(mask_and(along, across)) << (v * WIDTH);
    }
    return bits;
}

INLINE unsigned collide(const block *a, const bp_columns *columns, size_t first) {
    const block b = load_block(columns, first);
    return collide_blocks(a, &b);
}

/* Traces are slow anyway, so only the scalar kernel is compiled to make them. */
INLINE bool is_traced(const bp_worker *worker) {
    return WIDTH == 1 && worker->job->search.on_check;
}

/* Reports the lanes that hit. Lane i tested box a[i * a_step] against b[i]. `batched` is a local
 * copy of worker->batched, which can stay in a register. */
INLINE bool report_block(const uint32_t *a, size_t a_step, const uint32_t *b, unsigned hits,
                         bp_pair_order order, size_t *batched, bp_worker *worker) {
    *batched += store_pairs(worker->batch + *batched, a, a_step, b, hits, order);
    if (*batched < BP_BATCH_SIZE) {
        return true;
    }
    worker->batched = *batched;
    *batched = 0;
    return bp_flush(worker);
}

/* Which of the boxes in `among`, which is not 0, touch a box. */
KERNEL_TARGET static uint64_t find_touching(const bp_columns *leaf, uint64_t among,
                                            const bp_box *box) {
    const block region = splat_box(box);
    uint64_t hits = 0;
    const size_t last = bp_highest_bit(among);
    for (size_t first = bp_lowest_bit(among); first <= last; first += BLOCK) {
        hits |= (uint64_t)collide(&region, leaf, first) << first;
    }
    return hits & among;
}
