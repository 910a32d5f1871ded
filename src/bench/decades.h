/* Whole powers of ten that hold some values, for the ends of a logarithmic axis. */
#ifndef DECADES_H
#define DECADES_H

#include <math.h>
#include <stdbool.h>

/* Starts zeroed. */
typedef struct decades {
    int first, last;
} decades;

/* It only ever widens, and then with room to spare, so that an axis does not jump with the jitter
 * of what it shows. A value below `floor_value` counts as that. */
static inline void widen_decades(decades *self, double value, double floor_value) {
    const bool is_empty = self->first == self->last;
    value = fmax(value, floor_value);
    if (is_empty || value / 1.2 < pow(10, self->first)) {
        self->first = (int)floor(log10(fmax(value / 2.5, floor_value)));
    }
    if (is_empty || value > pow(10, self->last)) {
        self->last = (int)fmax(ceil(log10(value * 1.3)), self->first + 1);
    }
}

#endif
