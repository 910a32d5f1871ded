#include "sort.h"

#include "geometry.h"
#include "numbers.h"

enum {
    FEW_KEYS = 24,       /* up to this many get an insertion sort */
    MAX_DIGIT_BITS = 12, /* the most bits that one pass sorts by */
};

static void insertion_sort(uint64_t *keys, size_t count, unsigned low_bit) {
    for (size_t i = 1; i < count; i++) {
        uint64_t key = keys[i];
        size_t j = i;
        while (j > 0 && (keys[j - 1] >> low_bit) > (key >> low_bit)) {
            keys[j] = keys[j - 1];
            j--;
        }
        keys[j] = key;
    }
}

static void sort_by_digit(const uint64_t *from, uint64_t *to, size_t count, size_t shift,
                          size_t bits) {
    BP_ASSERT(bits <= MAX_DIGIT_BITS);
    uint32_t next[1 << MAX_DIGIT_BITS];
    size_t digits = (size_t)1 << bits;
    memset(next, 0, digits * sizeof *next);
    BP_UNROLL
    for (size_t i = 0; i < count; i++) {
        const size_t digit = (from[i] >> shift) & (digits - 1);
        next[digit]++;
    }
    bp_counts_to_starts(next, digits);
    BP_UNROLL
    for (size_t i = 0; i < count; i++) {
        const size_t digit = (from[i] >> shift) & (digits - 1);
        const uint32_t place = next[digit]++;
        to[place] = from[i];
    }
}

static uint64_t clear_bits_below(uint64_t bits, size_t position) {
    if (position >= 64) {
        return 0;
    }
    return (bits >> position) << position;
}

uint64_t *bp_sort(uint64_t *keys, uint64_t *spare, size_t count, unsigned low_bit) {
    BP_ASSERT(count <= UINT32_MAX);
    if (count <= FEW_KEYS) {
        insertion_sort(keys, count, low_bit);
        return keys;
    }
    /* Only the bits in which some keys differ need sorting. */
    uint64_t varying = 0;
    for (size_t i = 0; i < count; i++) {
        varying |= keys[i] ^ keys[0];
    }
    /* Split the varying bits into digits of about equal width. A digit has at most twice as many
     * values as there are keys, so that clearing its counts stays cheap. */
    const size_t max_bits = BP_MIN(bp_highest_bit(count) + 1, MAX_DIGIT_BITS);
    varying = clear_bits_below(varying, low_bit);
    while (varying != 0) {
        const size_t shift = bp_lowest_bit(varying);
        const size_t bits_left = bp_highest_bit(varying) + 1 - shift;
        const size_t passes = (bits_left + max_bits - 1) / max_bits;
        const size_t bits = (bits_left + passes - 1) / passes;
        sort_by_digit(keys, spare, count, shift, bits);
        uint64_t *sorted = spare;
        spare = keys;
        keys = sorted;
        varying = clear_bits_below(varying, shift + bits);
    }
    return keys;
}
