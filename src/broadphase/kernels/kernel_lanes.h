/* The operations that go lane by lane, for instruction sets with no permute to compact with. */
#ifndef BP_KERNEL_LANES_H
#define BP_KERNEL_LANES_H

#include "kernel.h"
#include "numbers.h"

/* For each of BP_LANES lanes that is set in `hits` and is no repeat, stores the ids a[lane *
 * a_step] and b[lane] as a pair, with the first for the asker. Returns the number stored; the rest
 * of BP_LANES pairs may be overwritten. */
static inline size_t store_pairs(bp_pair *pairs, const uint32_t *a, size_t a_step,
                                 const uint32_t *b, unsigned hits, bp_pair_order order) {
    size_t count = 0;
    for (; hits; hits &= hits - 1) {
        size_t lane = bp_lowest_bit(hits);
        pairs[count] = bp_ordered_pair(order, bp_index_of(a[lane * a_step]), bp_index_of(b[lane]));
        count += !bp_is_repeat(a[lane * a_step], b[lane]);
    }
    return count;
}

#endif
