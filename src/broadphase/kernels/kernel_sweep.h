/* The part of kernel_body.h that finds a band's pairs. */

enum {
    NEAR_BOXES = 6,                /* every box is checked against this many boxes after it */
    MANY_FAR = 6,                  /* this many unfinished sweeps in BP_MAX_WIDTH go on together */
    MAX_TOGETHER = 7 * NEAR_BOXES, /* a longer sweep is as fast on its own */
    ROWS_PER_CHUNK = 256,          /* boxes swept between checks of the budget */
};

/* Counts and traces one vector test, in which lane i tested box a + i * a_step against b + i. */
INLINE bool trace_block(const bp_columns *columns, size_t a, size_t a_step, size_t b, unsigned hits,
                        bp_worker *worker) {
    for (size_t i = 0; i < BLOCK && b + i < columns->count; i++) {
        worker->checks++;
        if (!bp_trace(worker, columns->id[a + i * a_step], columns->id[b + i], hits >> i & 1)) {
            return false;
        }
    }
    return true;
}

/* Finishes the sweep of one box, after the `done` boxes that it has been checked against, a block
 * at a time. Skipping a block with no hits is faster only if hits are rare enough to predict, so
 * `recent_hits` records which of the last four such sweeps had any. */
INLINE bool sweep_far(const bp_columns *columns, size_t row, size_t done, uint8_t *recent_hits,
                      bp_worker *worker, bool strict, bool traced) {
    const float max = columns->max[row];
    const block box =
        splat_block(columns->min[row], max, columns->min_across[row], columns->max_across[row]);
    const uint32_t id = columns->id[row];
    const size_t first = row + done + 1;
    size_t next = first;
    size_t batched = worker->batched;
    const unsigned expected = *recent_hits;
    *recent_hits = (uint8_t)(*recent_hits << 2);
    bool running;
    do {
        unsigned hits = collide(&box, columns, next, strict);
        running = (!traced || trace_block(columns, row, 0, next, hits, worker)) &&
                  (!(hits | expected) || report_block(&id, 0, columns->id + next, hits,
                                                      BP_LOWER_FIRST, &batched, worker));
        *recent_hits |= hits != 0;
        next += BLOCK;
    } while (running && sweep_continues(columns, next, max, strict));
    worker->batched = batched;
    /* A wider block counts only as far as blocks of BP_LANES would have gone. */
    if (WIDTH > BP_LANES) {
        next -= sweep_continues(columns, next - BP_LANES, max, strict) ? 0 : BP_LANES;
    }
    worker->checks += traced ? 0 : BP_MIN(next, columns->count) - first;
    return running;
}

INLINE void prefetch_columns(const bp_columns *columns, size_t row) {
    BP_PREFETCH(columns->min + row);
    BP_PREFETCH(columns->max + row);
    BP_PREFETCH(columns->min_across + row);
    BP_PREFETCH(columns->max_across + row);
    BP_PREFETCH(columns->id + row);
    BP_PREFETCH(columns->suffix_min + row);
}

/* A bit for each box of the block at `row` whose sweep is not over after `done` boxes. */
INLINE uint64_t unfinished_lanes(const bp_columns *columns, size_t row, size_t done, bool strict) {
    uint64_t bits = 0;
    for (size_t lane = 0; lane < BLOCK; lane += WIDTH) {
        vector suffix_min = load(columns->suffix_min + row + lane + done + 1);
        bits |=
            (uint64_t)mask_bits(starts_before(suffix_min, load(columns->max + row + lane), strict))
            << lane;
    }
    return bits;
}

/* Checks each box from `first` to `end` against its next NEAR_BOXES boxes, skipping `done`: a block
 * is compared with the same columns shifted by 1, 2, and so on. To avoid branches, every test's
 * result is written, but the write position advances only on a hit. `far` gets a bit for each box
 * whose sweep is not finished. */
INLINE bool sweep_near(const bp_columns *columns, size_t first, size_t end, size_t done,
                       uint64_t *far, bp_worker *worker, bool strict, bool traced) {
    uint32_t hit_records[ROWS_PER_CHUNK / BLOCK * NEAR_BOXES + 1];
    size_t recorded = 0;
    for (size_t row = first; row < end; row += BLOCK) {
        const block boxes = load_block(columns, row);
        const uint32_t offset = (uint32_t)(row - first);
        if (done == 0 && offset % BP_MAX_WIDTH == 0) {
            prefetch_columns(columns, row + ROWS_PER_CHUNK);
        }
        for (uint32_t shift = 1; shift <= NEAR_BOXES; shift++) {
            unsigned hits = collide(&boxes, columns, row + done + shift, strict);
            if (traced && !trace_block(columns, row, 1, row + done + shift, hits, worker)) {
                return false;
            }
            hit_records[recorded] = offset << 24 | shift << 16 | hits;
            recorded += hits != 0;
        }
        far[offset / 64] |= unfinished_lanes(columns, row, done + NEAR_BOXES, strict)
                            << offset % 64;
    }
    if (!traced && end + done + NEAR_BOXES <= columns->count) {
        worker->checks += NEAR_BOXES * (end - first);
    } else {
        for (size_t shift = done + 1;
             !traced && shift <= done + NEAR_BOXES && first + shift < columns->count; shift++) {
            worker->checks += BP_MIN(end, columns->count - shift) - first;
        }
    }

    size_t batched = worker->batched;
    for (size_t i = 0; i < recorded; i++) {
        const uint32_t *ids = columns->id + first + (hit_records[i] >> 24);
        if (!report_block(ids, 1, ids + done + (hit_records[i] >> 16 & 0xFF),
                          hit_records[i] & 0xFFFF, BP_LOWER_FIRST, &batched, worker)) {
            return false;
        }
    }
    worker->batched = batched;
    return true;
}

/* Finishes the sweeps of those of the BP_MAX_WIDTH boxes from `first` that have a bit in `far`. */
INLINE bool finish_sweeps(const bp_columns *columns, size_t first, uint64_t far,
                          uint8_t *recent_hits, bp_worker *worker, bool strict, bool traced) {
    size_t done = NEAR_BOXES;
    uint64_t very_far = 0;
    for (size_t lane = 0; bp_count_bits(far) >= MANY_FAR && first + MAX_TOGETHER < columns->count &&
                          lane < BP_MAX_WIDTH;
         lane += BLOCK) {
        very_far |= unfinished_lanes(columns, first + lane, MAX_TOGETHER, strict) << lane;
    }
    for (; bp_count_bits(far & ~very_far) >= MANY_FAR; done += NEAR_BOXES) {
        far = 0;
        if (!bp_may_continue(worker) ||
            !sweep_near(columns, first, first + BP_MAX_WIDTH, done, &far, worker, strict, traced)) {
            return false;
        }
    }
    for (; far; far &= far - 1) {
        if (!bp_may_continue(worker) || !sweep_far(columns, first + bp_lowest_bit(far), done,
                                                   recent_hits, worker, strict, traced)) {
            return false;
        }
    }
    return true;
}

/* Sweeps the boxes from `first` to `end`. For most, sweep_near is the whole sweep. */
INLINE bool sweep_chunk(const bp_columns *columns, size_t first, size_t end, bp_worker *worker,
                        bool strict, bool traced) {
    uint64_t far[ROWS_PER_CHUNK / 64] = {0};
    if (!sweep_near(columns, first, end, 0, far, worker, strict, traced)) {
        return false;
    }
    uint8_t recent_hits = 1;
    for (size_t word = 0; word < ROWS_PER_CHUNK / 64; word++) {
        for (uint64_t left = far[word]; left;) {
            const size_t base = bp_lowest_bit(left) / BP_MAX_WIDTH * BP_MAX_WIDTH;
            const uint64_t rows = left >> base & ((1U << BP_MAX_WIDTH) - 1);
            left ^= rows << base;
            if (!finish_sweeps(columns, first + word * 64 + base, rows, &recent_hits, worker,
                               strict, traced)) {
                return false;
            }
        }
    }
    return true;
}

INLINE bool sweep_as(const bp_columns *band, bp_worker *worker, bool strict, bool traced) {
    const bp_columns columns = *band;
    for (size_t first = 0; first + 1 < columns.count; first += ROWS_PER_CHUNK) {
        size_t end = BP_MIN(first + ROWS_PER_CHUNK, columns.count);
        if (!bp_may_continue(worker) ||
            !sweep_chunk(&columns, first, end, worker, strict, traced)) {
            return false;
        }
    }
    return true;
}

KERNEL_TARGET static bool sweep(const bp_columns *columns, bp_worker *worker) {
    if (WIDTH == 1 && worker->job->search.on_check) {
        return sweep_as(columns, worker, worker->job->strict, true);
    }
    return worker->job->strict ? sweep_as(columns, worker, true, false)
                               : sweep_as(columns, worker, false, false);
}
