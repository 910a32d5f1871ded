#include "pick.h"

#include <math.h>

uint32_t pick_box(const world *boxes, double x, double y, double reach) {
    uint32_t best = BP_NONE;
    double best_distance_squared = reach * reach;
    double best_size = INFINITY;
    for (size_t i = 0; i < boxes->count; i++) {
        const bp_box *box = &boxes->boxes[i];
        if (x < box->min_x - reach || x > box->max_x + reach) {
            continue;
        }
        double dx = fmax(fmax(box->min_x - x, x - box->max_x), 0);
        double dy = fmax(fmax(box->min_y - y, y - box->max_y), 0);
        double distance_squared = dx * dx + dy * dy;
        double size = ((double)box->max_x - box->min_x) + ((double)box->max_y - box->min_y);
        if (distance_squared < best_distance_squared ||
            (distance_squared == best_distance_squared && size < best_size)) {
            best = (uint32_t)i;
            best_distance_squared = distance_squared;
            best_size = size;
        }
    }
    return best;
}
