/* Hints to the compiler, none of which changes a result. */
#ifndef BP_HINTS_H
#define BP_HINTS_H

#ifdef __GNUC__
#define BP_ALWAYS_INLINE static inline __attribute__((always_inline))
#define BP_PREFETCH(address) __builtin_prefetch(address, 1)
#define BP_UNROLL _Pragma("GCC unroll 4")
/* Unrolled whole, before the compiler can turn its loads into a slower vector gather. */
#define BP_SCALAR_LOOP _Pragma("GCC unroll 16")
#else
#define BP_ALWAYS_INLINE static inline
#define BP_PREFETCH(address) ((void)0)
#define BP_UNROLL
#define BP_SCALAR_LOOP
#endif

#endif
