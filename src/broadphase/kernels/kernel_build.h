/* The part of kernel_body.h that measures boxes, gives them keys and makes columns of them. */

enum {
    VECTORS_PER_SUM = BP_WIDEST / WIDTH,
    BOXES_PER_SUM = 1024, /* added as floats, before they join a double */
};

#ifndef KERNEL_LOADS_BOXES
INLINE void load_boxes(bp_source boxes, vector edge[4]) {
    const bp_box *each[WIDTH];
    for (size_t i = 0; i < WIDTH; i++) {
        each[i] = bp_source_box(boxes, i);
    }
    transpose(each, edge);
}
#endif

/* The processor's own guesses end with each page of memory. */
INLINE void read_ahead(bp_source boxes) {
    for (size_t i = 0; WIDTH > 1 && i < WIDTH; i += 4) {
        BP_PREFETCH((const char *)boxes.first + i * sizeof(bp_box) + 4096);
    }
}

INLINE void gather_boxes(bp_source boxes, const uint32_t *order, vector edge[4]) {
    const bp_box *each[WIDTH];
    BP_SCALAR_LOOP
    for (size_t i = 0; i < WIDTH; i++) {
        each[i] = bp_ordered_box(boxes, order[i]);
    }
    transpose(each, edge);
}

INLINE void measure_blocks(bp_source boxes, bp_summary *summary) {
    vector extent[4] = {splat(INFINITY), splat(INFINITY), splat(-INFINITY), splat(-INFINITY)};
    vector sums[2][VECTORS_PER_SUM];
    for (size_t v = 0; v < VECTORS_PER_SUM; v++) {
        sums[BP_X][v] = sums[BP_Y][v] = splat(0);
    }
    truth ordered = at_most(splat(0), splat(0));
    for (size_t i = 0; i < boxes.count; i += BP_WIDEST) {
        for (size_t v = 0; v < VECTORS_PER_SUM; v++) {
            vector edge[4];
            load_boxes(bp_source_part(boxes, i + v * WIDTH, WIDTH), edge);
            read_ahead(bp_source_part(boxes, i + v * WIDTH, WIDTH));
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
        float lane[BP_WIDEST];
        for (size_t v = 0; v < VECTORS_PER_SUM; v++) {
            store(lane + v * WIDTH, sums[axis][v]);
        }
        for (size_t half = BP_WIDEST / 2; half > 0; half /= 2) {
            for (size_t i = 0; i < half; i++) {
                lane[i] += lane[i + half];
            }
        }
        part.total_size[axis] = (double)lane[0];
    }
    bp_add_summary(summary, &part);
}

KERNEL_TARGET static bp_summary measure(bp_source boxes) {
    bp_summary summary = {.extent = BP_NOWHERE, .ordered = true};
    size_t most = boxes.count - boxes.count % BP_WIDEST;
    for (size_t i = 0; i < most; i += BOXES_PER_SUM) {
        measure_blocks(bp_source_part(boxes, i, BP_MIN(most - i, BOXES_PER_SUM)), &summary);
    }
    for (size_t i = most; i < boxes.count; i++) {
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
INLINE vector slots_of(vector coordinate, bp_ruler ruler) {
    vector slot = multiply(subtract(coordinate, splat(ruler.origin)), splat(ruler.scale));
    return lesser(greater(slot, splat(0)), splat(ruler.last));
}

INLINE void find_slots_on(bp_source boxes, int axis, bp_ruler ruler, uint32_t *min_slots,
                          uint32_t *max_slots) {
    size_t i = 0;
    for (; i + WIDTH <= boxes.count; i += WIDTH) {
        vector edge[4];
        load_boxes(bp_source_part(boxes, i, WIDTH), edge);
        read_ahead(bp_source_part(boxes, i, WIDTH));
        store_whole(min_slots + i, truncated(slots_of(edge[axis], ruler)));
        if (max_slots) {
            store_whole(max_slots + i, truncated(slots_of(edge[axis + 2], ruler)));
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

/* Returns a bit for each of WIDTH boxes that goes on into another band. */
INLINE uint64_t store_keys(const bp_box *boxes, const bp_lattice *lattice, int along,
                           uint32_t *keys) {
    vector edge[4];
    load_boxes((bp_source){boxes, sizeof *boxes, WIDTH}, edge);
    const vector min = lattice->is_slabs ? edge[along] : edge[1 - along];
    const vector max = lattice->is_slabs ? edge[along + 2] : edge[3 - along];
    const vector band = as_floats(truncated(slots_of(min, lattice->bands)));
    const vector first_key = multiply(band, splat((float)lattice->keys_per_band));
    vector key =
        multiply(subtract(edge[along], splat(lattice->keys.origin)), splat(lattice->keys.scale));
    key = greater(lattice->is_slabs ? subtract(key, first_key) : key, splat(0));
    store_whole(keys,
                add_whole(truncated(first_key), truncated(lesser(key, splat(lattice->keys.last)))));
    return bits_of(at_most(add(band, splat(1)), slots_of(max, lattice->bands)));
}

INLINE void find_keys_along(const bp_box *boxes, size_t count, bp_lattice lattice, int along,
                            uint32_t *keys, uint64_t *straddlers) {
    size_t first = 0;
    for (; first + 64 <= count; first += 64) {
        uint64_t bits = 0;
        for (size_t i = 0; i < 64; i += WIDTH) {
            bits |= store_keys(boxes + first + i, &lattice, along, keys + first + i) << i;
        }
        straddlers[first / 64] = bits;
    }
    /* The last few are padded with points, which straddle nothing. */
    straddlers[first / 64] = 0;
    for (size_t i = first; i < count; i += WIDTH) {
        bp_box last[WIDTH] = {{0}};
        memcpy(last, boxes + i, BP_MIN(count - i, WIDTH) * sizeof *boxes);
        straddlers[first / 64] |= store_keys(last, &lattice, along, keys + i) << i % 64;
    }
}

KERNEL_TARGET static void find_keys(const bp_box *boxes, size_t count, const bp_lattice *lattice,
                                    uint32_t *keys, uint64_t *straddlers) {
    if (lattice->along == BP_X) {
        find_keys_along(boxes, count, *lattice, BP_X, keys, straddlers);
    } else {
        find_keys_along(boxes, count, *lattice, BP_Y, keys, straddlers);
    }
}

KERNEL_TARGET static uint32_t counts_to_starts(uint32_t *counts, size_t buckets, uint32_t full) {
    whole total = truncated(splat(0));
    whole overflow = total;
    for (size_t i = 0; i < buckets; i += WIDTH) {
        whole own = load_whole(counts + i);
        whole sums = running_sum(own);
        store_whole(counts + i, add_whole(total, subtract_whole(sums, own)));
        total = add_whole(total, splat_last(sums));
        overflow = add_whole(overflow, excess(own, full));
    }
    uint32_t lanes[WIDTH];
    store_whole(lanes, running_sum(overflow));
    return lanes[WIDTH - 1];
}

#ifndef KERNEL_FINDS_BANDS
INLINE size_t count_below(const float rising[BP_EDGE_GROUP], vector value) {
    uint64_t bits = 0;
    for (size_t i = 0; i < BP_EDGE_GROUP; i += WIDTH) {
        bits |= (uint64_t)bits_of(below(load(rising + i), value)) << i;
    }
    return bp_lowest_bit(~bits);
}

INLINE size_t band_of(const bp_edge_table *table, float coordinate) {
    const size_t group = count_below(table->group_ends, splat(coordinate)) * BP_EDGE_GROUP;
    return group + count_below(table->edges + group, splat(coordinate));
}

KERNEL_TARGET static void find_bands(bp_source boxes, int axis, const bp_edge_table *table,
                                     uint32_t *first, uint32_t *last) {
    for (size_t i = 0; i < boxes.count; i++) {
        const bp_box *box = bp_source_box(boxes, i);
        size_t band = band_of(table, bp_min_on(box, axis));
        first[i] = (uint32_t)band;
        /* The first step is the only common one, so it is taken without a branch. */
        float max = bp_max_on(box, axis);
        band += table->edges[band] < max;
        last[i] = (uint32_t)(table->edges[band] < max ? band_of(table, max) : band);
    }
}
#endif

INLINE void gather_columns(const bp_columns *to, bp_source boxes, const uint32_t *order) {
    float *const by_edge[2][4] = {{to->min, to->min_across, to->max, to->max_across},
                                  {to->min_across, to->min, to->max_across, to->max}};
    float *const *target = by_edge[to->along];
    for (size_t i = 0; i < to->count; i += WIDTH) {
        vector edge[4];
        gather_boxes(boxes, order + i, edge);
        for (size_t e = 0; e < 4; e++) {
            store(target[e] + i, edge[e]);
        }
        if (boxes.stride == sizeof(bp_box)) {
            store_whole(to->id + i, load_whole(order + i));
        }
        for (size_t lane = i; boxes.stride == sizeof(bp_entry) && lane < i + WIDTH; lane++) {
            to->id[lane] = ((const bp_entry *)bp_ordered_box(boxes, order[lane]))->id;
        }
    }
}

INLINE void pad_columns(const bp_columns *to, size_t first) {
    for (size_t i = first; i < first + BP_WIDEST; i += WIDTH) {
        store(to->min + i, splat(INFINITY));
        store(to->max + i, splat(-INFINITY));
        store(to->min_across + i, splat(INFINITY));
        store(to->max_across + i, splat(-INFINITY));
        store(to->floor + i, splat(INFINITY));
        store_whole(to->id + i, truncated(splat(0)));
    }
}

KERNEL_TARGET static void fill_columns(const bp_columns *columns, bp_source boxes,
                                       const uint32_t *order) {
    const bp_columns to = *columns;
    const size_t end = bp_padded(to.count);
    if (boxes.stride == sizeof(bp_box)) {
        gather_columns(&to, (bp_source){boxes.first, sizeof(bp_box), boxes.count}, order);
    } else {
        gather_columns(&to, (bp_source){boxes.first, sizeof(bp_entry), boxes.count}, order);
    }
    pad_columns(&to, to.count);
    pad_columns(&to, end);
    pad_columns(&to, bp_column_length(to.count) - BP_WIDEST);
    float reach = -INFINITY;
    for (size_t i = 0; i < to.count; i += BP_LANES) {
        float greatest = greatest_of_block(to.max + i);
        reach = BP_MAX(reach, greatest);
        to.reach[i / BP_LANES] = reach;
    }
    vector floor = splat(INFINITY);
    for (size_t i = end; i > 0; i -= WIDTH) {
        vector least = least_onwards(load(to.min + i - WIDTH));
        store(to.floor + i - WIDTH, lesser(least, floor));
        floor = lesser(floor, splat_first(least));
    }
}

/* Of at least WIDTH boxes, in the columns' own axes. The last vector may overlap the one before it.
 */
INLINE bp_box bound_run(const bp_columns *columns, size_t first, size_t count, uint32_t flags) {
    vector edge[4] = {splat(INFINITY), splat(INFINITY), splat(-INFINITY), splat(-INFINITY)};
    for (size_t done = 0; done < count; done += WIDTH) {
        size_t i = first + BP_MIN(done, count - WIDTH);
        truth counts = lacks_bits(load_whole(columns->id + i), flags);
        edge[0] = choose(counts, lesser(edge[0], load(columns->min + i)), edge[0]);
        edge[1] = choose(counts, lesser(edge[1], load(columns->min_across + i)), edge[1]);
        edge[2] = choose(counts, greater(edge[2], load(columns->max + i)), edge[2]);
        edge[3] = choose(counts, greater(edge[3], load(columns->max_across + i)), edge[3]);
    }
    return (bp_box){least_of(edge[0]), least_of(edge[1]), greatest_of(edge[2]),
                    greatest_of(edge[3])};
}

KERNEL_TARGET static bp_box bound(const bp_columns *columns, size_t first, size_t count,
                                  uint32_t flags) {
    if (count < WIDTH) {
        bp_box box = BP_NOWHERE;
        for (size_t i = first; i < first + count; i++) {
            box = columns->id[i] & flags ? box : bp_union(box, bp_entry_at(columns, i).box);
        }
        return box;
    }
    /* Nearly every run is a full leaf, and that loop unrolls. */
    bp_box box = count == BP_LEAF_BOXES ? bound_run(columns, first, BP_LEAF_BOXES, flags)
                                        : bound_run(columns, first, count, flags);
    return columns->along == BP_X ? box : (bp_box){box.min_y, box.min_x, box.max_y, box.max_x};
}
