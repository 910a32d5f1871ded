/* Choosing a kernel at run time. */
#include "kernel.h"

static const bp_kernel_table *runnable(bp_kernel kernel) {
    switch (kernel) {
    case BP_KERNEL_SCALAR:
        return &bp_scalar_kernel;
#ifdef BP_HAS_SSE2
    case BP_KERNEL_SSE2:
        return &bp_sse2_kernel;
#endif
#ifdef BP_HAS_AVX
    case BP_KERNEL_AVX2:
        return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("popcnt") ? &bp_avx2_kernel
                                                                                  : NULL;
    case BP_KERNEL_AVX512:
        return __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq")
                   ? &bp_avx512_kernel
                   : NULL;
#endif
#ifdef BP_HAS_NEON
    case BP_KERNEL_NEON:
        return &bp_neon_kernel;
#endif
#ifdef BP_HAS_WASM
    case BP_KERNEL_WASM:
        return &bp_wasm_kernel;
#endif
    default:
        return NULL;
    }
}

static bp_kernel resolve(bp_kernel kernel) {
    static const bp_kernel best_first[] = {BP_KERNEL_AVX512, BP_KERNEL_AVX2, BP_KERNEL_NEON,
                                           BP_KERNEL_SSE2,   BP_KERNEL_WASM, BP_KERNEL_SCALAR};
    for (size_t i = 0; kernel == BP_KERNEL_BEST && i < sizeof best_first / sizeof *best_first;
         i++) {
        kernel = runnable(best_first[i]) ? best_first[i] : BP_KERNEL_BEST;
    }
    return kernel;
}

const bp_kernel_table *bp_find_kernel(bp_kernel kernel) {
    return runnable(resolve(kernel));
}

const char *bp_kernel_name(bp_kernel kernel) {
    static const char *const names[] = {
        [BP_KERNEL_SCALAR] = "scalar", [BP_KERNEL_SSE2] = "sse2",     [BP_KERNEL_AVX2] = "avx2",
        [BP_KERNEL_NEON] = "neon",     [BP_KERNEL_AVX512] = "avx512", [BP_KERNEL_WASM] = "wasm"};
    return (size_t)kernel < sizeof names / sizeof *names ? names[resolve(kernel)] : NULL;
}
