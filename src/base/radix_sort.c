#include "radix_sort.h"

#include <assert.h>

enum { PASSES = 3, DIGIT_BITS = 11, DIGITS = 1 << DIGIT_BITS };

/* Only a key's high 32 bits are sorted, starting with their lowest digit. */
static size_t digit_of(uint64_t key, unsigned pass) {
    return (key >> (32 + pass * DIGIT_BITS)) % DIGITS;
}

void sort_keys(uint64_t *keys, uint64_t *sorted, size_t count) {
    assert(count <= UINT32_MAX);
    /* The keys with digit d are counted in entry d + 1. After the running sum below, entry d is
     * then the number of keys with a smaller digit, which is where those with digit d start. */
    uint32_t starts[PASSES][DIGITS + 1] = {{0}};
    for (size_t i = 0; i < count; i++) {
        for (unsigned pass = 0; pass < PASSES; pass++) {
            starts[pass][digit_of(keys[i], pass) + 1]++;
        }
    }
    for (unsigned pass = 0; pass < PASSES; pass++) {
        /* The keys go back and forth between the arrays, and the last pass ends in `sorted`. */
        const uint64_t *from = pass == 1 ? sorted : keys;
        uint64_t *to = pass == 1 ? keys : sorted;
        uint32_t *next_place = starts[pass];
        for (size_t digit = 1; digit < DIGITS; digit++) {
            next_place[digit] += next_place[digit - 1];
        }
        for (size_t i = 0; i < count; i++) {
            const size_t digit = digit_of(from[i], pass);
            to[next_place[digit]] = from[i];
            next_place[digit]++;
        }
    }
}
