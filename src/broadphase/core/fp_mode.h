/* The floating-point mode: rounding, denormals and traps. A box's bin depends on how a product
 * rounds, and a comparison on whether denormals are flushed, so threads in different modes would
 * disagree about where a box is. The library therefore always computes in the default mode. */
#ifndef BP_FP_MODE_H
#define BP_FP_MODE_H

#include "compiler.h"

typedef uint64_t bp_fp_mode;

#if defined(BP_HAS_SSE2)
/* Bits of the MXCSR register. The default rounds to nearest, keeps denormals and traps nothing. The
 * flags only record past exceptions, so they are not part of the mode. */
enum { BP_DEFAULT_FP_MODE = 0x1F80, BP_EXCEPTION_FLAGS = 0x3F };

static inline bp_fp_mode bp_get_fp_mode(void) {
    return _mm_getcsr() & ~(unsigned)BP_EXCEPTION_FLAGS;
}

static inline void bp_set_fp_mode(bp_fp_mode mode) {
    _mm_setcsr((_mm_getcsr() & BP_EXCEPTION_FLAGS) | (unsigned)mode);
}
#elif defined(BP_HAS_NEON)
enum { BP_DEFAULT_FP_MODE = 0 };

static inline bp_fp_mode bp_get_fp_mode(void) {
    bp_fp_mode mode;
    __asm__ volatile("mrs %0, fpcr" : "=r"(mode));
    return mode;
}

static inline void bp_set_fp_mode(bp_fp_mode mode) {
    __asm__ volatile("msr fpcr, %0" : : "r"(mode) : "memory");
}
#else
enum { BP_DEFAULT_FP_MODE = 0 };

static inline bp_fp_mode bp_get_fp_mode(void) {
    return BP_DEFAULT_FP_MODE;
}

static inline void bp_set_fp_mode(bp_fp_mode mode) {
    (void)mode;
}
#endif

/* Switches to the default mode, and returns the old one for bp_restore_fp_mode. */
static inline bp_fp_mode bp_reset_fp_mode(void) {
    bp_fp_mode caller_mode = bp_get_fp_mode();
    if (caller_mode != BP_DEFAULT_FP_MODE) {
        bp_set_fp_mode(BP_DEFAULT_FP_MODE);
    }
    return caller_mode;
}

static inline void bp_restore_fp_mode(bp_fp_mode caller_mode) {
    if (caller_mode != BP_DEFAULT_FP_MODE) {
        bp_set_fp_mode(caller_mode);
    }
}

#endif
