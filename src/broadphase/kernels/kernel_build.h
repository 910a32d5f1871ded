/* The part of kernel_body.h that measures boxes, gives them keys and makes columns of them. */

enum {
    VECTORS_PER_SUM = BP_MAX_WIDTH / WIDTH,
    BOXES_PER_SUM = 1024, /* added as floats, before they join a double */
};

#ifndef KERNEL_LOADS_BOXES
INLINE void load_boxes(bp_span boxes, vector edge[4]) {
    const bp_box *each[WIDTH];
    for (size_t i = 0; i < WIDTH; i++) {
        each[i] = bp_span_box(boxes, i);
    }
    transpose(each, edge);
}
#endif

/* The hardware prefetcher stops at each page boundary. */
INLINE void prefetch_boxes(bp_span boxes) {
    for (size_t i = 0; WIDTH > 1 && i < WIDTH; i += 4) {
        BP_PREFETCH((const char *)boxes.first + i * sizeof(bp_box) + 4096);
    }
}

INLINE void gather_boxes(bp_span boxes, const uint32_t *order, vector edge[4]) {
    const bp_box *each[WIDTH];
    BP_SCALAR_LOOP
    for (size_t i = 0; i < WIDTH; i++) {
        each[i] = bp_ordered_box(boxes, order[i]);
    }
    transpose(each, edge);
}

INLINE void measure_blocks(bp_span boxes, bp_summary *summary) {
    vector extent[4] = {splat(INFINITY), splat(INFINITY), splat(-INFINITY), splat(-INFINITY)};
    vector sums[2][VECTORS_PER_SUM];
    for (size_t v = 0; v < VECTORS_PER_SUM; v++) {
        sums[BP_X][v] = sums[BP_Y][v] = splat(0);
    }
    lane_mask ordered = less_equal(splat(0), splat(0));
    for (size_t i = 0; i < boxes.count; i += BP_MAX_WIDTH) {
        for (size_t v = 0; v < VECTORS_PER_SUM; v++) {
            vector edge[4];
            load_boxes(bp_subspan(boxes, i + v * WIDTH, WIDTH), edge);
            prefetch_boxes(bp_subspan(boxes, i + v * WIDTH, WIDTH));
            for (int axis = BP_X; axis <= BP_Y; axis++) {
                extent[axis] = vector_min(extent[axis], edge[axis]);
                extent[axis + 2] = vector_max(extent[axis + 2], edge[axis + 2]);
                sums[axis][v] = add(sums[axis][v], subtract(edge[axis + 2], edge[axis]));
                ordered = mask_and(ordered, less_equal(edge[axis], edge[axis + 2]));
            }
        }
    }
    bp_summary part = {.extent = {reduce_min(extent[0]), reduce_min(extent[1]),
                                  reduce_max(extent[2]), reduce_max(extent[3])},
                       .count = boxes.count,
                       .ordered = mask_bits(ordered) == (1U << WIDTH) - 1};
    for (int axis = BP_X; axis <= BP_Y; axis++) {
        float lane[BP_MAX_WIDTH];
        for (size_t v = 0; v < VECTORS_PER_SUM; v++) {
            store(lane + v * WIDTH, sums[axis][v]);
        }
        for (size_t half = BP_MAX_WIDTH / 2; half > 0; half /= 2) {
            for (size_t i = 0; i < half; i++) {
                lane[i] += lane[i + half];
            }
        }
        part.total_size[axis] = (double)lane[0];
    }
    bp_add_summary(summary, &part);
}

KERNEL_TARGET static bp_summary measure(bp_span boxes) {
    bp_summary summary = {.extent = BP_EMPTY_BOX, .ordered = true};
    size_t in_vectors = boxes.count - boxes.count % BP_MAX_WIDTH;
    for (size_t i = 0; i < in_vectors; i += BOXES_PER_SUM) {
        measure_blocks(bp_subspan(boxes, i, BP_MIN(in_vectors - i, BOXES_PER_SUM)), &summary);
    }
    for (size_t i = in_vectors; i < boxes.count; i++) {
        const bp_box *box = bp_span_box(boxes, i);
        bp_summary one = {*box,
                          {bp_length_on(box, BP_X), bp_length_on(box, BP_Y)},
                          1,
                          box->min_x <= box->max_x && box->min_y <= box->max_y};
        bp_add_summary(&summary, &one);
    }
    return summary;
}

/* Exactly bp_bin_of's arithmetic: a query must land in the bin where the build put the box. */
INLINE vector bins_of(vector coordinate, bp_binning binning) {
    vector bin = multiply(subtract(coordinate, splat(binning.origin)), splat(binning.scale));
    return vector_min(vector_max(bin, splat(0)), splat(binning.last));
}

INLINE void find_bins_on(bp_span boxes, int axis, bp_binning binning, uint32_t *min_bins,
                         uint32_t *max_bins) {
    size_t i = 0;
    for (; i + WIDTH <= boxes.count; i += WIDTH) {
        vector edge[4];
        load_boxes(bp_subspan(boxes, i, WIDTH), edge);
        prefetch_boxes(bp_subspan(boxes, i, WIDTH));
        store_ints(min_bins + i, to_ints(bins_of(edge[axis], binning)));
        if (max_bins) {
            store_ints(max_bins + i, to_ints(bins_of(edge[axis + 2], binning)));
        }
    }
    for (; i < boxes.count; i++) {
        min_bins[i] = bp_bin_of(&binning, bp_min_on(bp_span_box(boxes, i), axis));
        if (max_bins) {
            max_bins[i] = bp_bin_of(&binning, bp_max_on(bp_span_box(boxes, i), axis));
        }
    }
}

KERNEL_TARGET static void find_bins(bp_span boxes, int axis, bp_binning binning, uint32_t *min_bins,
                                    uint32_t *max_bins) {
    if (axis == BP_X) {
        find_bins_on(boxes, BP_X, binning, min_bins, max_bins);
    } else {
        find_bins_on(boxes, BP_Y, binning, min_bins, max_bins);
    }
}

/* Returns a bit for each of WIDTH boxes that goes on into another band. */
INLINE uint64_t store_keys(const bp_box *boxes, const bp_key_layout *layout, int along,
                           uint32_t *keys) {
    vector edge[4];
    load_boxes((bp_span){boxes, sizeof *boxes, WIDTH}, edge);
    const vector min = layout->is_slabs ? edge[along] : edge[1 - along];
    const vector max = layout->is_slabs ? edge[along + 2] : edge[3 - along];
    const vector band = to_floats(to_ints(bins_of(min, layout->bands)));
    const vector first_key = multiply(band, splat((float)layout->keys_per_band));
    vector key =
        multiply(subtract(edge[along], splat(layout->keys.origin)), splat(layout->keys.scale));
    key = vector_max(layout->is_slabs ? subtract(key, first_key) : key, splat(0));
    store_ints(keys,
               add_ints(to_ints(first_key), to_ints(vector_min(key, splat(layout->keys.last)))));
    return mask_bits(less_equal(add(band, splat(1)), bins_of(max, layout->bands)));
}

INLINE void find_keys_along(const bp_box *boxes, size_t count, bp_key_layout layout, int along,
                            uint32_t *keys, uint64_t *straddlers) {
    size_t first = 0;
    for (; first + 64 <= count; first += 64) {
        uint64_t bits = 0;
        for (size_t i = 0; i < 64; i += WIDTH) {
            bits |= store_keys(boxes + first + i, &layout, along, keys + first + i) << i;
        }
        straddlers[first / 64] = bits;
    }
    /* The last few boxes are padded with points, which never go on into another band. */
    straddlers[first / 64] = 0;
    for (size_t i = first; i < count; i += WIDTH) {
        bp_box last[WIDTH] = {{0}};
        memcpy(last, boxes + i, BP_MIN(count - i, WIDTH) * sizeof *boxes);
        straddlers[first / 64] |= store_keys(last, &layout, along, keys + i) << i % 64;
    }
}

KERNEL_TARGET static void find_keys(const bp_box *boxes, size_t count, const bp_key_layout *layout,
                                    uint32_t *keys, uint64_t *straddlers) {
    if (layout->along == BP_X) {
        find_keys_along(boxes, count, *layout, BP_X, keys, straddlers);
    } else {
        find_keys_along(boxes, count, *layout, BP_Y, keys, straddlers);
    }
}

KERNEL_TARGET static uint32_t counts_to_starts(uint32_t *counts, size_t buckets, uint32_t full) {
    int_vector total = to_ints(splat(0));
    int_vector overflow = total;
    for (size_t i = 0; i < buckets; i += WIDTH) {
        int_vector own = load_ints(counts + i);
        int_vector sums = prefix_sum(own);
        store_ints(counts + i, add_ints(total, subtract_ints(sums, own)));
        total = add_ints(total, splat_last(sums));
        overflow = add_ints(overflow, subtract_saturated(own, full));
    }
    uint32_t lanes[WIDTH];
    store_ints(lanes, prefix_sum(overflow));
    return lanes[WIDTH - 1];
}

#ifndef KERNEL_FINDS_BANDS
INLINE size_t count_below(const float rising[BP_EDGE_CHUNK], vector value) {
    uint64_t bits = 0;
    for (size_t i = 0; i < BP_EDGE_CHUNK; i += WIDTH) {
        bits |= (uint64_t)mask_bits(less_than(load(rising + i), value)) << i;
    }
    return bp_lowest_bit(~bits);
}

INLINE size_t band_of(const bp_edge_table *table, float coordinate) {
    const size_t chunk = count_below(table->chunk_ends, splat(coordinate)) * BP_EDGE_CHUNK;
    return chunk + count_below(table->edges + chunk, splat(coordinate));
}

KERNEL_TARGET static void find_bands(bp_span boxes, int axis, const bp_edge_table *table,
                                     uint32_t *first, uint32_t *last) {
    for (size_t i = 0; i < boxes.count; i++) {
        const bp_box *box = bp_span_box(boxes, i);
        size_t band = band_of(table, bp_min_on(box, axis));
        first[i] = (uint32_t)band;
        /* The first step is the only common one, so it is taken without a branch. */
        float max = bp_max_on(box, axis);
        band += table->edges[band] < max;
        last[i] = (uint32_t)(table->edges[band] < max ? band_of(table, max) : band);
    }
}
#endif

/* The next band's entries follow these columns, and are sorted next. */
INLINE void prefetch_next_band(const bp_columns *to, size_t row) {
    for (size_t word = 0; WIDTH > 1 && word < 6 * WIDTH; word += 16) {
        BP_PREFETCH_L2(to->prefix_max + 6 * row + word);
    }
}

INLINE void gather_columns(const bp_columns *to, bp_span boxes, const uint32_t *order) {
    float *const by_edge[2][4] = {{to->min, to->min_across, to->max, to->max_across},
                                  {to->min_across, to->min, to->max_across, to->max}};
    float *const *target = by_edge[to->along];
    for (size_t i = 0; i < to->count; i += WIDTH) {
        vector edge[4];
        gather_boxes(boxes, order + i, edge);
        if (boxes.stride == sizeof(bp_entry)) {
            prefetch_next_band(to, i);
        }
        for (size_t e = 0; e < 4; e++) {
            store(target[e] + i, edge[e]);
        }
        if (boxes.stride == sizeof(bp_box)) {
            store_ints(to->id + i, load_ints(order + i));
        }
        for (size_t lane = i; boxes.stride == sizeof(bp_entry) && lane < i + WIDTH; lane++) {
            to->id[lane] = ((const bp_entry *)bp_ordered_box(boxes, order[lane]))->id;
        }
    }
}

INLINE void pad_columns(const bp_columns *to, size_t first) {
    for (size_t i = first; i < first + BP_MAX_WIDTH; i += WIDTH) {
        store(to->min + i, splat(INFINITY));
        store(to->max + i, splat(-INFINITY));
        store(to->min_across + i, splat(INFINITY));
        store(to->max_across + i, splat(-INFINITY));
        store(to->suffix_min + i, splat(INFINITY));
        store_ints(to->id + i, to_ints(splat(0)));
    }
}

KERNEL_TARGET static void fill_columns(const bp_columns *columns, bp_span boxes,
                                       const uint32_t *order) {
    const bp_columns to = *columns;
    const size_t end = bp_padded(to.count);
    if (boxes.stride == sizeof(bp_box)) {
        gather_columns(&to, (bp_span){boxes.first, sizeof(bp_box), boxes.count}, order);
    } else {
        gather_columns(&to, (bp_span){boxes.first, sizeof(bp_entry), boxes.count}, order);
    }
    pad_columns(&to, to.count);
    pad_columns(&to, end);
    pad_columns(&to, bp_column_length(to.count) - BP_MAX_WIDTH);
    float prefix_max = -INFINITY;
    for (size_t i = 0; i < to.count; i += BP_LANES) {
        float largest = block_max(to.max + i);
        prefix_max = BP_MAX(prefix_max, largest);
        to.prefix_max[i / BP_LANES] = prefix_max;
    }
    vector suffix_min = splat(INFINITY);
    for (size_t i = end; i > 0; i -= WIDTH) {
        vector smallest = suffix_min_of(load(to.min + i - WIDTH));
        store(to.suffix_min + i - WIDTH, vector_min(smallest, suffix_min));
        suffix_min = vector_min(suffix_min, splat_first(smallest));
    }
}

/* The bounds of at least WIDTH boxes, in the columns' axes. The last two vectors may overlap. */
INLINE bp_box vector_bounds(const bp_columns *columns, size_t first, size_t count, uint32_t flags) {
    vector edge[4] = {splat(INFINITY), splat(INFINITY), splat(-INFINITY), splat(-INFINITY)};
    for (size_t done = 0; done < count; done += WIDTH) {
        size_t i = first + BP_MIN(done, count - WIDTH);
        lane_mask counts = lacks_bits(load_ints(columns->id + i), flags);
        edge[0] = blend(counts, vector_min(edge[0], load(columns->min + i)), edge[0]);
        edge[1] = blend(counts, vector_min(edge[1], load(columns->min_across + i)), edge[1]);
        edge[2] = blend(counts, vector_max(edge[2], load(columns->max + i)), edge[2]);
        edge[3] = blend(counts, vector_max(edge[3], load(columns->max_across + i)), edge[3]);
    }
    return (bp_box){reduce_min(edge[0]), reduce_min(edge[1]), reduce_max(edge[2]),
                    reduce_max(edge[3])};
}

KERNEL_TARGET static bp_box bounds_of_run(const bp_columns *columns, size_t first, size_t count,
                                          uint32_t flags) {
    if (count < WIDTH) {
        bp_box box = BP_EMPTY_BOX;
        for (size_t i = first; i < first + count; i++) {
            box = columns->id[i] & flags ? box : bp_union(box, bp_entry_at(columns, i).box);
        }
        return box;
    }
    /* Nearly every run is a full leaf, and that loop unrolls. */
    bp_box box = count == BP_LEAF_BOXES ? vector_bounds(columns, first, BP_LEAF_BOXES, flags)
                                        : vector_bounds(columns, first, count, flags);
    return columns->along == BP_X ? box : (bp_box){box.min_y, box.min_x, box.max_y, box.max_x};
}
