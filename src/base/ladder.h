/* The rungs 2, 5, 10, 20 .. 1,000,000: for numbers of boxes, and for speeds. */
#ifndef LADDER_H
#define LADDER_H

#include <stddef.h>

enum { LADDER_RUNGS = 18 };

size_t ladder_rung(size_t index);

/* The next rung above or below `value`, or `value` if there is none. */
size_t climb_ladder(size_t value, int direction);

#endif
