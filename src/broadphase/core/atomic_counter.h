/* An atomic counter with relaxed memory ordering. That is enough, because the user's parallel-for
 * hook synchronises all other memory. Compiler intrinsics are preferred to <stdatomic.h>, which
 * MSVC hides behind a flag. */
#ifndef BP_ATOMIC_COUNTER_H
#define BP_ATOMIC_COUNTER_H

#include <stdbool.h>
#include <stdint.h>

/* bp_compare_swap stores `value` if the counter holds `expected`, and says whether it did. */
#if defined(__GNUC__)
enum { BP_HAS_ATOMICS = 1 };
typedef struct bp_atomic {
    _Alignas(8) uint64_t value;
} bp_atomic;

static inline uint64_t bp_atomic_load(const bp_atomic *counter) {
    return __atomic_load_n(&counter->value, __ATOMIC_RELAXED);
}

static inline void bp_atomic_store(bp_atomic *counter, uint64_t value) {
    __atomic_store_n(&counter->value, value, __ATOMIC_RELAXED);
}

static inline bool bp_compare_swap(bp_atomic *counter, uint64_t expected, uint64_t value) {
    return __sync_bool_compare_and_swap(&counter->value, expected, value);
}
#elif defined(_MSC_VER)
#include <intrin.h>

enum { BP_HAS_ATOMICS = 1 };
typedef struct bp_atomic {
    volatile __int64 value;
} bp_atomic;

static inline uint64_t bp_atomic_load(const bp_atomic *counter) {
    return (uint64_t)__iso_volatile_load64(&counter->value);
}

static inline void bp_atomic_store(bp_atomic *counter, uint64_t value) {
    __iso_volatile_store64(&counter->value, (__int64)value);
}

static inline bool bp_compare_swap(bp_atomic *counter, uint64_t expected, uint64_t value) {
    return (uint64_t)_InterlockedCompareExchange64(&counter->value, (__int64)value,
                                                   (__int64)expected) == expected;
}
#else
/* With no atomics at all, a detector may have only one thread. */
#if __STDC_VERSION__ >= 201112L && !defined(__STDC_NO_ATOMICS__)
#include <stdatomic.h>

enum { BP_HAS_ATOMICS = 1 };
typedef struct bp_atomic {
    _Atomic uint64_t value;
} bp_atomic;

static inline bool bp_compare_swap(bp_atomic *counter, uint64_t expected, uint64_t value) {
    return atomic_compare_exchange_strong(&counter->value, &expected, value);
}
#else
enum { BP_HAS_ATOMICS = 0 };
typedef struct bp_atomic {
    uint64_t value;
} bp_atomic;

static inline bool bp_compare_swap(bp_atomic *counter, uint64_t expected, uint64_t value) {
    if (counter->value != expected) {
        return false;
    }
    counter->value = value;
    return true;
}
#endif

static inline uint64_t bp_atomic_load(const bp_atomic *counter) {
    return counter->value;
}

static inline void bp_atomic_store(bp_atomic *counter, uint64_t value) {
    counter->value = value;
}
#endif

/* Adds `amount` to the counter, and returns the value that it had before. */
static inline uint64_t bp_atomic_add(bp_atomic *counter, uint64_t amount) {
    uint64_t before = bp_atomic_load(counter);
    while (!bp_compare_swap(counter, before, before + amount)) {
        before = bp_atomic_load(counter);
    }
    return before;
}

#endif
