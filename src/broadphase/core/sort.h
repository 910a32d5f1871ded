/* A radix sort. qsort would be slower, and may allocate. */
#ifndef BP_SORT_H
#define BP_SORT_H

#include "compiler.h"

#include <stddef.h>
#include <stdint.h>
#include <string.h>

/* Sorts fewer than 2^32 keys by their bits from `low_bit` up, keeping the order of equals. Returns
 * whichever of `keys` and the equally long `spare` holds the result. */
uint64_t *bp_sort(uint64_t *keys, uint64_t *spare, size_t count, unsigned low_bit);

/* An integer that sorts as `value` does, with -0 below 0 and NaN beyond the infinities. */
static inline uint32_t bp_float_order(float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    /* Inverts every bit of a negative number, and only the sign bit of a positive one. */
    const uint32_t sign_bit = 0x80000000U;
    const uint32_t all_ones_if_negative = 0U - (bits >> 31);
    return bits ^ (all_ones_if_negative | sign_bit);
}

enum { BP_FLOAT_KEY_LOW_BIT = 32 };

/* Makes a key for bp_sort. Its high half sorts as `value` does, and its low half holds `index`.
 * Sort such keys with BP_FLOAT_KEY_LOW_BIT as `low_bit`. */
static inline uint64_t bp_float_key(float value, size_t index) {
    return ((uint64_t)bp_float_order(value) << BP_FLOAT_KEY_LOW_BIT) | index;
}

/* The middle step of a counting sort: turns each bucket's count into its first position. */
static inline void bp_counts_to_starts(uint32_t *counts, size_t buckets) {
    uint32_t total = 0;
    BP_UNROLL
    for (size_t i = 0; i < buckets; i++) {
        uint32_t count = counts[i];
        counts[i] = total;
        total += count;
    }
}

#endif
