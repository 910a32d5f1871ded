#include "round_numbers.h"

#include "text.h"

size_t round_number(size_t index) {
    static const size_t first[] = {2, 5, 10};
    return index < COUNT_OF(first) ? first[index] : 10 * round_number(index - COUNT_OF(first));
}

size_t next_round_number(size_t value, int direction) {
    for (size_t i = 0; i < ROUND_NUMBERS; i++) {
        size_t rung = round_number(direction > 0 ? i : ROUND_NUMBERS - 1 - i);
        if (direction > 0 ? rung > value : rung < value) {
            return rung;
        }
    }
    return value;
}
