/* Comparing a frame's pairs with those of the reference search. */
#ifndef VERDICT_H
#define VERDICT_H

#include "detection.h"

enum { MAX_SHOWN_FAULTS = 2000 };

typedef enum finding {
    FINDING_UNKNOWN, /* one of the searches ran out of budget */
    FINDING_SAME,
    FINDING_DIFFERENT,
    FINDING_DIFFERENT_UNLISTED /* too many pairs to tell which */
} finding;

typedef struct verdict {
    finding result;
    uint64_t expected, missed, extra; /* pairs; a repeat is an extra */
    size_t shown;
    bp_pair faults[MAX_SHOWN_FAULTS];
} verdict;

/* `frame` is what `method` has just found among the boxes. */
bp_status verify(verdict *self, const method_instance *method, const detection *frame,
                 const world *boxes);

short_string describe_verdict(const verdict *self, const method_info *method);

#endif
