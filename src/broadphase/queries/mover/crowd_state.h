/* The state of one bp_move_boxes call, and the parts of that call. See crowd_steps.c.
 *
 * The "level" is the detector's boxes. A "rider" is a mover that stands on another, which is its
 * "support". A "trigger" is a box whose response is BP_CROSS. */
#ifndef BP_CROWD_STATE_H
#define BP_CROWD_STATE_H

#include "buffer.h"
#include "mover_search.h"

/* The three steps of a frame, as the public header numbers them. */
typedef enum bp_crowd_step { BP_STEP_CARRY, BP_STEP_PUSH, BP_STEP_OWN } bp_crowd_step;

/* One mover of a crowd. */
typedef struct bp_member bp_member;
struct bp_member {
    bp_move_query query; /* first, so that a search's callback can cast it to this struct */
    bp_crowd *crowd;
    uint32_t index;         /* as the caller knows it */
    bp_respond_fn *respond; /* the caller's; the query has one that leaves out the movers */
    void *user;

    bp_member *support; /* the mover that it stood on when the frame began, or NULL */
    bool is_alone;      /* bp_move_box has moved it, and no mover has pushed it since */
    bool is_carried;    /* it stood on a box of the level, which takes it to `carried_to` */
    bool is_in_solid;   /* it may be in a solid, which then pushes it to `way_out` */
    bp_vector carried_to, way_out;
    uint32_t ground, sides;
    bool is_crushed;

    /* For crowd_hits.c. */
    bp_vector after_carrying;                 /* where the first step left it */
    size_t found_alone, found_after_carrying; /* the first step's hits are between these */

    /* For a sweep, which moves the crowd in one direction. Floats are coordinates on its axis. */
    bp_vector from;                /* where the sweep found it */
    float own_goal;                /* where it would go if there were no other movers */
    float goal;                    /* where it is going, given the movers that push or carry it */
    float limit;                   /* the farthest that it can go */
    bool is_blocked;               /* its limit is short of where it was asked to go */
    bool is_pushed;                /* by another mover, beyond its own goal */
    size_t first_link, link_count; /* its part of the crowd's link_buffer */

    /* For crowd_ledge.c. Floats are coordinates on the axis of `up`. */
    float planned_height; /* where the level would put it at the end of this sweep */
    float old_height;     /* where it was before it was raised */
    bool is_raised;       /* it has been lifted for a ledge, with its riders */
};

/* A member has one link for each mover that is in its way in this sweep. */
typedef struct bp_link {
    bp_member *ahead;
    bool is_pushable;
} bp_link;

struct bp_crowd {
    bp_memory memory;   /* first, as bp_create_object requires */
    bp_world *places;   /* box i is where member i is now */
    size_t place_count; /* the boxes in `places` */
    bool is_in_use;

    bp_status status; /* the first error of this call */
    bp_callback_state callback;
    bp_crowd_step step;
    bool is_stepping;     /* this sweep raises or lowers members for a ledge */
    int up;               /* the side that faces up */
    uint32_t first_index; /* the caller's index for member 0 */
    bp_member *members;
    size_t count;

    bp_cast_hit *hits; /* hits_per_member for each member */
    size_t hits_per_member;
    bool needs_more_hits; /* a list was full while it held hits that were later removed */

    bp_member **neighbours; /* what bp_find_neighbours found */
    size_t neighbour_count;
    bp_member **rear_first;   /* the members, sorted in the direction of the sweep */
    bp_member **lowest_first; /* the members, each after its support */
    size_t link_count, obstacle_count;

    bp_buffer member_buffer, neighbour_buffer, rear_first_buffer, lowest_first_buffer;
    bp_buffer key_buffer, link_buffer, obstacle_buffer, hit_buffer;
};

static inline void bp_note_crowd_status(bp_crowd *crowd, bp_status status) {
    if (crowd->status == BP_OK) {
        crowd->status = status;
    }
}

static inline bp_box bp_member_box(const bp_member *member) {
    return bp_mover_box(&member->query, member->query.position);
}

/* The member's position, with its coordinate on one axis replaced. */
static inline bp_vector bp_member_at(const bp_member *member, int axis, float coordinate) {
    bp_vector position = member->query.position;
    position.on[axis] = coordinate;
    return position;
}

/* ---- crowd_search.c: what is near a member ---- */

/* Records the member's position, for later searches. */
void bp_record_place(bp_member *member);

/* Sets crowd->neighbours to the other members that touch the region, in no set order. */
void bp_find_neighbours(const bp_member *member, bp_box region);

/* How a member treats another: BP_SLIDE, BP_STOP, BP_PUSH, BP_CROSS or BP_IGNORE. */
bp_response bp_response_between(bp_member *member, bp_member *other);

/* What bp_gather_obstacles includes. */
enum { BP_WITH_SOLIDS = 1, BP_WITH_TRIGGERS = 2, BP_WITH_MOVERS = 4 };
enum { BP_WITH_ALL = BP_WITH_SOLIDS | BP_WITH_TRIGGERS | BP_WITH_MOVERS };

/* Makes the obstacles in a region the only ones that the member's query sees, until the next call
 * for any member. The query's searched_region starts as this region, and grows if a search reaches
 * outside it. Such a search may have missed an obstacle. */
void bp_gather_obstacles(bp_member *member, bp_box region, unsigned kinds);

/* Sorts the members by their positions, so that the last is farthest towards `side`. */
void bp_sort_members(bp_crowd *crowd, int side, bp_member **sorted);

/* ---- crowd_member.c: moving one member while the others keep still ---- */

/* If the member's whole frame keeps it away from the others, moves it and sets `is_alone`. */
void bp_move_member_if_alone(bp_member *member);

/* Finds the box or the mover that the member stands on at the start of the frame. */
void bp_find_carrier(bp_member *member);

/* Prepares the member for the last step. */
void bp_start_own_move(bp_member *member);

/* Moves the member towards `target`, and lists its hits. Returns the sides that stopped it. */
uint32_t bp_slide_member(bp_member *member, bp_vector target, unsigned kinds);

/* Where a slide would end if there were no other movers. The member stays where it is. */
bp_vector bp_try_slide(const bp_member *member, bp_vector from, bp_vector target);

/* Sets `way_out` to where the level's solids push the member, ignoring the other movers. Sets
 * `is_crushed` if there is no such place. */
void bp_find_way_out(bp_member *member);

/* Moves the member towards a place on its way out, as far as the other members allow. */
void bp_take_way_out(bp_member *member, bp_vector target);

/* Moves the member out of the level's solids without moving any other. False if it cannot. */
bool bp_push_member_out(bp_member *member);

/* Sets `ground`. */
void bp_find_member_ground(bp_member *member);

/* ---- crowd_hits.c ---- */

/* After the pushing step, corrects the hits of a member that was carried and then pushed back. */
void bp_correct_carried_hits(bp_member *member);

/* ---- crowd_sweep.c, crowd_push.c and crowd_carry.c: moving the members in one direction ---- */

/* Forgets which members are in the way of which. */
void bp_clear_links(bp_crowd *crowd);

/* Starts a sweep in which every member's own goal is where it is. */
void bp_start_sweep(bp_crowd *crowd, int side);

/* The two halves of bp_sweep_pushing. The first moves nothing. */
void bp_plan_pushing(bp_crowd *crowd, int side);
void bp_finish_pushing(bp_crowd *crowd, int side);

/* Moves the members towards their own goals, pushing those in their way. */
void bp_sweep_pushing(bp_crowd *crowd, int side);

/* The two halves of bp_sweep_carrying. The first moves nothing. */
void bp_plan_carrying(bp_crowd *crowd, int side);
void bp_finish_carrying(bp_crowd *crowd, int side);

/* Moves the members towards their own goals, and moves each rider as far as its support has gone
 * since bp_start_sweep. It pushes nothing. */
void bp_sweep_carrying(bp_crowd *crowd, int side);

/* After bp_sweep_pushing, crushes the members that found no room to leave a solid, and those that
 * they squeeze. */
void bp_crush_squeezed(bp_crowd *crowd, int side);

/* ---- crowd_ledge.c: going up a ledge with riders ---- */

/* After a sweep is planned, raises each member that has a rider and will go up a ledge. Returns
 * true if there was such a member, in which case the caller must start the sweep again. */
bool bp_raise_for_ledges(bp_crowd *crowd, int side);

/* Lowers those members again, as far as there is room. */
void bp_lower_after_ledges(bp_crowd *crowd);

/* ---- crowd_steps.c ---- */

/* Moves the members for one frame. */
void bp_run_crowd_steps(bp_crowd *crowd);

#endif
