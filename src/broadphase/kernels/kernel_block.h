/* The part of kernel_body.h that checks boxes a block at a time. */

enum { BLOCK = WIDTH > BP_LANES ? WIDTH : BP_LANES, VECTORS_PER_BLOCK = BLOCK / WIDTH };

/* BLOCK boxes, in the columns' own axes. */
typedef struct block {
    vector min[VECTORS_PER_BLOCK], max[VECTORS_PER_BLOCK];
    vector min_across[VECTORS_PER_BLOCK], max_across[VECTORS_PER_BLOCK];
} block;

INLINE block load_block(const bp_columns *from, size_t first) {
    block boxes;
    for (size_t v = 0; v < VECTORS_PER_BLOCK; v++) {
        boxes.min[v] = load(from->min + first + v * WIDTH);
        boxes.max[v] = load(from->max + first + v * WIDTH);
        boxes.min_across[v] = load(from->min_across + first + v * WIDTH);
        boxes.max_across[v] = load(from->max_across + first + v * WIDTH);
    }
    return boxes;
}

INLINE block splat_block(float min, float max, float min_across, float max_across) {
    block boxes;
    for (size_t v = 0; v < VECTORS_PER_BLOCK; v++) {
        boxes.min[v] = splat(min);
        boxes.max[v] = splat(max);
        boxes.min_across[v] = splat(min_across);
        boxes.max_across[v] = splat(max_across);
    }
    return boxes;
}

INLINE lane_mask starts_before(vector min, vector max, bool strict) {
    return strict ? less_than(min, max) : less_equal(min, max);
}

/* A bit for each lane in which two blocks collide. */
INLINE unsigned collide_blocks(const block *a, const block *b, bool strict) {
    unsigned bits = 0;
    for (size_t v = 0; v < VECTORS_PER_BLOCK; v++) {
        lane_mask along = mask_and(starts_before(a->min[v], b->max[v], strict),
                                   starts_before(b->min[v], a->max[v], strict));
        lane_mask across = mask_and(starts_before(a->min_across[v], b->max_across[v], strict),
                                    starts_before(b->min_across[v], a->max_across[v], strict));
        bits |= mask_bits(mask_and(along, across)) << (v * WIDTH);
    }
    return bits;
}

INLINE unsigned collide(const block *a, const bp_columns *columns, size_t first, bool strict) {
    const block b = load_block(columns, first);
    return collide_blocks(a, &b, strict);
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

INLINE bool sweep_continues(const bp_columns *columns, size_t next, float max, bool strict) {
    return strict ? columns->suffix_min[next] < max : columns->suffix_min[next] <= max;
}

INLINE block splat_box(const bp_box *box) {
    return splat_block(box->min_x, box->max_x, box->min_y, box->max_y);
}

/* Which of the boxes in `among`, which is not 0, collide with a region. */
INLINE uint64_t collide_among(const block *region, const bp_columns *leaf, uint64_t among,
                              bool strict) {
    uint64_t hits = 0;
    const size_t last = bp_highest_bit(among);
    for (size_t first = bp_lowest_bit(among); first <= last; first += BLOCK) {
        hits |= (uint64_t)collide(region, leaf, first, strict) << first;
    }
    return hits & among;
}
