#include "radix_sort.h"

enum { PASSES = 3, DIGIT_BITS = 11, DIGITS = 1 << DIGIT_BITS };

static size_t digit_of(uint64_t key, unsigned pass) {
    return (key >> (32 + pass * DIGIT_BITS)) % DIGITS;
}

void sort_keys(uint64_t *keys, uint64_t *sorted, size_t count) {
    uint32_t starts[PASSES][DIGITS + 1] = {{0}};
    for (size_t i = 0; i < count; i++) {
        for (unsigned pass = 0; pass < PASSES; pass++) {
            starts[pass][digit_of(keys[i], pass) + 1]++;
        }
    }
    for (unsigned pass = 0; pass < PASSES; pass++) {
        const uint64_t *from = pass == 1 ? sorted : keys;
        uint64_t *to = pass == 1 ? keys : sorted;
        for (size_t digit = 1; digit < DIGITS; digit++) {
            starts[pass][digit] += starts[pass][digit - 1];
        }
        for (size_t i = 0; i < count; i++) {
            to[starts[pass][digit_of(from[i], pass)]++] = from[i];
        }
    }
}
