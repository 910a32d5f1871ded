/* Sorting indices by a float, in linear time. qsort would take several frames for a million. */
#ifndef RADIX_SORT_H
#define RADIX_SORT_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

/* An integer that compares as `value` does. */
static inline int32_t float_rank(float value) {
    int32_t bits;
    memcpy(&bits, &value, sizeof bits);
    /* A negative float's bits rise as its value falls, so their order is reversed. -0 becomes 0. */
    return bits < 0 ? INT32_MIN - bits : bits;
}

/* The value's rank in the high half, and the index in the low half. */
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

/* A stable radix sort by the high halves, into `sorted`. It overwrites `keys`. */
void sort_keys(uint64_t *keys, uint64_t *sorted, size_t count);

#endif
