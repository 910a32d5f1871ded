/* The series 2, 5, 10, 20, 50 and so on up to 1,000,000. The controls for the number of boxes and
 * for the speed step through it. */
#ifndef ROUND_NUMBERS_H
#define ROUND_NUMBERS_H

#include <stddef.h>

enum { ROUND_NUMBERS = 18 };

static inline size_t round_number(size_t index) {
    static const size_t first[] = {2, 5, 10};
    return index < 3 ? first[index] : 10 * round_number(index - 3);
}

/* The next round number above `value` if `direction` is positive, or else below it. Returns `value`
 * if there is none. */
static inline size_t next_round_number(size_t value, int direction) {
    if (direction > 0) {
        for (size_t i = 0; i < ROUND_NUMBERS; i++) {
            if (round_number(i) > value) {
                return round_number(i);
            }
        }
    } else {
        for (size_t i = ROUND_NUMBERS; i > 0; i--) {
            if (round_number(i - 1) < value) {
                return round_number(i - 1);
            }
        }
    }
    return value;
}

#endif
