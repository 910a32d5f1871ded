/* The first box on a segment: a walk whose limit is the best fraction so far. */
#include "bp_assert.h"
#include "detector.h"

typedef struct ray {
    bp_walk walk;
    bp_entry best;
    unsigned axes; /* BP_ENTERS_ bits, for `best` */
    int normal_axis;
} ray;

/* False if the box is missed, or is met past the limit. */
static bool test_box(const bp_walk *walk, const bp_box *box, double *fraction, unsigned *axes) {
    bp_interval x = bp_touch_interval(walk, box, BP_X);
    bp_interval y = bp_touch_interval(walk, box, BP_Y);
    double enter = BP_MAX(BP_MAX(x.enter, y.enter), 0);
    *fraction = enter;
    *axes = 0;
    if (enter > 0) {
        if (x.enter == enter) {
            *axes |= BP_ENTERS_X;
        }
        if (y.enter == enter) {
            *axes |= BP_ENTERS_Y;
        }
    }
    return enter <= BP_MIN(BP_MIN(x.leave, y.leave), walk->limit);
}

static bool keep_first(bp_query *query, const bp_entry *entry) {
    ray *cast = (ray *)query;
    bp_walk *walk = &cast->walk;
    double fraction;
    unsigned axes;
    if (!test_box(walk, &entry->box, &fraction, &axes)) {
        return true;
    }
    if (fraction < walk->limit || entry->id < cast->best.id) {
        walk->limit = fraction;
        walk->max_index = entry->id;
        cast->best = *entry;
        cast->axes = axes;
    }
    return true;
}

static bool look_for_y_side(bp_query *query, const bp_entry *entry) {
    ray *cast = (ray *)query;
    double fraction;
    unsigned axes;
    if (!test_box(&cast->walk, &entry->box, &fraction, &axes)) {
        return true;
    }
    if (axes == BP_ENTERS_Y) {
        cast->normal_axis = BP_Y;
    }
    return true;
}

/* A ray that hits a corner could have either side's normal, and gets that of x by default. But if
 * it hits a neighbour's y side at the same point, that side is the exposed one. So after a hit on a
 * corner, a second walk looks for such a neighbour. False if that walk ended early. */
static bool choose_normal(const bp_detector *detector, ray *cast) {
    cast->normal_axis = cast->axes == BP_ENTERS_Y ? BP_Y : BP_X;
    if (cast->axes != BP_ENTERS_CORNER) {
        return true;
    }
    cast->walk.query.visit = look_for_y_side;
    cast->walk.max_index = BP_ANY_INDEX;
    cast->walk.x_enter_limit = cast->walk.limit;
    return bp_run_walk(detector, &cast->walk);
}

static bp_ray_hit describe_hit(const ray *cast) {
    const bp_walk *walk = &cast->walk;
    BP_ASSERT(walk->limit >= 0 && walk->limit <= 1);
    float point[2];
    float normal[2] = {0, 0};
    for (int axis = BP_X; axis <= BP_Y; axis++) {
        float min = bp_min_on(&cast->best.box, axis);
        float max = bp_max_on(&cast->best.box, axis);
        double from = (double)bp_min_on(&walk->query.region, axis);
        float computed = bp_to_float(from + walk->move[axis] * walk->limit);
        point[axis] = BP_MAX(min, BP_MIN(computed, max));
        /* If the ray enters the box on this axis, the point is exactly on the box's edge. */
        if (cast->axes & (1U << axis)) {
            point[axis] = walk->move[axis] > 0 ? min : max;
        }
        if (cast->axes != 0 && axis == cast->normal_axis) {
            normal[axis] = walk->move[axis] > 0 ? -1 : 1;
        }
    }
    return (bp_ray_hit){.index = cast->best.id,
                        .fraction = (float)walk->limit,
                        .point = {point[BP_X], point[BP_Y]},
                        .normal = {normal[BP_X], normal[BP_Y]}};
}

/* False if nothing is hit, or if the query ended early. */
static bool find_hit(const bp_detector *detector, ray *cast) {
    if (!bp_run_walk(detector, &cast->walk)) {
        return false;
    }
    if (cast->best.id == BP_NONE) {
        return false;
    }
    return choose_normal(detector, cast);
}

bp_status bp_cast_ray(const bp_detector *detector, bp_point from, bp_point to, uint32_t mask,
                      bp_ray_hit *hit) {
    if (hit) {
        *hit = (bp_ray_hit){.index = BP_NONE, .fraction = 1, .point = to};
    }
    if (!detector || !hit) {
        return BP_ERROR_ARGUMENT;
    }
    ray cast;
    bp_walk *walk = &cast.walk;
    bp_start_walk(walk, detector, mask, keep_first);
    bp_set_move(walk, (bp_box){from.x, from.y, from.x, from.y}, (double)to.x - (double)from.x,
                (double)to.y - (double)from.y);
    cast.best.id = BP_NONE;
    if (!isfinite(from.x) || !isfinite(from.y) || !isfinite(to.x) || !isfinite(to.y)) {
        walk->query.status = BP_ERROR_ARGUMENT;
    } else if (find_hit(detector, &cast)) {
        *hit = describe_hit(&cast);
    }
    return bp_finish_query(&walk->query);
}
