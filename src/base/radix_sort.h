/* Sorting indices by a float value, in linear time. With a million items, qsort would take as long
 * as several frames. */
#ifndef RADIX_SORT_H
#define RADIX_SORT_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

/* Maps a float to an integer, called its rank, such that ranks are in the same order as the
 * floats. */
static inline int32_t float_rank(float value) {
    int32_t bits;
    memcpy(&bits, &value, sizeof bits);
    /* A negative float's bits rise as its value falls, so their order is reversed. -0 becomes 0. */
    return bits < 0 ? INT32_MIN - bits : bits;
}

/* Makes a key for sort_keys, with the value's rank in the high 32 bits and the index in the low 32
 * bits. */
static inline uint64_t sort_key(float value, size_t index) {
    const uint64_t unsigned_rank = (uint64_t)((int64_t)float_rank(value) - INT32_MIN);
    return (unsigned_rank << 32) | index;
}

/* The value that sort_key was given. */
static inline float key_value(uint64_t key) {
    const int32_t rank = (int32_t)((int64_t)(key >> 32) + INT32_MIN);
    const int32_t bits = rank < 0 ? INT32_MIN - rank : rank;
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

/* Sorts the keys by their high 32 bits into `sorted`, keeping ties in their original order. `keys`
 * is overwritten, as it is used for scratch space. */
void sort_keys(uint64_t *keys, uint64_t *sorted, size_t count);

#endif
