/* The boxes nearest to a point: probe ever wider circles, as stride.h describes, until one holds
 * enough. The caller's array serves as a heap with the farthest on top. */
#include "numbers.h"
#include "stride.h"

typedef struct nearest {
    const bp_detector *detector;
    uint32_t mask;
    double point[2];
    double within; /* this step's radius, squared */
    bp_stride stride;
    bp_neighbour *heap;
    size_t held, wanted;
} nearest;

static double gap_on(const nearest *search, const bp_box *box, int axis) {
    double before = (double)bp_min_on(box, axis) - search->point[axis];
    double after = search->point[axis] - (double)bp_max_on(box, axis);
    return BP_MAX(BP_MAX(before, after), 0);
}

static double distance_squared(const nearest *search, const bp_box *box) {
    double x = gap_on(search, box, BP_X);
    double y = gap_on(search, box, BP_Y);
    return x * x + y * y;
}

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

static bool visit(void *context, const bp_entry *entry) {
    nearest *search = context;
    if (!bp_in_mask(search->detector, entry->id, search->mask)) {
        return true;
    }
    bp_neighbour item = {distance_squared(search, &entry->box), entry->id};
    if (item.distance_squared <= search->within) {
        if (search->held < search->wanted) {
            push(search->heap, search->held++, item);
        } else if (is_farther(search->heap[0], item)) {
            replace_top(search->heap, search->held, item);
        }
    }
    return bp_meet_box(&search->stride);
}

/* The bounds of the part of the circle that can hold a box. From far outside the scene that is a
 * thin cap, much smaller than the circle's square. */
static bp_box region_within(const nearest *search) {
    double min[2];
    double max[2];
    double error[2];
    for (int axis = BP_X; axis <= BP_Y; axis++) {
        double across = gap_on(search, &search->detector->extent, 1 - axis);
        double half = bp_root(search->within * (1 + BP_RELATIVE_ERROR) - across * across);
        double centre = search->point[axis];
        min[axis] = centre - half;
        max[axis] = centre + half;
        error[axis] = (BP_MAX(centre, -centre) + half) * BP_RELATIVE_ERROR;
    }
    return bp_safe_region(min, max, error);
}

static void widen(nearest *search, double radius) {
    const bp_detector *detector = search->detector;
    /* Beyond the extent's far corner there is nothing more to find. */
    double all = bp_root(distance_squared(search, &detector->extent));
    double searched = all;
    all += bp_length_on(&detector->extent, BP_X) + bp_length_on(&detector->extent, BP_Y);
    double last = BP_MIN(radius, all * 1.001);
    size_t expected = BP_MIN(search->wanted, detector->count);
    search->stride = bp_first_stride(detector->spacing * 0.75 * bp_root((double)expected + 1),
                                     32 + 8 * expected);
    for (;;) {
        double step = BP_MAX(search->stride.length, searched * BP_RELATIVE_ERROR + FLT_TRUE_MIN);
        double reach = BP_MIN(searched + step, last);
        search->within = reach * reach;
        search->held = 0;
        bp_probe probe = {region_within(search), visit, search, 0, 0};
        if (bp_take_step(detector, &probe, &search->stride, reach - searched)) {
            if (search->held == search->wanted || reach >= last) {
                return;
            }
            searched = reach;
        }
    }
}

bp_status bp_find_nearest(const bp_detector *detector, bp_point point, float radius, uint32_t mask,
                          bp_neighbour *neighbours, size_t wanted, size_t *found) {
    if (found) {
        *found = 0;
    }
    if (!detector || !found || (!neighbours && wanted > 0) || !isfinite(point.x) ||
        !isfinite(point.y) || !(radius >= 0)) {
        return BP_ERROR_ARGUMENT;
    }
    if (wanted == 0 || detector->count == 0) {
        return BP_OK;
    }
    nearest search = {.detector = detector,
                      .mask = mask,
                      .point = {point.x, point.y},
                      .heap = neighbours,
                      .wanted = wanted};
    widen(&search, radius);
    for (size_t count = search.held; count > 1; count--) {
        bp_neighbour farthest = neighbours[0];
        replace_top(neighbours, count - 1, neighbours[count - 1]);
        neighbours[count - 1] = farthest;
    }
    *found = search.held;
    return BP_OK;
}
