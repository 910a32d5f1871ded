/* A walk is a nearest-first traversal, used for rays, casts and nearest-box queries. Each box has a
 * key: its squared distance, or the fraction of the move at which it is hit. The method visits its
 * structure in order of key, and skips any part whose key is over the limit. The query lowers the
 * limit as it finds boxes. No part is entered twice, so a walk costs at most one pass.
 *
 * Keys are doubles, in which no difference or square of floats overflows. Each step of their
 * arithmetic is monotonic however it rounds, so no box has a smaller key than its node. */
#ifndef BP_WALK_H
#define BP_WALK_H

#include "query_state.h"

typedef struct bp_walk {
    bp_query query; /* first, so that `visit` can cast it to the walk */
    bool moves;     /* true for a ray or a cast, and false for a nearest-box query */
    double move[2];
    double x_enter_limit; /* skip boxes whose x range is not entered before this fraction */
    double limit;         /* boxes with a key up to and including this are visited */
    uint32_t max_index;   /* among boxes whose key equals the limit, skip higher indices */
    size_t kept;          /* the number of results so far */
    bool must_scan;       /* the method gave up on the first try, and must now check every box */
} bp_walk;

/* A max_index that skips no box. */
#define BP_ANY_INDEX (~BP_COPY_FLAGS)

/* The axes on which a move enters a box: none if it starts inside, and both at a corner. */
enum {
    BP_ENTERS_X = 1 << BP_X,
    BP_ENTERS_Y = 1 << BP_Y,
    BP_ENTERS_CORNER = BP_ENTERS_X | BP_ENTERS_Y
};

static inline void bp_set_move(bp_walk *walk, bp_box start, double move_x, double move_y) {
    walk->query.region = start;
    walk->moves = true;
    walk->move[BP_X] = move_x;
    walk->move[BP_Y] = move_y;
    walk->x_enter_limit = INFINITY;
    walk->limit = 1;
}

/* The fractions of the move between which the moving box touches another on one axis. */
typedef struct bp_interval {
    double enter, leave;
} bp_interval;

static inline bp_interval bp_touch_interval(const bp_walk *walk, const bp_box *box, int axis) {
    double to_min = (double)bp_min_on(box, axis) - (double)bp_max_on(&walk->query.region, axis);
    double to_max = (double)bp_max_on(box, axis) - (double)bp_min_on(&walk->query.region, axis);
    double move = walk->move[axis];
    if (move == 0) {
        const bool is_apart = to_min > 0 || to_max < 0;
        /* If they are apart, the interval ends before the move begins. */
        return (bp_interval){.enter = -INFINITY, .leave = is_apart ? -1 : (double)INFINITY};
    }
    /* These divide, because multiplying by a reciprocal could make equal fractions differ. */
    double at_min = to_min / move;
    double at_max = to_max / move;
    return (bp_interval){BP_MIN(at_min, at_max), BP_MAX(at_min, at_max)};
}

/* The distance on one axis from the walk's point to a box; 0 if the box spans the point. */
static inline double bp_gap_on(const bp_walk *walk, const bp_box *box, int axis) {
    double point = (double)bp_min_on(&walk->query.region, axis);
    double before = (double)bp_min_on(box, axis) - point;
    double after = point - (double)bp_max_on(box, axis);
    return BP_MAX(BP_MAX(before, after), 0);
}

static inline double bp_distance_squared(const bp_walk *walk, const bp_box *box) {
    double x = bp_gap_on(walk, box, BP_X);
    double y = bp_gap_on(walk, box, BP_Y);
    return x * x + y * y;
}

/* The fraction of the move at which the mover first touches `box`, or infinity if it misses. */
static inline double bp_entry_fraction(const bp_walk *walk, const bp_box *box) {
    bp_interval x = bp_touch_interval(walk, box, BP_X);
    bp_interval y = bp_touch_interval(walk, box, BP_Y);
    double enter = BP_MAX(BP_MAX(x.enter, y.enter), 0);
    double leave = BP_MIN(x.leave, y.leave);
    if (enter <= leave && x.enter < walk->x_enter_limit) {
        return enter;
    }
    return INFINITY;
}

static inline double bp_walk_key(const bp_walk *walk, const bp_box *box) {
    return walk->moves ? bp_entry_fraction(walk, box) : bp_distance_squared(walk, box);
}

/* Checks a run of entries, and visits those that are within the limit and the mask. */
bool bp_walk_entries(bp_walk *walk, const bp_entry *run, size_t count);

/* A part of a method's structure: a node, a block of cells or a range of a sorted list. */
typedef struct bp_branch {
    bp_box bounds;
    uint32_t depth;
    union {
        struct { /* a node, and a range of entries */
            uint32_t node, first, end;
        };
        struct { /* a block of a grid's cells, inclusive */
            uint32_t left, top, right, bottom;
        };
    };
} bp_branch;

enum { BP_MAX_CHILDREN = 4 };

typedef struct bp_children {
    size_t count;
    bp_branch each[BP_MAX_CHILDREN];
} bp_children;

static inline void bp_add_child(bp_children *children, bp_branch child) {
    BP_ASSERT(children->count < BP_MAX_CHILDREN);
    children->each[children->count] = child;
    children->count++;
}

/* Opens a branch: checks the boxes that the branch holds itself, and adds its child branches to
 * `children`. Returns false to end the walk. */
typedef bool bp_open_fn(const void *state, const bp_branch *branch, bp_walk *walk,
                        bp_children *children);

/* Opens a branch, and then those of its children that are within the limit, least key first. */
bool bp_walk_from(const bp_branch *branch, bp_open_fn *open, const void *state, bp_walk *walk);

#endif
