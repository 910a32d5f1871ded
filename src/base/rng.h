/* Random numbers that are the same on every system: SplitMix64, with exactly rounded arithmetic. */
#ifndef RNG_H
#define RNG_H

#include <stdint.h>

typedef struct rng {
    uint64_t state;
} rng;

static inline uint64_t mix_bits(uint64_t bits) {
    bits = (bits ^ (bits >> 30)) * UINT64_C(0xBF58476D1CE4E5B9);
    bits = (bits ^ (bits >> 27)) * UINT64_C(0x94D049BB133111EB);
    return bits ^ (bits >> 31);
}

static inline uint64_t rng_bits(rng *source) {
    source->state += UINT64_C(0x9E3779B97F4A7C15);
    return mix_bits(source->state);
}

static inline double rng_between(rng *source, double low, double high) {
    const uint64_t top_53_bits = rng_bits(source) >> 11;
    const double fraction = (double)top_53_bits * 0x1p-53;
    return low + (high - low) * fraction;
}

/* The sum of twelve uniform numbers from 0 to 1, less 6, is very nearly a standard gaussian. */
static inline double rng_gaussian(rng *source) {
    double sum = -6;
    for (int i = 0; i < 12; i++) {
        sum += rng_between(source, 0, 1);
    }
    return sum;
}

#endif
