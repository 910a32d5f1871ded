/* The right answer to a box cast, in integers; it shares no code with the library. */
#ifndef CAST_ORACLE_H
#define CAST_ORACLE_H

#include "oracle.h"

enum { MAX_CAST_HITS = 8 };

/* Whether the detector, which holds `set`, gives the first `wanted` hits exactly. Every coordinate
 * must be a whole number below 10,000 in size. */
bool cast_agrees(const bp_detector *detector, oracle_set set, const bp_cast *cast, size_t wanted);

#endif
