/* The first step of a sample sort. The parts' limits come from a sample of the pairs, so the parts
 * are about equal however a game numbers its bodies. */
#include "contact_parts.h"

#include "bp_assert.h"
#include "numbers.h"
#include "sort.h"

enum { SAMPLES_PER_PART = 4, SAMPLES = BP_PARTS * SAMPLES_PER_PART };

enum { PREFETCH_AHEAD = 8 }; /* in pairs */

_Static_assert(BP_PARTS - 1 <= UINT8_MAX, "a part's number fits in a byte");

/* A pair's part depends on its contact's id_a, which is the lower of the ids of pair.a and of the
 * box that this returns. Within one set that box is pair.b. Between two sets id_a is always the id
 * of pair.a, so this function returns pair.a itself. */
static uint32_t other_box(bp_pair pair, bool one_set) {
    return one_set ? pair.b : pair.a;
}

/* Stores the ids that separate the parts, as a binary search tree in which node n has the
 * children 2n and 2n + 1. */
static void choose_limits(bp_pairs_with_ids from, uint64_t tree[BP_PARTS]) {
    uint64_t samples[SAMPLES];
    uint64_t spare[SAMPLES];
    for (size_t i = 0; i < SAMPLES; i++) {
        const bp_pair pair = from.pairs[bp_random_below(i, from.count)];
        const uint64_t id = bp_id_of(from.ids_a, pair.a);
        const uint64_t other_id = bp_id_of(from.ids_a, other_box(pair, from.one_set));
        samples[i] = BP_MIN(id, other_id);
    }
    const uint64_t *sorted = bp_sort(samples, spare, SAMPLES, 0);
    for (size_t i = 1; i < BP_PARTS; i++) {
        /* Part i is the leaf BP_PARTS + i. Its limit goes in the lowest node that is above both it
         * and the part before it. */
        const size_t levels_up = bp_lowest_bit(i) + 1;
        tree[(BP_PARTS + i) >> levels_up] = sorted[i * SAMPLES_PER_PART];
    }
}

/* Sets part_of[i] to the part whose range holds box i's id. */
static void assign_parts(bp_pairs_with_ids from, size_t boxes, uint8_t *part_of) {
    uint64_t tree[BP_PARTS];
    choose_limits(from, tree);
    for (size_t i = 0; i < boxes; i++) {
        const uint64_t id = bp_id_of(from.ids_a, i);
        size_t node = 1;
        for (size_t level = 0; level < BP_PART_BITS; level++) {
            /* The comparison is added, because a branch on it would be unpredictable and slow. */
            const size_t goes_right = tree[node] < id;
            node = 2 * node + goes_right;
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
        const size_t part = part_for(pair, from.one_set, part_of);
        bp_pair *place = &to[ends[part]];
        ends[part]++;
        BP_PREFETCH(place + PREFETCH_AHEAD);
        *place = pair;
    }
    BP_ASSERT(ends[BP_PARTS - 1] == from.count);
}
