/* The state of one bp_move_box call, and the steps of that call. See mover.c. */
#ifndef BP_MOVER_STATE_H
#define BP_MOVER_STATE_H

#include "bp_assert.h"
#include "detector.h"

/* A side of a box, or the direction that it faces, is numbered as the fields of bp_box are: min x,
 * min y, max x, max y. So a side's number is its axis, plus BP_MAX_SIDE_BIT for a max side. */
enum { BP_MAX_SIDE_BIT = 2, BP_SIDE_COUNT = 4, BP_NO_SIDE = BP_SIDE_COUNT };

/* Most moves stay among the few boxes that the first search finds, so it keeps this many. */
enum { BP_MAX_NEARBY = 48 };

typedef struct bp_vector {
    float on[2]; /* indexed by axis */
} bp_vector;

typedef struct bp_obstacle {
    bp_box box;
    uint32_t index;
    bp_response response;
    bp_vector moved; /* in this frame */
} bp_obstacle;

/* Where a leg enters an obstacle. A leg is one straight part of a move. */
typedef struct bp_leg_hit {
    bp_obstacle with;
    double fraction; /* of the leg */
    int side;        /* the obstacle's; BP_NO_SIDE if the leg starts inside it */
    double edge;     /* of that side, measured in the direction that it faces */
    bool is_corner;
} bp_leg_hit;

typedef struct bp_ground {
    uint32_t index;
    double height; /* of its top, measured upwards */
    double width;  /* of the part that is under the mover */
    bp_vector carried_to;
} bp_ground;

/* The solids that the mover would be in at one place. */
typedef struct bp_overlap {
    bp_vector at;
    bool is_free;                    /* there are none */
    float first_exit[BP_SIDE_COUNT]; /* in each direction, where the mover has left one of them */
    float last_exit[BP_SIDE_COUNT];  /* and where it has left all of them */
    unsigned pushes;                 /* a bit for each direction that one of them pushes in */
} bp_overlap;

typedef struct bp_move_query bp_move_query;
typedef void bp_obstacle_fn(bp_move_query *self, const bp_obstacle *other);
struct bp_move_query {
    bp_walk walk; /* first, so that mover.c can cast a bp_query to this struct */
    const bp_detector *detector;
    bp_mover request;
    bp_obstacle_fn *on_obstacle; /* receives what the current search finds */
    bool is_own_move; /* in its own move, everything else has arrived and counts as still */
    int up;           /* the side that faces up */
    bp_vector extent, move;
    bp_vector start;    /* where the call found the mover */
    bp_vector position; /* where it is now */
    bp_vector target;   /* where the current leg would end */

    /* What the first search found. The region is empty if the obstacles did not all fit. */
    bp_obstacle *nearby;
    size_t nearby_count;
    bp_box nearby_region;

    /* For mover_ground.c. */
    bp_ground ground;

    /* For mover_push.c. */
    bool may_be_pushed;
    bool is_buried; /* its centre began inside a solid */
    bp_overlap overlap;
    bp_vector way_out;      /* the nearest free place so far */
    double way_out_squared; /* its squared distance; infinite until one is found */

    /* For mover_slide.c. */
    bp_leg_hit stop; /* the first thing that stops this leg */
    bool may_cross;  /* this leg enters something that does not stop it */
    double done;     /* the fraction of the move before this leg */
    bp_cast_hit *hits;
    size_t wanted, found, found_before_leg;
};

/* mover_ground.c: the call's first search. It keeps the nearby obstacles, finds the ground that the
 * mover stood on, and notes whether any solid may push it. */
void bp_search_surroundings(bp_move_query *self, bp_box region);

/* mover_ground.c: finds the ground under the mover where it is now. */
void bp_find_ground(bp_move_query *self);

/* mover_push.c: moves the mover out of any solids. False if there is no way out. */
bool bp_push_mover_out(bp_move_query *self);

/* mover_slide.c: moves towards the target. Returns bp_moved.sides. */
uint32_t bp_slide_mover(bp_move_query *self, bp_vector target);

#endif
