#include "sort.h"

#include "numbers.h"

enum { FEW_KEYS = 24, MAX_DIGIT_BITS = 12 };

static void insertion_sort(uint64_t *keys, size_t count, unsigned low_bit) {
    for (size_t i = 1; i < count; i++) {
        uint64_t key = keys[i];
        size_t j = i;
        for (; j > 0 && keys[j - 1] >> low_bit > key >> low_bit; j--) {
            keys[j] = keys[j - 1];
        }
        keys[j] = key;
    }
}

static void sort_by_digit(const uint64_t *from, uint64_t *to, size_t count, size_t shift,
                          size_t bits) {
    uint32_t next[1 << MAX_DIGIT_BITS];
    size_t digits = (size_t)1 << bits;
    memset(next, 0, digits * sizeof *next);
    BP_UNROLL
    for (size_t i = 0; i < count; i++) {
        next[from[i] >> shift & (digits - 1)]++;
    }
    bp_counts_to_starts(next, digits);
    BP_UNROLL
    for (size_t i = 0; i < count; i++) {
        to[next[from[i] >> shift & (digits - 1)]++] = from[i];
    }
}

uint64_t *bp_sort(uint64_t *keys, uint64_t *spare, size_t count, unsigned low_bit) {
    if (count <= FEW_KEYS) {
        insertion_sort(keys, count, low_bit);
        return keys;
    }
    uint64_t varying = 0;
    for (size_t i = 0; i < count; i++) {
        varying |= keys[i] ^ keys[0];
    }
    /* Split the varying bits into digits of about equal width, with no more buckets than keys. */
    const size_t max_bits =
        bp_highest_bit(count) + 1 < MAX_DIGIT_BITS ? bp_highest_bit(count) + 1 : MAX_DIGIT_BITS;
    for (varying = varying >> low_bit << low_bit; varying;) {
        const size_t shift = bp_lowest_bit(varying);
        const size_t left = bp_highest_bit(varying) + 1 - shift;
        const size_t passes = (left + max_bits - 1) / max_bits;
        const size_t bits = (left + passes - 1) / passes;
        sort_by_digit(keys, spare, count, shift, bits);
        uint64_t *sorted = spare;
        spare = keys;
        keys = sorted;
        varying = varying >> shift >> bits << bits << shift;
    }
    return keys;
}
