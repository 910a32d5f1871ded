/* Comparing a frame's pairs with those of the reference search. */
#ifndef VERIFY_H
#define VERIFY_H

#include "timing.h"

enum { MAX_WRONG_PAIRS = 2000 };

typedef enum verdict_kind {
    VERDICT_UNKNOWN, /* one of the searches ran out of budget */
    VERDICT_SAME,
    VERDICT_DIFFERENT,
    VERDICT_DIFFERENT_UNLISTED /* too many pairs to tell which */
} verdict_kind;

typedef struct verdict {
    verdict_kind result;
    uint64_t expected, missed, extra; /* pairs; a repeat is an extra */
    size_t wrong_count;
    bp_pair wrong[MAX_WRONG_PAIRS];
} verdict;

/* `frame` is what `method` has just found among the boxes. */
bp_status verify(verdict *self, method_instance *method, const timed_run *frame,
                 const world *boxes);

short_string describe_verdict(const verdict *self);

#endif
