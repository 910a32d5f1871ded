/* Comparing the frame's pairs with those of an exact method that shares no search with it. */
#ifndef VERIFIER_H
#define VERIFIER_H

#include "detection.h"

enum { MOST_SHOWN_FAULTS = 2000 };

typedef enum verdict {
    VERDICT_SAME,
    VERDICT_DIFFERENT,
    VERDICT_DIFFERENT_UNLISTED, /* too many pairs to tell which */
    VERDICT_UNKNOWN             /* one of the searches ran out of budget */
} verdict;

/* Starts zeroed. */
typedef struct verifier {
    bp_detector *reference;
    int reference_method;
    verdict result;
    uint64_t expected, missed, extra; /* pairs; a repeat is an extra */
    size_t shown;
    bp_pair faults[MOST_SHOWN_FAULTS];
} verifier;

/* Call verifier_reset first if the settings or the world have been replaced. */
bp_status verify(verifier *self, const finder *method, const detection *frame, const host *on,
                 const settings *chosen, const world *boxes);

phrase describe_verdict(const verifier *self, int method);
void verifier_reset(verifier *self);

#endif
