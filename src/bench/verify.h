/* Comparing a frame's pairs with those of the reference search. */
#ifndef VERIFY_H
#define VERIFY_H

#include "timing.h"

enum { MAX_WRONG_PAIRS = 2000 };

typedef enum verdict_kind {
    VERDICT_UNKNOWN, /* one of the searches ran out of budget */
    VERDICT_SAME,
    VERDICT_DIFFERENT,
    VERDICT_TOO_FEW, /* the reference search was stopped once it had more pairs than the method */
    VERDICT_DIFFERENT_UNLISTED /* they differ, but have too many pairs to list the wrong ones */
} verdict_kind;

typedef struct verdict {
    verdict_kind result;
    /* Numbers of pairs. If a pair is reported twice, the second report counts as an extra. */
    uint64_t expected, missed, extra;
    size_t wrong_count;
    bp_pair wrong[MAX_WRONG_PAIRS];
} verdict;

/* Compares a method's pairs with the reference search's, and fills in the verdict. `frame` is the
 * result of the search that `method` has just made on `boxes`. */
bp_status verify(verdict *self, method_instance *method, const timed_run *frame,
                 const world *boxes);

short_string describe_verdict(const verdict *self);

#endif
