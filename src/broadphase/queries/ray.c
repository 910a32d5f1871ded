/* The first box on a segment: probe it piece by piece from the start, as stride.h describes. */
#include "stride.h"

enum { STARTS_INSIDE = -1, FIRST_PATIENCE = 48, FIRST_STRIDE = 2 /* spacings */ };

typedef struct ray {
    const bp_detector *detector;
    uint32_t mask;
    double from[2], delta[2];
    bp_stride stride;
    uint32_t best;
    double best_fraction;
    bp_box best_box;
} ray;

/* The fractions at which the segment enters and leaves a box; it misses if enter > leave. */
typedef struct crossing {
    double enter, leave;
    int axis; /* of the side entered */
} crossing;

static inline crossing cross(const ray *cast, const bp_box *box) {
    crossing result = {0, 1, STARTS_INSIDE};
    for (int axis = BP_X; axis <= BP_Y; axis++) {
        double to_min = (double)bp_min_on(box, axis) - cast->from[axis];
        double to_max = (double)bp_max_on(box, axis) - cast->from[axis];
        double delta = cast->delta[axis];
        if (delta == 0) {
            result.leave = to_min > 0 || to_max < 0 ? -1 : result.leave;
            continue;
        }
        /* Divided, not multiplied by a reciprocal, so that equal fractions come out equal. */
        double at_min = to_min / delta;
        double at_max = to_max / delta;
        double enter = BP_MIN(at_min, at_max);
        double leave = BP_MAX(at_min, at_max);
        result.axis = enter > result.enter ? axis : result.axis;
        result.enter = BP_MAX(enter, result.enter);
        result.leave = BP_MIN(leave, result.leave);
    }
    return result;
}

static bool visit(void *context, const bp_entry *entry) {
    ray *cast = context;
    crossing path = cross(cast, &entry->box);
    if (path.enter <= path.leave &&
        (path.enter < cast->best_fraction ||
         (path.enter == cast->best_fraction && entry->id < cast->best)) &&
        bp_in_mask(cast->detector, entry->id, cast->mask)) {
        cast->best = entry->id;
        cast->best_fraction = path.enter;
        cast->best_box = entry->box;
    }
    return bp_meet_box(&cast->stride);
}

static double magnitude(double value) {
    return BP_MAX(value, -value);
}

static bp_box region_between(const ray *cast, double begin, double end) {
    double min[2];
    double max[2];
    double error[2];
    for (int axis = BP_X; axis <= BP_Y; axis++) {
        double a = cast->from[axis] + cast->delta[axis] * begin;
        double b = cast->from[axis] + cast->delta[axis] * end;
        min[axis] = BP_MIN(a, b);
        max[axis] = BP_MAX(a, b);
        error[axis] = (magnitude(cast->from[axis]) + magnitude(b)) * BP_RELATIVE_ERROR;
    }
    return bp_safe_region(min, max, error);
}

static void march(ray *cast) {
    const bp_detector *detector = cast->detector;
    double length = magnitude(cast->delta[BP_X]) + magnitude(cast->delta[BP_Y]);
    cast->stride =
        bp_first_stride(length > 0 ? FIRST_STRIDE * detector->spacing / length : 0, FIRST_PATIENCE);
    crossing world = cross(cast, &detector->extent);
    for (double begin = world.enter; begin <= world.leave;) {
        /* A hit that is already known ends the search there. */
        double last = BP_MIN(world.leave, cast->best_fraction);
        double step = BP_MAX(cast->stride.length, begin * BP_RELATIVE_ERROR + DBL_MIN);
        double end = BP_MIN(begin + step, last);
        bp_probe probe = {region_between(cast, begin, end), visit, cast, 0, 0};
        if (bp_take_step(detector, &probe, &cast->stride, end - begin)) {
            if (end >= BP_MIN(last, cast->best_fraction)) {
                return;
            }
            begin = end;
        }
    }
}

bp_status bp_cast_ray(const bp_detector *detector, bp_point from, bp_point to, uint32_t mask,
                      bp_ray_hit *hit) {
    if (hit) {
        *hit = (bp_ray_hit){.index = BP_NONE, .fraction = 1, .point = to};
    }
    if (!detector || !hit || !bp_box_is_finite(&(bp_box){from.x, from.y, to.x, to.y})) {
        return BP_ERROR_ARGUMENT;
    }
    ray cast = {.detector = detector,
                .mask = mask,
                .from = {from.x, from.y},
                .delta = {(double)to.x - from.x, (double)to.y - from.y},
                .best = BP_NONE,
                .best_fraction = 1};
    if (detector->count > 0) {
        march(&cast);
    }
    if (cast.best == BP_NONE) {
        return BP_OK;
    }
    int side = cross(&cast, &cast.best_box).axis;
    float point[2];
    float normal[2] = {0, 0};
    for (int axis = BP_X; axis <= BP_Y; axis++) {
        float min = bp_min_on(&cast.best_box, axis);
        float max = bp_max_on(&cast.best_box, axis);
        float computed = bp_to_float(cast.from[axis] + cast.delta[axis] * cast.best_fraction);
        point[axis] = BP_MAX(min, BP_MIN(computed, max));
        if (axis == side) {
            point[axis] = cast.delta[axis] > 0 ? min : max;
            normal[axis] = cast.delta[axis] > 0 ? -1 : 1;
        }
    }
    *hit = (bp_ray_hit){cast.best,
                        (float)cast.best_fraction,
                        {point[BP_X], point[BP_Y]},
                        {normal[BP_X], normal[BP_Y]}};
    return BP_OK;
}
