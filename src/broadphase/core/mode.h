/* The floating-point mode. A slot depends on how a product rounds, and a comparison on whether
 * denormals are flushed, so two threads in different modes would disagree about where a box is.
 * The library therefore computes in one plain mode, whatever its caller's is. */
#ifndef BP_MODE_H
#define BP_MODE_H

#include "compiler.h"

typedef uint64_t bp_mode;

#if defined(BP_HAS_SSE2)
enum { BP_PLAIN_MODE = 0x1F80, BP_EXCEPTION_FLAGS = 0x3F };

static inline bp_mode bp_get_mode(void) {
    return _mm_getcsr() & ~(unsigned)BP_EXCEPTION_FLAGS;
}

static inline void bp_set_mode(bp_mode mode) {
    _mm_setcsr((_mm_getcsr() & BP_EXCEPTION_FLAGS) | (unsigned)mode);
}
#elif defined(BP_HAS_NEON)
enum { BP_PLAIN_MODE = 0 };

static inline bp_mode bp_get_mode(void) {
    bp_mode mode;
    __asm__ volatile("mrs %0, fpcr" : "=r"(mode));
    return mode;
}

static inline void bp_set_mode(bp_mode mode) {
    __asm__ volatile("msr fpcr, %0" : : "r"(mode) : "memory");
}
#else
enum { BP_PLAIN_MODE = 0 };

static inline bp_mode bp_get_mode(void) {
    return BP_PLAIN_MODE;
}

static inline void bp_set_mode(bp_mode mode) {
    (void)mode;
}
#endif

/* Returns the mode to give to bp_leave_plain_mode. */
static inline bp_mode bp_enter_plain_mode(void) {
    bp_mode callers = bp_get_mode();
    if (callers != BP_PLAIN_MODE) {
        bp_set_mode(BP_PLAIN_MODE);
    }
    return callers;
}

static inline void bp_leave_plain_mode(bp_mode callers) {
    if (callers != BP_PLAIN_MODE) {
        bp_set_mode(callers);
    }
}

#endif
