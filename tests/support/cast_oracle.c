#include "cast_oracle.h"

#include <math.h>
#include <stdlib.h>

/* Times are in ticks, of which the move has |x| * |y|, so that every edge meets another on one. */
typedef struct encounter {
    int64_t tick;
    uint32_t index;
    bool across[2]; /* the axes on which it is entered at that tick */
} encounter;

static int64_t ticks_of(const bp_cast *cast) {
    return (int64_t)fmaxf(fabsf(cast->move.x), 1) * (int64_t)fmaxf(fabsf(cast->move.y), 1);
}

static bool encounters(const bp_cast *cast, bp_box box, encounter *found) {
    const bp_box mover = cast->box;
    const bool is_ray = mover.min_x == mover.max_x || mover.min_y == mover.max_y;
    const int64_t ticks = ticks_of(cast);
    const int64_t move[2] = {(int64_t)cast->move.x, (int64_t)cast->move.y};
    const int64_t low[2] = {(int64_t)(box.min_x - mover.max_x), (int64_t)(box.min_y - mover.max_y)};
    const int64_t high[2] = {(int64_t)(box.max_x - mover.min_x),
                             (int64_t)(box.max_y - mover.min_y)};
    int64_t enters[2] = {-1, -1};
    int64_t last = ticks;
    for (size_t axis = 0; axis < 2; axis++) {
        if (move[axis] == 0) {
            bool is_level =
                is_ray ? low[axis] <= 0 && high[axis] >= 0 : low[axis] < 0 && high[axis] > 0;
            last = is_level ? last : -1;
        } else {
            int64_t leaves = (move[axis] > 0 ? high : low)[axis] * (ticks / move[axis]);
            enters[axis] = (move[axis] > 0 ? low : high)[axis] * (ticks / move[axis]);
            last = leaves < last ? leaves : last;
        }
    }
    found->tick = enters[0] > enters[1] ? enters[0] : enters[1];
    found->tick = found->tick > 0 ? found->tick : 0;
    for (size_t axis = 0; axis < 2; axis++) {
        found->across[axis] = enters[axis] == found->tick && !(is_ray && found->tick == 0);
    }
    return is_ray ? found->tick <= last : found->tick < last;
}

static int64_t rank_of(const encounter *one) {
    return one->tick * 2 + (one->across[0] && one->across[1]);
}

static int by_rank(const void *left, const void *right) {
    const encounter *a = left;
    const encounter *b = right;
    if (rank_of(a) != rank_of(b)) {
        return rank_of(a) < rank_of(b) ? -1 : 1;
    }
    return a->index < b->index ? -1 : 1;
}

static bool is_near(float edge, float from, double moved) {
    return fabs((double)edge - (double)from - moved) < 0.002;
}

/* `in_floor` says that a box was met across y alone at the same tick. */
static bool describes(const bp_cast_hit *hit, const encounter *right, const bp_cast *cast,
                      bool in_floor) {
    const double fraction = (double)right->tick / (double)ticks_of(cast);
    const double x = (double)cast->move.x * fraction;
    const double y = (double)cast->move.y * fraction;
    const bool is_y = right->across[1] && (!right->across[0] || in_floor);
    const bool is_x = right->across[0] && !is_y;
    return hit->index == right->index && hit->fraction == (float)fraction &&
           hit->normal.x == (is_x ? -copysignf(1, cast->move.x) : 0) &&
           hit->normal.y == (is_y ? -copysignf(1, cast->move.y) : 0) &&
           is_near(hit->box.min_x, cast->box.min_x, x) &&
           is_near(hit->box.max_x, cast->box.max_x, x) &&
           is_near(hit->box.min_y, cast->box.min_y, y) &&
           is_near(hit->box.max_y, cast->box.max_y, y);
}

bool cast_agrees(const bp_detector *detector, oracle_set set, const bp_cast *cast, size_t wanted) {
    encounter *all = malloc((set.count + 1) * sizeof *all);
    if (!all) {
        abort();
    }
    size_t count = 0;
    for (uint32_t i = 0; i < set.count; i++) {
        all[count].index = i;
        count += (!set.filters || set.filters[i].layers & (cast->mask ? cast->mask : UINT32_MAX)) &&
                 (!cast->accept || cast->accept(cast->user, &(bp_cast_hit){.index = i})) &&
                 encounters(cast, set.boxes[i], &all[count]);
    }
    qsort(all, count, sizeof *all, by_rank);
    count = count < wanted ? count : wanted;
    bp_cast_hit hits[MAX_CAST_HITS];
    size_t found;
    bool agrees = bp_cast_box(detector, cast, hits, wanted, &found) == BP_OK && found == count;
    int64_t floor_tick = -1;
    for (size_t i = 0; agrees && i < count; i++) {
        floor_tick = all[i].across[1] && !all[i].across[0] ? all[i].tick : floor_tick;
        agrees = describes(&hits[i], &all[i], cast, floor_tick == all[i].tick);
    }
    free(all);
    return agrees;
}
