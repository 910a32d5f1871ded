/* The first step of a sample sort. The parts' limits come from a sample of the pairs, so the parts
 * are about equal however a game numbers its bodies. */
#include "contact_parts.h"

#include "numbers.h"
#include "sort.h"

enum { SAMPLES_PER_PART = 4, SAMPLES = BP_PARTS * SAMPLES_PER_PART };

/* A pair's id_a is the lower of the ids of pair.a and this box. */
static uint32_t other_box(bp_pair pair, bool one_set) {
    return one_set ? pair.b : pair.a;
}

static void assign_parts(bp_pairs_with_ids from, size_t boxes, uint8_t *part_of) {
    uint64_t samples[2][SAMPLES];
    for (size_t i = 0; i < SAMPLES; i++) {
        const bp_pair pair = from.pairs[bp_random_below(i, from.count)];
        samples[0][i] = BP_MIN(bp_id_of(from.ids_a, pair.a),
                               bp_id_of(from.ids_a, other_box(pair, from.one_set)));
    }
    const uint64_t *sorted = bp_sort(samples[0], samples[1], SAMPLES, 0);
    /* A binary search tree, in which node n has the children 2n and 2n + 1. */
    uint64_t tree[BP_PARTS];
    for (size_t i = 1; i < BP_PARTS; i++) {
        tree[(BP_PARTS + i) >> (bp_lowest_bit(i) + 1)] = sorted[i * SAMPLES_PER_PART];
    }
    for (size_t i = 0; i < boxes; i++) {
        size_t node = 1;
        for (size_t level = 0; level < BP_PART_BITS; level++) {
            node += node + (tree[node] < bp_id_of(from.ids_a, i));
        }
        part_of[i] = (uint8_t)(node - BP_PARTS);
    }
}

static size_t part_for(bp_pair pair, bool one_set, const uint8_t *part_of) {
    const size_t a = part_of[pair.a];
    const size_t b = part_of[other_box(pair, one_set)];
    return BP_MIN(a, b);
}

void bp_divide_pairs(bp_pairs_with_ids from, size_t boxes, uint8_t *part_of, bp_pair *to,
                     uint32_t ends[BP_PARTS]) {
    assign_parts(from, boxes, part_of);
    memset(ends, 0, BP_PARTS * sizeof *ends);
    BP_UNROLL
    for (size_t i = 0; i < from.count; i++) {
        ends[part_for(from.pairs[i], from.one_set, part_of)]++;
    }
    bp_counts_to_starts(ends, BP_PARTS);
    BP_UNROLL
    for (size_t i = 0; i < from.count; i++) {
        const bp_pair pair = from.pairs[i];
        bp_pair *place = &to[ends[part_for(pair, from.one_set, part_of)]++];
        BP_PREFETCH(place + 8);
        *place = pair;
    }
}
