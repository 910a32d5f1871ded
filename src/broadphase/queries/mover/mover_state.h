/* The state of one bp_move_box call, and the steps of that call. See mover.c. */
#ifndef BP_MOVER_STATE_H
#define BP_MOVER_STATE_H

#include "bp_assert.h"
#include "detector.h"

/* A side of a box, or the direction that it faces, is numbered as the fields of bp_box are: min x,
 * min y, max x, max y. So a side's number is its axis, plus BP_MAX_SIDE_BIT for a max side. */
enum { BP_MAX_SIDE_BIT = 2, BP_SIDE_COUNT = 4, BP_NO_SIDE = BP_SIDE_COUNT };

/* The most obstacles that are kept from a call's first search. Most moves meet no others, so their
 * later searches need not ask the detector. */
enum { BP_MAX_NEARBY = 48 };

typedef struct bp_vector {
    float on[2]; /* indexed by axis */
} bp_vector;

typedef struct bp_obstacle {
    bp_box box;
    uint32_t index;
    bp_response response; /* a conveyor has BP_SLIDE here */
    bp_vector moved;      /* how far it has moved in this frame */
    float conveyed;       /* how far a conveyor's top has gone */
} bp_obstacle;

/* Where a leg enters an obstacle. A leg is one straight part of a move. */
typedef struct bp_leg_hit {
    bp_obstacle obstacle;
    double fraction; /* of the leg */
    int side;        /* the obstacle's; BP_NO_SIDE if the leg starts inside it */
    double edge;     /* that side's coordinate, negated for a min side */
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
    bp_vector position;
    bool is_free; /* the mover would be in no solid */
    /* For each direction, the nearest coordinate at which the mover is out of one of the solids. */
    float first_exit[BP_SIDE_COUNT];
    /* For each direction, the coordinate at which the mover is out of all of the solids. */
    float last_exit[BP_SIDE_COUNT];
    /* A bit for each direction in which one of the solids pushes the mover. */
    unsigned pushes;
    /* For each of those directions, the coordinate at which the last of them stops pushing. */
    float pushed_to[BP_SIDE_COUNT];
    bool was_inside; /* the mover was in one of the solids before the frame */
} bp_overlap;

typedef struct bp_move_query bp_move_query;
typedef void bp_obstacle_fn(bp_move_query *self, const bp_obstacle *other);
struct bp_move_query {
    bp_walk walk; /* first, so that mover.c can cast a bp_query to this struct */
    const bp_detector *detector;
    bp_mover request;
    bp_obstacle_fn *on_obstacle; /* receives what the current search finds */
    /* True during the mover's own move, which follows the carrying and pushing. By then every
     * obstacle has finished moving, and is treated as still. */
    bool is_own_move;
    int up; /* the side that faces up */
    bp_vector extent, move;
    bp_vector start;    /* where the call found the mover */
    bp_vector position; /* where it is now */
    bp_vector target;   /* where the current leg would end */

    /* What the first search found. The region is empty if the obstacles did not all fit. */
    bp_obstacle *nearby;
    size_t nearby_count;
    bp_box nearby_region;
    bp_box searched_region; /* covers every search of `nearby`; see bp_gather_obstacles */

    /* For mover_ground.c. */
    bp_ground ground;
    bool was_standing; /* it had a ground when the call began */

    /* For mover_push.c. */
    bool may_be_pushed;
    bool is_buried; /* its centre began inside a solid */
    bool may_drop;  /* it may be pushed through a one-way platform that has risen */
    bp_overlap overlap;
    double max_way_out[BP_SIDE_COUNT]; /* how far a way out may go in each direction */
    bp_vector way_out;                 /* the nearest free place so far */
    double way_out_squared;            /* its squared distance; infinite until one is found */

    /* For mover_slide.c. */
    bp_leg_hit stop;      /* the first thing that stops this leg */
    bool may_cross;       /* this leg enters something that does not stop it */
    double fraction_done; /* the fraction of the move before this leg */

    /* For mover_corner.c. */
    bool has_been_nudged;

    /* For mover_hits.c. */
    bool has_moving_trigger; /* a BP_CROSS box near the path has moved */
    bp_vector pushed_from;
    bp_cast_hit *hits;
    size_t wanted, found, found_before_leg; /* numbers of hits */
};

/* mover.c: prepares a query that has its detector and its request. False if the request is not
 * valid. The thread is in the default floating-point mode until bp_finish_query. */
bool bp_start_move(bp_move_query *self);

/* mover_ground.c: the call's first search. It keeps the nearby obstacles, finds the ground that the
 * mover stood on, and notes whether any solid may push it. */
void bp_search_surroundings(bp_move_query *self, bp_box region);

/* mover_ground.c: finds the ground under the mover where it is now. */
void bp_find_ground(bp_move_query *self);

/* mover_push.c: moves the mover out of any solids. False if there is no way out. */
bool bp_push_mover_out(bp_move_query *self);

/* mover_slide.c: moves towards the target. Returns bp_moved.sides. */
uint32_t bp_slide_mover(bp_move_query *self, bp_vector target);

/* mover_slide.c: what would first stop the mover on a leg. Its side is BP_NO_SIDE if nothing would.
 * The mover stays where it is. */
bp_leg_hit bp_probe_leg(bp_move_query *self, bp_vector from, bp_vector to);

/* mover_corner.c: looks along the side that has stopped the mover for a place from which it can go
 * on. `remaining` is what is left of its move along that side. */
bool bp_find_way_round(bp_move_query *self, double remaining, bp_vector *place);

/* mover_hits.c: lists self->stop, which the mover has reached. There must be room for it. */
void bp_list_stop(bp_move_query *self);

/* mover_hits.c: lists what the current leg crosses before self->stop. */
void bp_list_crossings(bp_move_query *self);

/* mover_hits.c: moves straight to a place that is known to be free, and lists what that crosses.
 * It uses up none of the mover's own move. */
void bp_shift_mover(bp_move_query *self, bp_vector place);

/* mover_hits.c: lists the solids that have pushed the mover from `from` to where it is. */
void bp_list_pushers(bp_move_query *self, bp_vector from);

/* mover_hits.c: lists the BP_CROSS boxes that have moved, and that met the mover on its way from
 * self->start to where it is. */
void bp_list_moving_triggers(bp_move_query *self);

#endif
