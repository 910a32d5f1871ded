#include "ladder.h"

#include "words.h"

size_t ladder_rung(size_t index) {
    static const size_t first[] = {2, 5, 10};
    return index < COUNT_OF(first) ? first[index] : 10 * ladder_rung(index - COUNT_OF(first));
}

size_t climb_ladder(size_t value, int direction) {
    for (size_t i = 0; i < LADDER_RUNGS; i++) {
        size_t rung = ladder_rung(direction > 0 ? i : LADDER_RUNGS - 1 - i);
        if (direction > 0 ? rung > value : rung < value) {
            return rung;
        }
    }
    return value;
}
