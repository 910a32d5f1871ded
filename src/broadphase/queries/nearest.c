/* The boxes nearest to a point: a walk whose limit is the farthest of those found so far. */
#include "best.h"
#include "detector.h"

typedef struct nearest {
    bp_walk walk;
    bp_neighbour *heap;
    size_t wanted;
} nearest;

static inline bool is_farther(const void *item, const void *than) {
    const bp_neighbour *a = item;
    const bp_neighbour *b = than;
    return a->distance_squared > b->distance_squared ||
           (a->distance_squared == b->distance_squared && a->index > b->index);
}

BP_ALWAYS_INLINE bp_best heap_of(const nearest *search) {
    return (bp_best){search->heap, sizeof *search->heap, is_farther};
}

static bool visit(bp_probe *probe, const bp_entry *entry) {
    nearest *search = (nearest *)probe;
    bp_walk *walk = &search->walk;
    bp_neighbour item = {bp_distance_squared(walk, &entry->box), entry->id};
    if (item.distance_squared > walk->limit) {
        return true;
    }
    if (walk->held < search->wanted) {
        bp_add_to_best(heap_of(search), walk->held++, &item);
    } else if (is_farther(search->heap, &item)) {
        bp_replace_worst(heap_of(search), walk->held, &item);
    }
    if (walk->held == search->wanted) {
        walk->limit = search->heap[0].distance_squared;
        walk->last_index = search->heap[0].index;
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
    walk->probe.region = (bp_box){point.x, point.y, point.x, point.y};
    walk->moves = false;
    search.heap = neighbours;
    search.wanted = wanted;
    bp_start_walk(walk, detector, mask, visit);
    walk->limit = (double)radius * (double)radius;
    if (!bp_box_is_finite(&walk->probe.region) || !(radius >= 0)) {
        walk->probe.status = BP_ERROR_ARGUMENT;
    } else if (wanted > 0 && bp_run_walk(detector, walk)) {
        bp_sort_best(heap_of(&search), walk->held, &(bp_neighbour){0});
        *found = walk->held;
    }
    return bp_finish_probe(&walk->probe);
}
