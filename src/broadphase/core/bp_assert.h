/* BP_ASSERT states an invariant of the library's own code. It never checks the user's input, which
 * gets a status instead. A user's build has no asserts, and so never aborts. */
#ifndef BP_ASSERT_H
#define BP_ASSERT_H

#ifdef BP_ENABLE_ASSERTS
#include <stdio.h>
#include <stdlib.h>

/* C's assert is not used, because NDEBUG would turn it off even with BP_ENABLE_ASSERTS. */
static inline void bp_assert_failed(const char *condition, const char *file, int line) {
    (void)fprintf(stderr, "%s:%d: assertion failed: %s\n", file, line, condition);
    abort();
}

#define BP_ASSERT(condition)                                                                       \
    ((condition) ? (void)0 : bp_assert_failed(#condition, __FILE__, __LINE__))
#else
/* The condition is never evaluated, but it must still compile, and its variables count as used. */
#define BP_ASSERT(condition) ((void)(0 && (condition)))
#endif

#endif
