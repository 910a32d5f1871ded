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
        if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("popcnt")) {
            return &bp_avx2_kernel;
        }
        return NULL;
    case BP_KERNEL_AVX512:
        if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq")) {
            return &bp_avx512_kernel;
        }
        return NULL;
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

/* Replaces BP_KERNEL_BEST with the fastest kernel that this processor can run. */
static bp_kernel resolve(bp_kernel kernel) {
    if (kernel != BP_KERNEL_BEST) {
        return kernel;
    }
    static const bp_kernel best_first[] = {BP_KERNEL_AVX512, BP_KERNEL_AVX2, BP_KERNEL_NEON,
                                           BP_KERNEL_SSE2, BP_KERNEL_WASM};
    for (size_t i = 0; i < sizeof best_first / sizeof *best_first; i++) {
        if (runnable(best_first[i])) {
            return best_first[i];
        }
    }
    return BP_KERNEL_SCALAR;
}

const bp_kernel_table *bp_find_kernel(bp_kernel kernel) {
    return runnable(resolve(kernel));
}

const char *bp_kernel_name(bp_kernel kernel) {
    static const char *const names[] = {
        [BP_KERNEL_SCALAR] = "scalar", [BP_KERNEL_SSE2] = "sse2",     [BP_KERNEL_AVX2] = "avx2",
        [BP_KERNEL_NEON] = "neon",     [BP_KERNEL_AVX512] = "avx512", [BP_KERNEL_WASM] = "wasm"};
    if ((size_t)kernel >= sizeof names / sizeof *names) {
        return NULL;
    }
    return names[resolve(kernel)];
}
