#include "question.h"

#include <math.h>

static bool add_index(void *user, uint32_t index) {
    *(uint64_t *)user += index + 1;
    return true;
}

uint64_t ask_detector(const void *who, const question *asked) {
    uint64_t answer = 0;
    if (asked->kind == ASK_REGION) {
        bp_box region = {asked->from.x, asked->from.y, asked->to.x, asked->to.y};
        bp_query_region(who, region, asked->mask, add_index, &answer);
    } else if (asked->kind == ASK_RAY) {
        bp_ray_hit hit;
        bp_cast_ray(who, asked->from, asked->to, asked->mask, &hit);
        answer = hit.index;
    } else {
        bp_neighbour found[NEIGHBOURS];
        size_t count;
        bp_find_nearest(who, asked->from, INFINITY, asked->mask, found, NEIGHBOURS, &count);
        answer = count == NEIGHBOURS ? found[count - 1].index : BP_NONE;
    }
    return answer;
}

static uint64_t scan_region(const layered_boxes *all, const question *asked) {
    /* Through a pointer, as a query delivers them. */
    bp_region_fn *volatile on_box = add_index;
    uint64_t sum = 0;
    for (uint32_t i = 0; i < all->count; i++) {
        if (is_in_region(&all->boxes[i], asked) && all->filters[i].layers & asked->mask) {
            on_box(&sum, i);
        }
    }
    return sum;
}

static uint64_t scan_ray(const layered_boxes *all, const question *asked) {
    uint32_t best = BP_NONE;
    double least = 2;
    for (uint32_t i = 0; i < all->count; i++) {
        double fraction = entry_fraction(&all->boxes[i], asked);
        if (fraction < least && all->filters[i].layers & asked->mask) {
            least = fraction;
            best = i;
        }
    }
    return best;
}

static double gap(double point, double min, double max) {
    double outside = min - point > point - max ? min - point : point - max;
    return outside > 0 ? outside : 0;
}

static uint64_t scan_nearest(const layered_boxes *all, const question *asked) {
    bp_neighbour best[NEIGHBOURS];
    for (size_t i = 0; i < NEIGHBOURS; i++) {
        best[i] = (bp_neighbour){INFINITY, BP_NONE};
    }
    for (uint32_t i = 0; i < all->count; i++) {
        double x = gap(asked->from.x, all->boxes[i].min_x, all->boxes[i].max_x);
        double y = gap(asked->from.y, all->boxes[i].min_y, all->boxes[i].max_y);
        bp_neighbour item = {x * x + y * y, i};
        size_t at = NEIGHBOURS - 1;
        if (item.distance_squared < best[at].distance_squared &&
            all->filters[i].layers & asked->mask) {
            for (; at > 0 && item.distance_squared < best[at - 1].distance_squared; at--) {
                best[at] = best[at - 1];
            }
            best[at] = item;
        }
    }
    return best[NEIGHBOURS - 1].index;
}

uint64_t ask_plain_loop(const void *who, const question *asked) {
    if (asked->kind == ASK_NEAREST) {
        return scan_nearest(who, asked);
    }
    return asked->kind == ASK_RAY ? scan_ray(who, asked) : scan_region(who, asked);
}
