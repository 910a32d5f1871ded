/* A bit set, such as the set of the boxes that collide. */
#ifndef BITS_H
#define BITS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Returns enough 64-bit words for `count` bits. It adds 1 so that the result is never 0. */
static inline size_t words_for_bits(size_t count) {
    return count / 64 + 1;
}

static inline void set_bit(uint64_t *bits, size_t index) {
    bits[index / 64] |= UINT64_C(1) << (index % 64);
}

static inline bool has_bit(const uint64_t *bits, size_t index) {
    return (bits[index / 64] >> (index % 64)) & 1;
}

#endif
