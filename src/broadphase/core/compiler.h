/* Compiler-specific attributes and intrinsics, and which instruction sets can be built. None of it
 * changes a result. */
#ifndef BP_COMPILER_H
#define BP_COMPILER_H

#include <stddef.h>
#include <stdint.h>

#if (defined(__x86_64__) && defined(__SSE2__)) || defined(_M_X64)
#define BP_HAS_SSE2
#include <emmintrin.h>
#endif
/* The AVX kernels need GCC's way of compiling single functions for a newer processor. */
#if defined(BP_HAS_SSE2) && defined(__GNUC__)
#define BP_HAS_AVX
#endif
#if defined(__aarch64__) && defined(__GNUC__)
#define BP_HAS_NEON
#endif
#if defined(__wasm_simd128__)
#define BP_HAS_WASM
#endif

#if defined(__GNUC__)
#define BP_ALWAYS_INLINE static inline __attribute__((always_inline))
#define BP_NEVER_INLINE static __attribute__((noinline))
#elif defined(_MSC_VER)
#define BP_ALWAYS_INLINE static __forceinline
#define BP_NEVER_INLINE static __declspec(noinline)
#else
#define BP_ALWAYS_INLINE static inline
#define BP_NEVER_INLINE static
#endif

/* Tells the compiler that the condition is usually false, so that it optimises for the false
 * case. */
#if defined(__GNUC__)
#define BP_UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#else
#define BP_UNLIKELY(condition) (condition)
#endif

/* BP_PREFETCH starts to load an address into the cache, ready for writing. BP_PREFETCH_L2 loads it
 * only as far as the second-level cache. */
#if defined(__GNUC__)
#define BP_PREFETCH(address) __builtin_prefetch(address, 1)
#define BP_PREFETCH_L2(address) __builtin_prefetch(address, 0, 2)
#elif defined(BP_HAS_SSE2)
#define BP_PREFETCH(address) _mm_prefetch((const char *)(address), _MM_HINT_T0)
#define BP_PREFETCH_L2(address) _mm_prefetch((const char *)(address), _MM_HINT_T1)
#else
#define BP_PREFETCH(address) ((void)(address))
#define BP_PREFETCH_L2(address) ((void)(address))
#endif

/* BP_SCALAR_LOOP unrolls a loop fully, so that its loads do not become a slower vector gather. */
#if defined(__GNUC__)
#define BP_UNROLL _Pragma("GCC unroll 4")
#define BP_SCALAR_LOOP _Pragma("GCC unroll 16")
#else
#define BP_UNROLL
#define BP_SCALAR_LOOP
#endif

/* The positions of the lowest and the highest set bit. `bits` must not be 0. A loop over the set
 * bits takes the lowest, and then clears it with `bits &= bits - 1`. */
#if defined(__GNUC__)
static inline size_t bp_lowest_bit(uint64_t bits) {
    return (size_t)__builtin_ctzll(bits);
}

static inline size_t bp_highest_bit(uint64_t bits) {
    return 63 - (size_t)__builtin_clzll(bits);
}
#elif defined(_MSC_VER) && (defined(_M_X64) || defined(_M_ARM64))
#include <intrin.h>

static inline size_t bp_lowest_bit(uint64_t bits) {
    unsigned long position;
    _BitScanForward64(&position, bits);
    return position;
}

static inline size_t bp_highest_bit(uint64_t bits) {
    unsigned long position;
    _BitScanReverse64(&position, bits);
    return position;
}
#else
static inline size_t bp_highest_bit(uint64_t bits) {
    size_t position = 0;
    for (size_t step = 32; step > 0; step /= 2) {
        if ((bits >> (position + step)) != 0) {
            position += step;
        }
    }
    return position;
}

static inline size_t bp_lowest_bit(uint64_t bits) {
    const uint64_t lowest_alone = bits & ~(bits - 1);
    return bp_highest_bit(lowest_alone);
}
#endif

/* Aligned for anything that a method keeps. MSVC's C has no max_align_t. */
typedef union bp_max_align {
    double number;
    uint64_t integer;
    void *pointer;
} bp_max_align;

#endif
