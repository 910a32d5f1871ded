/* Numeric helpers that need no libm. */
#ifndef BP_NUMBERS_H
#define BP_NUMBERS_H

#include "compiler.h"

#include <stdbool.h>
#include <string.h>

/* At least the square root of `value`, and within two parts in a million of it. Halving the
 * exponent gives a first guess, and two steps of Newton's method improve it. The last step is
 * scaled up a little, so that rounding cannot leave the result too low. */
static inline double bp_sqrt(double value) {
    if (!(value > 0)) {
        return 0;
    }
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    const uint64_t half_exponent_bias = UINT64_C(1023) << 51;
    bits = (bits >> 1) + half_exponent_bias;
    double root;
    memcpy(&root, &bits, sizeof root);
    root = (root + value / root) * 0.5;
    return (root + value / root) * (0.5 + 1e-15);
}

/* A pseudo-random number below `limit`, the same for the same seed. `limit` must be below 2^32. */
static inline size_t bp_random_below(size_t seed, size_t limit) {
    /* One round of mixing, with constants from SplitMix64. The last line scales the top 32 bits to
     * the range from 0 to `limit`. */
    uint64_t bits = ((uint64_t)seed + 1) * UINT64_C(0x9E3779B97F4A7C15);
    bits = (bits ^ (bits >> 29)) * UINT64_C(0xBF58476D1CE4E5B9);
    return (size_t)(((bits >> 32) * limit) >> 32);
}

/* The number of set bits. Compilers recognise this standard form, and use the processor's
 * instruction if there is one. */
static inline size_t bp_count_bits(uint64_t bits) {
    const uint64_t per_2_bits = bits - ((bits >> 1) & 0x5555555555555555U);
    const uint64_t per_4_bits =
        (per_2_bits & 0x3333333333333333U) + ((per_2_bits >> 2) & 0x3333333333333333U);
    const uint64_t per_byte = (per_4_bits + (per_4_bits >> 4)) & 0x0F0F0F0F0F0F0F0FU;
    return (size_t)((per_byte * 0x0101010101010101U) >> 56);
}

/* How many of `count` sorted values are below `value`, or equal to it if `or_equal`. This binary
 * search is branch-free for speed, as each comparison is unpredictable. */
static inline size_t bp_count_below(const float *values, size_t count, float value, bool or_equal) {
    size_t below = 0;
    for (size_t span = count + 1; span > 1; span -= span / 2) {
        const size_t half = span / 2;
        const float middle = values[below + half - 1];
        const bool is_below = or_equal ? middle <= value : middle < value;
        const size_t all_ones_if_below = 0 - (size_t)is_below;
        below += half & all_ones_if_below;
    }
    return below;
}

#endif
