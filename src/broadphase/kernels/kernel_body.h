/* The kernel's loops, written once. The including file defines KERNEL_TABLE, KERNEL_TARGET, WIDTH
 * (the floats in a vector), the types `vector` and `truth`, and the operations on them;
 * kernel_scalar.c says what each must do. Every kernel works in blocks of BP_LANES, taking several
 * vectors to a block if it must, so all make the same checks and add floats in the same order. */
#include "numbers.h"

#define INLINE KERNEL_TARGET BP_ALWAYS_INLINE

enum {
    VECTORS_PER_BLOCK = BP_LANES / WIDTH,
    BOXES_PER_SUM = 1024, /* added as floats, before they join a double */
    NEAR = 6,             /* the followers that every box is checked against */
    ROWS_PER_TURN = 256,  /* boxes swept between looks at the budget */
};

/* ---- Building ---- */

INLINE void measure_blocks(bp_source boxes, bp_summary *summary) {
    vector extent[4] = {splat(INFINITY), splat(INFINITY), splat(-INFINITY), splat(-INFINITY)};
    vector sums[2][VECTORS_PER_BLOCK];
    for (size_t v = 0; v < VECTORS_PER_BLOCK; v++) {
        sums[BP_X][v] = sums[BP_Y][v] = splat(0);
    }
    truth ordered = at_most(splat(0), splat(0));
    for (size_t i = 0; i < boxes.count; i += BP_LANES) {
        for (size_t v = 0; v < VECTORS_PER_BLOCK; v++) {
            vector edge[4];
            load_boxes(bp_source_part(boxes, i + v * WIDTH, WIDTH), edge);
            for (int axis = BP_X; axis <= BP_Y; axis++) {
                extent[axis] = lesser(extent[axis], edge[axis]);
                extent[axis + 2] = greater(extent[axis + 2], edge[axis + 2]);
                sums[axis][v] = add(sums[axis][v], subtract(edge[axis + 2], edge[axis]));
                ordered = both(ordered, at_most(edge[axis], edge[axis + 2]));
            }
        }
    }
    bp_summary part = {.extent = {least_of(extent[0]), least_of(extent[1]), greatest_of(extent[2]),
                                  greatest_of(extent[3])},
                       .count = boxes.count,
                       .ordered = bits_of(ordered) == (1U << WIDTH) - 1};
    for (int axis = BP_X; axis <= BP_Y; axis++) {
        float lane[BP_LANES];
        for (size_t v = 0; v < VECTORS_PER_BLOCK; v++) {
            store(lane + v * WIDTH, sums[axis][v]);
        }
        float sum = ((lane[0] + lane[4]) + (lane[2] + lane[6])) +
                    ((lane[1] + lane[5]) + (lane[3] + lane[7]));
        part.total_size[axis] = (double)sum;
    }
    bp_add_summary(summary, &part);
}

KERNEL_TARGET static bp_summary measure(bp_source boxes) {
    bp_summary summary = {.extent = BP_NOWHERE, .ordered = true};
    size_t whole = boxes.count - boxes.count % BP_LANES;
    for (size_t i = 0; i < whole; i += BOXES_PER_SUM) {
        measure_blocks(bp_source_part(boxes, i, BP_MIN(whole - i, BOXES_PER_SUM)), &summary);
    }
    for (size_t i = whole; i < boxes.count; i++) {
        const bp_box *box = bp_source_box(boxes, i);
        bp_summary one = {*box,
                          {bp_length_on(box, BP_X), bp_length_on(box, BP_Y)},
                          1,
                          box->min_x <= box->max_x && box->min_y <= box->max_y};
        bp_add_summary(&summary, &one);
    }
    return summary;
}

/* Exactly bp_slot's arithmetic: a query must land in the slot where the build put the box. */
INLINE void store_slots(uint32_t *slots, vector coordinate, bp_ruler ruler) {
    vector slot = multiply(subtract(coordinate, splat(ruler.origin)), splat(ruler.scale));
    store_truncated(slots, lesser(greater(slot, splat(0)), splat(ruler.last)));
}

INLINE void find_slots_on(bp_source boxes, int axis, bp_ruler ruler, uint32_t *min_slots,
                          uint32_t *max_slots) {
    size_t i = 0;
    for (; i + WIDTH <= boxes.count; i += WIDTH) {
        vector edge[4];
        load_boxes(bp_source_part(boxes, i, WIDTH), edge);
        store_slots(min_slots + i, edge[axis], ruler);
        if (max_slots) {
            store_slots(max_slots + i, edge[axis + 2], ruler);
        }
    }
    for (; i < boxes.count; i++) {
        min_slots[i] = bp_slot(&ruler, bp_min_on(bp_source_box(boxes, i), axis));
        if (max_slots) {
            max_slots[i] = bp_slot(&ruler, bp_max_on(bp_source_box(boxes, i), axis));
        }
    }
}

KERNEL_TARGET static void find_slots(bp_source boxes, int axis, bp_ruler ruler, uint32_t *min_slots,
                                     uint32_t *max_slots) {
    if (axis == BP_X) {
        find_slots_on(boxes, BP_X, ruler, min_slots, max_slots);
    } else {
        find_slots_on(boxes, BP_Y, ruler, min_slots, max_slots);
    }
}

INLINE size_t count_below(const float rising[BP_EDGE_GROUP], vector value) {
    uint64_t bits = 0;
    for (size_t i = 0; i < BP_EDGE_GROUP; i += WIDTH) {
        bits |= bits_of(below(load(rising + i), value)) << i;
    }
    return bp_lowest_bit(~bits);
}

KERNEL_TARGET static void find_bands(bp_source boxes, int axis, const bp_edge_table *table,
                                     uint32_t *first, uint32_t *last) {
    for (size_t i = 0; i < boxes.count; i++) {
        const bp_box *box = bp_source_box(boxes, i);
        vector min = splat(bp_min_on(box, axis));
        size_t band = count_below(table->group_ends, min) * BP_EDGE_GROUP;
        band += count_below(table->edges + band, min);
        first[i] = (uint32_t)band;
        /* The first step is the only common one, so it is taken without a branch. */
        float max = bp_max_on(box, axis);
        band += table->edges[band] < max;
        while (table->edges[band] < max) {
            band++;
        }
        last[i] = (uint32_t)band;
    }
}

KERNEL_TARGET static void fill_columns(const bp_columns *columns, bp_entry *entries) {
    const bp_columns to = *columns;
    const size_t end = bp_blocks_for(to.count) * BP_LANES;
    float *const by_edge[2][4] = {{to.min, to.min_across, to.max, to.max_across},
                                  {to.min_across, to.min, to.max_across, to.max}};
    float *const *target = by_edge[to.along];
    for (size_t i = 0; i < BP_LANES; i++) {
        entries[to.count + i] = (bp_entry){BP_NOWHERE, 0};
    }
    for (size_t i = end; i < end + BP_LANES; i += WIDTH) {
        store(to.min + i, splat(INFINITY));
        store(to.max + i, splat(-INFINITY));
        store(to.min_across + i, splat(INFINITY));
        store(to.max_across + i, splat(-INFINITY));
        store(to.floor + i, splat(INFINITY));
        store_truncated(to.id + i, splat(0));
    }
    for (size_t i = 0; i < end; i += WIDTH) {
        vector edge[4];
        load_boxes((bp_source){entries + i, sizeof *entries, WIDTH}, edge);
        for (size_t e = 0; e < 4; e++) {
            store(target[e] + i, edge[e]);
        }
        copy_ids(to.id + i, entries + i);
    }
    vector floor = splat(INFINITY);
    for (size_t i = end; i > 0; i -= WIDTH) {
        vector least = least_onwards(load(to.min + i - WIDTH));
        store(to.floor + i - WIDTH, lesser(least, floor));
        floor = lesser(floor, splat_first(least));
    }
    float reach = -INFINITY;
    for (size_t i = 0; i < end; i += BP_LANES) {
        vector max = load(to.max + i);
        for (size_t v = 1; v < VECTORS_PER_BLOCK; v++) {
            max = greater(max, load(to.max + i + v * WIDTH));
        }
        float greatest = greatest_of(max);
        reach = BP_MAX(reach, greatest);
        to.reach[i / BP_LANES] = reach;
    }
}

INLINE bp_box bound_run(const bp_columns *columns, size_t first, size_t count) {
    vector edge[4] = {splat(columns->min[first]), splat(columns->min_across[first]),
                      splat(columns->max[first]), splat(columns->max_across[first])};
    /* The last vector may overlap the one before it, and a short run goes a box at a time. */
    for (size_t done = 0; count >= WIDTH && done < count; done += WIDTH) {
        size_t i = first + BP_MIN(done, count - WIDTH);
        edge[0] = lesser(edge[0], load(columns->min + i));
        edge[1] = lesser(edge[1], load(columns->min_across + i));
        edge[2] = greater(edge[2], load(columns->max + i));
        edge[3] = greater(edge[3], load(columns->max_across + i));
    }
    bp_box box = {least_of(edge[0]), least_of(edge[1]), greatest_of(edge[2]), greatest_of(edge[3])};
    for (size_t i = first; count < WIDTH && i < first + count; i++) {
        box = bp_union(box, (bp_box){columns->min[i], columns->min_across[i], columns->max[i],
                                     columns->max_across[i]});
    }
    return columns->along == BP_X ? box : (bp_box){box.min_y, box.min_x, box.max_y, box.max_x};
}

/* Nearly every run is a full leaf, and that loop unrolls. */
KERNEL_TARGET static bp_box bound(const bp_columns *columns, size_t first, size_t count) {
    return count == BP_LEAF_BOXES ? bound_run(columns, first, BP_LEAF_BOXES)
                                  : bound_run(columns, first, count);
}

/* ---- Searching ---- */

/* BP_LANES boxes, in the columns' own axes. */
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

INLINE truth reaches(vector min, vector max, bool strict) {
    return strict ? below(min, max) : at_most(min, max);
}

/* A bit for each lane in which `a` collides with the block that begins at `first`. */
INLINE unsigned collide(const block *a, const bp_columns *columns, size_t first, bool strict) {
    block b = load_block(columns, first);
    unsigned bits = 0;
    for (size_t v = 0; v < VECTORS_PER_BLOCK; v++) {
        truth along =
            both(reaches(a->min[v], b.max[v], strict), reaches(b.min[v], a->max[v], strict));
        truth across = both(reaches(a->min_across[v], b.max_across[v], strict),
                            reaches(b.min_across[v], a->max_across[v], strict));
        bits |= bits_of(both(along, across)) << (v * WIDTH);
    }
    return bits;
}

/* Counts a vector test's real lanes, and traces them. Lane i had box a + i * a_step against b + i.
 */
INLINE bool trace_block(const bp_columns *columns, size_t a, size_t a_step, size_t b, unsigned hits,
                        bp_worker *worker) {
    for (size_t i = 0; i < BP_LANES && b + i < columns->count; i++) {
        worker->checks++;
        if (!bp_trace(worker, columns->id[a + i * a_step], columns->id[b + i], hits >> i & 1)) {
            return false;
        }
    }
    return true;
}

/* Reports the lanes that hit; `a_step` is 0 or 1, as above. */
INLINE bool report_block(const uint32_t *a, size_t a_step, const uint32_t *b, unsigned hits,
                         size_t *held, bp_worker *worker) {
    *held += store_pairs(worker->batch + *held, a, a_step, b, hits);
    if (*held < BP_BATCH) {
        return true;
    }
    worker->held = *held;
    *held = 0;
    return bp_flush(worker);
}

/* The few boxes that reach past their NEAR followers go on alone, a block at a time. Skipping
 * a block with no hits pays only if hits are rare enough to predict, so `lately` has bits for
 * which of the last four such boxes had any. */
INLINE bool sweep_far(const bp_columns *columns, size_t row, uint8_t *lately, bp_worker *worker,
                      bool strict, bool traced) {
    const float max = columns->max[row];
    const block box =
        splat_block(columns->min[row], max, columns->min_across[row], columns->max_across[row]);
    const uint32_t id = columns->id[row];
    const size_t first = row + NEAR + 1;
    size_t next = first;
    size_t held = worker->held;
    const unsigned expected = *lately;
    *lately = (uint8_t)(*lately << 2);
    bool going;
    do {
        unsigned hits = collide(&box, columns, next, strict);
        going =
            (!traced || trace_block(columns, row, 0, next, hits, worker)) &&
            (!(hits | expected) || report_block(&id, 0, columns->id + next, hits, &held, worker));
        *lately |= hits != 0;
        next += BP_LANES;
    } while (going && (strict ? columns->floor[next] < max : columns->floor[next] <= max));
    worker->held = held;
    worker->checks += traced ? 0 : BP_MIN(next, columns->count) - first;
    return going;
}

/* A block of boxes is checked against itself shifted by 1, 2 .. NEAR places, which for most boxes
 * is their whole sweep. Nothing here branches on the data: the tests that hit and the boxes that
 * must go on are noted in two lists, by always writing and only sometimes advancing. */
INLINE bool sweep_turn(const bp_columns *columns, size_t first, size_t end, bp_worker *worker,
                       bool strict, bool traced) {
    uint32_t hit_notes[ROWS_PER_TURN / BP_LANES * NEAR + 1];
    uint64_t far_rows[ROWS_PER_TURN / 64] = {0};
    size_t noted = 0;
    for (size_t row = first; row < end; row += BP_LANES) {
        const block boxes = load_block(columns, row);
        const uint32_t offset = (uint32_t)(row - first);
        for (uint32_t shift = 1; shift <= NEAR; shift++) {
            unsigned hits = collide(&boxes, columns, row + shift, strict);
            if (traced && !trace_block(columns, row, 1, row + shift, hits, worker)) {
                return false;
            }
            hit_notes[noted] = offset << 16 | shift << 8 | hits;
            noted += hits != 0;
        }
        uint64_t far = 0;
        for (size_t v = 0; v < VECTORS_PER_BLOCK; v++) {
            vector floor = load(columns->floor + row + v * WIDTH + NEAR + 1);
            far |= bits_of(reaches(floor, boxes.max[v], strict)) << (v * WIDTH);
        }
        far_rows[offset / 64] |= far << offset % 64;
    }
    for (size_t shift = 1; !traced && shift <= NEAR && first + shift < columns->count; shift++) {
        worker->checks += BP_MIN(end, columns->count - shift) - first;
    }

    size_t held = worker->held;
    for (size_t i = 0; i < noted; i++) {
        const uint32_t *ids = columns->id + first + (hit_notes[i] >> 16);
        if (!report_block(ids, 1, ids + (hit_notes[i] >> 8 & 0xFF), hit_notes[i] & 0xFF, &held,
                          worker)) {
            return false;
        }
    }
    worker->held = held;

    uint8_t lately = 1;
    for (size_t word = 0; word < ROWS_PER_TURN / 64; word++) {
        for (uint64_t rows = far_rows[word]; rows; rows &= rows - 1) {
            if (!bp_may_continue(worker) ||
                !sweep_far(columns, first + word * 64 + bp_lowest_bit(rows), &lately, worker,
                           strict, traced)) {
                return false;
            }
        }
    }
    return true;
}

INLINE bool sweep_as(const bp_columns *band, bp_worker *worker, bool strict, bool traced) {
    const bp_columns columns = *band;
    for (size_t first = 0; first + 1 < columns.count; first += ROWS_PER_TURN) {
        size_t end = BP_MIN(first + ROWS_PER_TURN, columns.count);
        if (!bp_may_continue(worker) || !sweep_turn(&columns, first, end, worker, strict, traced)) {
            return false;
        }
    }
    return true;
}

KERNEL_TARGET static bool sweep(const bp_columns *columns, bp_worker *worker) {
    bool strict = worker->job->strict;
    if (worker->job->search.on_check) {
        return sweep_as(columns, worker, strict, true);
    }
    return strict ? sweep_as(columns, worker, true, false)
                  : sweep_as(columns, worker, false, false);
}

#include "kernel_queries.h"

#include "kernel_join.h"

const bp_kernel_table KERNEL_TABLE = {.measure = measure,
                                      .find_slots = find_slots,
                                      .find_bands = find_bands,
                                      .fill_columns = fill_columns,
                                      .bound = bound,
                                      .sweep = sweep,
                                      .probe = probe_columns,
                                      .reaches_leaf = reaches_leaf,
                                      .walk = walk_hierarchy,
                                      .join = join_leaf};
