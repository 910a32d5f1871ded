/* The rungs 2, 5, 10, 20 .. 1,000,000: for numbers of boxes, and for speeds. */
#ifndef ROUND_NUMBERS_H
#define ROUND_NUMBERS_H

#include <stddef.h>

enum { ROUND_NUMBERS = 18 };

size_t round_number(size_t index);

/* The next rung above or below `value`, or `value` if there is none. */
size_t next_round_number(size_t value, int direction);

#endif
