/* Numeric helpers that need no libm. */
#ifndef BP_NUMBERS_H
#define BP_NUMBERS_H

#include "compiler.h"

#include <stdbool.h>
#include <string.h>

/* At least the square root of `value`, and within two parts in a million of it: halving the
 * exponent is a first guess, and Newton's method closes in from above. */
static inline double bp_sqrt(double value) {
    if (!(value > 0)) {
        return 0;
    }
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    bits = (bits >> 1) + (UINT64_C(1023) << 51);
    double root;
    memcpy(&root, &bits, sizeof root);
    root = (root + value / root) * 0.5;
    return (root + value / root) * (0.5 + 1e-15);
}

/* A repeatable pseudo-random number below `limit`, which is below 2^32. */
static inline size_t bp_random_below(size_t seed, size_t limit) {
    uint64_t bits = ((uint64_t)seed + 1) * UINT64_C(0x9E3779B97F4A7C15);
    bits = (bits ^ (bits >> 29)) * UINT64_C(0xBF58476D1CE4E5B9);
    return (size_t)(((bits >> 32) * limit) >> 32);
}

/* Compilers know this form, and use the processor's instruction if there is one. */
static inline size_t bp_count_bits(uint64_t bits) {
    bits -= bits >> 1 & 0x5555555555555555U;
    bits = (bits & 0x3333333333333333U) + (bits >> 2 & 0x3333333333333333U);
    return (size_t)(((bits + (bits >> 4)) & 0x0F0F0F0F0F0F0F0FU) * 0x0101010101010101U >> 56);
}

/* How many of `count` sorted values are below `value`, or equal to it if `or_equal`. This is a
 * branchless binary search. */
static inline size_t bp_count_below(const float *values, size_t count, float value, bool or_equal) {
    size_t below = 0;
    for (size_t span = count + 1; span > 1; span -= span / 2) {
        float middle = values[below + span / 2 - 1];
        below += span / 2 & (0 - (size_t)(or_equal ? middle <= value : middle < value));
    }
    return below;
}

#endif
