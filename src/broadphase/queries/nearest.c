/* The boxes nearest to a point: a walk whose limit is the farthest of those found so far. The
 * caller's array serves as a heap with that one on top. */
#include "detector.h"

typedef struct nearest {
    bp_walk walk;
    bp_neighbour *heap;
    size_t wanted;
} nearest;

static bool is_farther(bp_neighbour a, bp_neighbour b) {
    return a.distance_squared > b.distance_squared ||
           (a.distance_squared == b.distance_squared && a.index > b.index);
}

static void push(bp_neighbour *heap, size_t count, bp_neighbour item) {
    size_t at = count;
    for (; at > 0 && is_farther(item, heap[(at - 1) / 2]); at = (at - 1) / 2) {
        heap[at] = heap[(at - 1) / 2];
    }
    heap[at] = item;
}

static void replace_top(bp_neighbour *heap, size_t count, bp_neighbour item) {
    size_t at = 0;
    for (size_t child = 1; child < count; child = 2 * at + 1) {
        child += child + 1 < count && is_farther(heap[child + 1], heap[child]);
        if (!is_farther(heap[child], item)) {
            break;
        }
        heap[at] = heap[child];
        at = child;
    }
    heap[at] = item;
}

static bool visit(bp_probe *probe, const bp_entry *entry) {
    nearest *search = (nearest *)probe;
    bp_walk *walk = &search->walk;
    bp_neighbour item = {bp_distance_squared(walk, &entry->box), entry->id};
    if (item.distance_squared > walk->limit) {
        return true;
    }
    if (walk->held < search->wanted) {
        push(search->heap, walk->held++, item);
    } else if (is_farther(search->heap[0], item)) {
        replace_top(search->heap, walk->held, item);
    }
    if (walk->held == search->wanted) {
        walk->limit = search->heap[0].distance_squared;
        walk->last_index = search->heap[0].index;
    }
    return true;
}

static void sort_heap(bp_neighbour *heap, size_t count) {
    for (; count > 1; count--) {
        bp_neighbour farthest = heap[0];
        replace_top(heap, count - 1, heap[count - 1]);
        heap[count - 1] = farthest;
    }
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
    walk->probe.visit = visit;
    walk->moves = false;
    walk->held = 0;
    search.heap = neighbours;
    search.wanted = wanted;
    bp_start_probe(&walk->probe, detector, mask);
    walk->limit = (double)radius * (double)radius;
    walk->last_index = BP_ANY_INDEX;
    if (!bp_box_is_finite(&walk->probe.region) || !(radius >= 0)) {
        walk->probe.status = BP_ERROR_ARGUMENT;
    } else if (wanted > 0 && bp_run_walk(detector, walk)) {
        sort_heap(neighbours, walk->held);
        *found = walk->held;
    }
    return bp_finish_probe(&walk->probe);
}
