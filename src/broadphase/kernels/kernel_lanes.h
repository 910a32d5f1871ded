/* store_pairs as a scalar loop, for instruction sets with no permute to pack lanes with. */
#ifndef BP_KERNEL_LANES_H
#define BP_KERNEL_LANES_H

#include "kernel.h"
#include "numbers.h"

/* For each lane that is set in `hits` and is not a repeat, pairs the outer id a[lane * a_step] with
 * the inner id b[lane]. Returns the number of pairs, but may write up to BP_LANES of them. */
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
