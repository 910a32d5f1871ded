/* The boxes nearest to a point: a walk whose limit is the farthest of those found so far. */
#include "bp_assert.h"
#include "detector.h"
#include "result_heap.h"

typedef struct nearest {
    bp_walk walk;
    bp_neighbour *heap;
    size_t wanted;
} nearest;

static inline bool is_farther(const void *item, const void *than) {
    const bp_neighbour *a = item;
    const bp_neighbour *b = than;
    if (a->distance_squared > b->distance_squared) {
        return true;
    }
    return a->distance_squared == b->distance_squared && a->index > b->index;
}

BP_ALWAYS_INLINE bp_heap heap_of(const nearest *search) {
    return (bp_heap){search->heap, sizeof *search->heap, is_farther};
}

static bool visit(bp_query *query, const bp_entry *entry) {
    nearest *search = (nearest *)query;
    bp_walk *walk = &search->walk;
    bp_neighbour item = {bp_distance_squared(walk, &entry->box), entry->id};
    if (item.distance_squared > walk->limit) {
        return true;
    }
    BP_ASSERT(walk->kept <= search->wanted);
    if (walk->kept < search->wanted) {
        bp_heap_push(heap_of(search), walk->kept, &item);
        walk->kept++;
    } else if (is_farther(&search->heap[0], &item)) {
        bp_heap_replace_top(heap_of(search), walk->kept, &item);
    }
    if (walk->kept == search->wanted) {
        walk->limit = search->heap[0].distance_squared;
        walk->max_index = search->heap[0].index;
    }
    return true;
}

bp_status bp_find_nearest(const bp_detector *detector, bp_point point, float radius, uint32_t mask,
                          bp_neighbour *neighbours, size_t wanted, size_t *found) {
    if (found) {
        *found = 0;
    }
    if (!detector || !found || (!neighbours && wanted > 0)) {
        return BP_ERROR_ARGUMENT;
    }
    nearest search;
    bp_walk *walk = &search.walk;
    walk->query.region = (bp_box){point.x, point.y, point.x, point.y};
    walk->moves = false;
    search.heap = neighbours;
    search.wanted = wanted;
    bp_start_walk(walk, detector, mask, visit);
    walk->limit = (double)radius * (double)radius;
    const bool is_radius_valid = radius >= 0; /* which is false for NaN */
    if (!bp_box_is_finite(&walk->query.region) || !is_radius_valid) {
        walk->query.status = BP_ERROR_ARGUMENT;
    } else if (wanted > 0) {
        if (bp_run_walk(detector, walk)) {
            bp_neighbour spare;
            bp_heap_sort(heap_of(&search), walk->kept, &spare);
            *found = walk->kept;
        }
    }
    return bp_finish_query(&walk->query);
}
