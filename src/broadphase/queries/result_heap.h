/* The best k results of a query, kept in the caller's array as a heap with the worst on top. */
#ifndef BP_RESULT_HEAP_H
#define BP_RESULT_HEAP_H

#include "compiler.h"

#include <stdbool.h>
#include <string.h>

typedef struct bp_heap {
    void *items;
    size_t size; /* of an item */
    bool (*is_worse)(const void *item, const void *than);
} bp_heap;

BP_ALWAYS_INLINE char *bp_heap_at(bp_heap heap, size_t index) {
    return (char *)heap.items + index * heap.size;
}

/* Adds an item to a heap of `count`. */
BP_ALWAYS_INLINE void bp_heap_push(bp_heap heap, size_t count, const void *item) {
    size_t at = count;
    while (at > 0) {
        const size_t parent = (at - 1) / 2;
        if (!heap.is_worse(item, bp_heap_at(heap, parent))) {
            break;
        }
        memcpy(bp_heap_at(heap, at), bp_heap_at(heap, parent), heap.size);
        at = parent;
    }
    memcpy(bp_heap_at(heap, at), item, heap.size);
}

/* Drops the worst item of a heap of `count`, and adds this one. */
BP_ALWAYS_INLINE void bp_heap_replace_top(bp_heap heap, size_t count, const void *item) {
    size_t at = 0;
    for (size_t child = 1; child < count; child = 2 * at + 1) {
        if (child + 1 < count) {
            /* Takes the worse child. A branch on this would be unpredictable and slow. */
            const bool second_is_worse =
                heap.is_worse(bp_heap_at(heap, child + 1), bp_heap_at(heap, child));
            child += second_is_worse ? 1 : 0;
        }
        if (!heap.is_worse(bp_heap_at(heap, child), item)) {
            break;
        }
        memcpy(bp_heap_at(heap, at), bp_heap_at(heap, child), heap.size);
        at = child;
    }
    memcpy(bp_heap_at(heap, at), item, heap.size);
}

/* Sorts the heap in place, best item first. `spare` is scratch space for one item. */
BP_ALWAYS_INLINE void bp_heap_sort(bp_heap heap, size_t count, void *spare) {
    for (; count > 1; count--) {
        memcpy(spare, bp_heap_at(heap, count - 1), heap.size);
        memcpy(bp_heap_at(heap, count - 1), heap.items, heap.size);
        bp_heap_replace_top(heap, count - 1, spare);
    }
}

#endif
