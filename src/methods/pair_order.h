/* Pairs of boxes whose two indices may come in either order. */
#ifndef PAIR_ORDER_H
#define PAIR_ORDER_H

#include <broadphase.h>

/* The pair with the smaller index first. */
static inline bp_pair ordered_pair(uint32_t a, uint32_t b) {
    if (a < b) {
        return (bp_pair){a, b};
    }
    return (bp_pair){b, a};
}

static inline bool is_same_pair(bp_pair one, bp_pair other) {
    return (one.a == other.a && one.b == other.b) || (one.a == other.b && one.b == other.a);
}

#endif
