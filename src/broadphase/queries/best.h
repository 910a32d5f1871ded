/* The best few results of a query, kept in the caller's array as a heap with the worst on top. */
#ifndef BP_BEST_H
#define BP_BEST_H

#include "compiler.h"

#include <stdbool.h>
#include <string.h>

typedef struct bp_best {
    void *items;
    size_t size; /* of an item */
    bool (*is_worse)(const void *item, const void *than);
} bp_best;

BP_ALWAYS_INLINE char *bp_best_at(bp_best best, size_t index) {
    return (char *)best.items + index * best.size;
}

/* Adds an item to a heap of `count`. */
BP_ALWAYS_INLINE void bp_add_to_best(bp_best best, size_t count, const void *item) {
    size_t at = count;
    for (; at > 0 && best.is_worse(item, bp_best_at(best, (at - 1) / 2)); at = (at - 1) / 2) {
        memcpy(bp_best_at(best, at), bp_best_at(best, (at - 1) / 2), best.size);
    }
    memcpy(bp_best_at(best, at), item, best.size);
}

BP_ALWAYS_INLINE void bp_replace_worst(bp_best best, size_t count, const void *item) {
    size_t at = 0;
    for (size_t child = 1; child < count; child = 2 * at + 1) {
        child += child + 1 < count &&
                 best.is_worse(bp_best_at(best, child + 1), bp_best_at(best, child));
        if (!best.is_worse(bp_best_at(best, child), item)) {
            break;
        }
        memcpy(bp_best_at(best, at), bp_best_at(best, child), best.size);
        at = child;
    }
    memcpy(bp_best_at(best, at), item, best.size);
}

/* Puts the best first. `spare` has room for an item. */
BP_ALWAYS_INLINE void bp_sort_best(bp_best best, size_t count, void *spare) {
    for (; count > 1; count--) {
        memcpy(spare, bp_best_at(best, count - 1), best.size);
        memcpy(bp_best_at(best, count - 1), best.items, best.size);
        bp_replace_worst(best, count - 1, spare);
    }
}

#endif
