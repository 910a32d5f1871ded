/* libbroadphase: exact 2D broad-phase collision detection.
 *
 * Create a detector, give it the frame's whole array of boxes, then ask questions. Every method
 * gives exactly the same answers for any finite coordinates; they differ only in cost.
 *
 * Errors. Nothing prints or aborts. A call that can fail returns a bp_status, negative for an
 * error. NULL where a pointer is needed, NaN and inverted arguments are errors, not crashes.
 *
 * Memory. Only the calls that say so allocate, always on the calling thread. Buffers are kept
 * between frames, so a steady scene allocates nothing.
 *
 * Threads. There is no global state. Any number of threads may use one detector at once through
 * the calls that take it as const. Any other call needs the detector to itself.
 *
 * Callbacks. A callback may make any const call, and any call on another detector or tracker. If it
 * updates a detector that is being searched, the search ends with BP_ERROR_UPDATED. The update
 * itself works if the search is on one thread; otherwise it changes nothing and returns that error
 * too. A callback must not destroy that detector, and must return: no longjmp or exception.
 *
 * Floating point. On x86-64 with SSE2 intrinsics, and on AArch64 with GCC or Clang, a thread
 * may be in any mode: each call and task computes with rounding to nearest, denormals kept and
 * exceptions masked, and restores the thread's own mode for callbacks and on return. A callback
 * must leave the mode as it found it. Elsewhere every thread must already be in that default mode.
 * Exception flags may be raised.
 *
 * Stability. Names, values and layouts here do not change. A struct that begins with `size` may
 * gain fields at its end: set `size` to its sizeof, and leave the rest zero for the defaults. */
#ifndef BROADPHASE_H
#define BROADPHASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(_WIN32) && defined(BP_EXPORT)
#define BP_API __declspec(dllexport)
#elif !defined(_WIN32) && defined(__GNUC__)
#define BP_API __attribute__((visibility("default")))
#else
#define BP_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

#define BP_MAX_BOXES 100000000U   /* the most boxes in one detector */
#define BP_MAX_THREADS 64U        /* the limit on bp_options.threads */
#define BP_MAX_GRID_SIDE 4096U    /* the limit on bp_options.grid_columns and grid_rows */
#define BP_MAX_DEPTH 32U          /* the limit on bp_options.max_depth */
#define BP_NONE 0xFFFFFFFFU       /* the index of no box */
#define BP_ALL_LAYERS 0xFFFFFFFFU /* the mask that lets everything through */

/* ---- Values ------------------------------------------------------------------------------- */

/* An axis-aligned box. Zero width or height is valid; NaN, infinity and min > max are not. */
typedef struct bp_box {
    float min_x, min_y, max_x, max_y;
} bp_box;

typedef struct bp_point {
    float x, y;
} bp_point;

/* Two colliding boxes, as indices into the array given to bp_update. When both are in the same
 * detector, a < b. */
typedef struct bp_pair {
    uint32_t a, b;
} bp_pair;

typedef enum bp_status {
    BP_OK = 0,
    BP_STOPPED = 1,            /* a callback asked to stop */
    BP_OVER_BUDGET = 2,        /* the search ran out of checks; what it reported is correct */
    BP_ERROR_ARGUMENT = -1,    /* NULL, NaN, inverted or out of range */
    BP_ERROR_BOX = -2,         /* see bp_bad_box and bp_update_error */
    BP_ERROR_MEMORY = -3,      /* the allocator returned NULL */
    BP_ERROR_UNSUPPORTED = -4, /* this processor, compiler or library version lacks it */
    BP_ERROR_TOO_MANY = -5,    /* more than BP_MAX_BOXES, or than bp_options.max_pairs */
    BP_ERROR_UPDATED = -6      /* a callback updated the detector that was being searched */
} bp_status;

/* Describes a status in words. The string is static, so do not free it. */
BP_API const char *bp_status_text(bp_status status);

/* The version of the library in use, as "major.minor.patch". */
BP_API const char *bp_version(void);

/* ---- Detectors ---------------------------------------------------------------------------- */

typedef struct bp_detector bp_detector;

typedef enum bp_method {
    BP_METHOD_DEFAULT = 0, /* bands */
    BP_METHOD_BRUTE = 1,   /* every pair once */
    BP_METHOD_GRID = 2,    /* equal cells */
    BP_METHOD_QUADTREE = 3,
    BP_METHOD_SWEEP = 4, /* sort and sweep along one axis */
    BP_METHOD_BVH = 5,   /* bounding-volume hierarchy */
    BP_METHOD_BANDS = 6  /* vectorised sweeps in adaptive bands: the fastest */
} bp_method;

typedef enum bp_axis { BP_AXIS_BEST = 0, BP_AXIS_X = 1, BP_AXIS_Y = 2 } bp_axis;

/* The instruction set that the inner loops use. Every kernel finds the same pairs, and makes the
 * same number of checks. */
typedef enum bp_kernel {
    BP_KERNEL_BEST = 0, /* chosen at run time */
    BP_KERNEL_SCALAR = 1,
    BP_KERNEL_SSE2 = 2,
    BP_KERNEL_AVX2 = 3,
    BP_KERNEL_NEON = 4,
    BP_KERNEL_AVX512 = 5, /* needs AVX-512 F and DQ */
    BP_KERNEL_WASM = 6    /* WebAssembly, built with -msimd128 */
} bp_kernel;

/* These return a lower-case name such as "grid" or "avx2", or NULL for a value past the end of the
 * enum. BP_METHOD_DEFAULT and BP_KERNEL_BEST give the name of the method or kernel that they select
 * on this machine. */
BP_API const char *bp_method_name(bp_method method);
BP_API const char *bp_kernel_name(bp_kernel kernel);

/* A custom allocator. Set both functions, or set neither to use malloc and free. The blocks that
 * `allocate` returns may have any alignment. */
typedef struct bp_allocator {
    void *(*allocate)(void *user, size_t bytes);            /* NULL when there is no memory */
    void (*release)(void *user, void *block, size_t bytes); /* never given NULL */
    void *user;                                             /* passed to both */
} bp_allocator;

/* The library starts no threads; this hook lets it use yours. Call task(context, i) once for each i
 * below `count`, in any order and on any threads, and return when all have returned. Tasks never
 * wait for each other, and `count` is at most bp_options.threads. If several threads call
 * bp_find_pairs at once, each of them calls the hook. */
typedef void bp_task_fn(void *context, uint32_t index);
typedef void bp_parallel_for_fn(void *user, bp_task_fn *task, void *context, uint32_t count);

typedef struct bp_options {
    size_t size;      /* sizeof(bp_options) */
    bp_method method; /* default: bands */
    /* Nonzero: boxes that only touch do not collide. On each axis, the min of each must then be
     * below the max of the other. */
    uint32_t strict;
    /* The area that grid and quadtree divide. Boxes outside it are still found, more slowly.
     * Default: each frame's extent. */
    bp_box bounds;
    /* grid: set both, or leave both 0 to have them chosen for each frame. A box is copied into
     * every cell that it touches. If that would make too many copies, a coarser grid is used, so
     * that memory stays proportional to the number of boxes. */
    uint32_t grid_columns, grid_rows;
    uint32_t capacity;                /* quadtree: a node splits past this many boxes; default 4 */
    uint32_t max_depth;               /* quadtree: default 16 */
    bp_axis axis;                     /* sweep: default the better one for each frame */
    bp_kernel kernel;                 /* default: the best that this processor has */
    bp_allocator allocator;           /* default: malloc and free */
    bp_parallel_for_fn *parallel_for; /* needed when threads > 1 */
    void *parallel_user;              /* passed to parallel_for */
    uint32_t threads;                 /* default 1 */
    /* The most pairs that bp_collect_pairs or a contact tracker will store; default 50,000,000. */
    uint32_t max_pairs;
} bp_options;

/* Makes an empty detector; `options` may be NULL. Allocates. On failure *detector is NULL. */
BP_API bp_status bp_create(const bp_options *options, bp_detector **detector);

/* Frees a detector; NULL is allowed. */
BP_API void bp_destroy(bp_detector *detector);

/* Replaces the detector's boxes with a copy of these. May allocate. After any failure but
 * BP_ERROR_UPDATED the detector is empty and usable. */
BP_API bp_status bp_update(bp_detector *detector, const bp_box *boxes, size_t count);

/* Two boxes pair only if each one's mask has a layer of the other. A query finds a box only if
 * the query's mask has a layer of the box. */
typedef struct bp_filter {
    uint32_t layers; /* a bit for each layer that the box is on */
    uint32_t mask;   /* a bit for each layer that it collides with */
} bp_filter;

/* Like bp_update, with a filter for each box. If `filters` is NULL, as in bp_update, every box is
 * on every layer and collides with every layer. If many overlapping boxes ignore each other, the
 * detector builds separate structures for their layers, so that it need not check those pairs. */
BP_API bp_status bp_update_layers(bp_detector *detector, const bp_box *boxes,
                                  const bp_filter *filters, size_t count);

/* The first invalid box of the last update, or BP_NONE. */
BP_API uint32_t bp_bad_box(const bp_detector *detector);

/* Why the last update failed, such as "box 7 has min_x > max_x"; "" if it did not. Valid until
 * the next update. */
BP_API const char *bp_update_error(const bp_detector *detector);

/* The bytes that the detector holds from its allocator. */
BP_API size_t bp_memory_used(const bp_detector *detector);

/* ---- Pairs -------------------------------------------------------------------------------- */

/* Every colliding pair, sorted by a and then b. The array is the detector's, and is valid until
 * its next update or collection. May allocate; on failure *count is 0 and the boxes are kept. */
BP_API bp_status bp_collect_pairs(bp_detector *detector, const bp_pair **pairs, size_t *count);

/* Receives a batch of pairs, in no set order; return false to stop. With threads > 1, calls come
 * from several threads at once, each with its own `worker` below bp_options.threads, and the
 * other workers may each deliver a last batch after a stop. */
typedef bool bp_pairs_fn(void *user, const bp_pair *pairs, size_t count, uint32_t worker);

typedef enum bp_outcome {
    BP_OUTCOME_MISS = 0,
    BP_OUTCOME_HIT = 1,
    BP_OUTCOME_REPEAT = 2 /* they collide, but another cell that holds both reports them */
} bp_outcome;

/* Receives one check, in the order of the search; return false to stop. The outcome ignores layers.
 * Where layers have structures of their own, boxes that ignore each other are not checked. */
typedef bool bp_check_fn(void *user, uint32_t a, uint32_t b, bp_outcome outcome);

typedef struct bp_search {
    size_t size;           /* sizeof(bp_search) */
    bp_pairs_fn *on_pairs; /* default: only count them */
    bp_check_fn *on_check; /* traces the search, which then runs on the calling thread alone */
    void *user;            /* passed to both */
    /* Give up after this many checks; default never. It is tested between boxes, so each
     * thread may exceed it by the checks of one box plus a few thousand more. */
    uint64_t budget;
} bp_search;

typedef struct bp_counts {
    uint64_t pairs;      /* delivered */
    uint64_t checks;     /* tests of a box against a box */
    uint64_t node_tests; /* tests of a box or node against a node */
} bp_counts;

/* Streams every colliding pair, each once, storing none. `search` and `counts` may be NULL. */
BP_API bp_status bp_find_pairs(const bp_detector *detector, const bp_search *search,
                               bp_counts *counts);

/* Like bp_find_pairs, but finds the pairs between two detectors: a is a box of `first` and b a box
 * of `second`. The cost is at most about a region query for each box of the smaller set, so a large
 * game level is built once and adds little to each frame. If either detector has bp_options.strict
 * set, boxes that only touch do not collide. Runs on the calling thread; on_check must be NULL. */
BP_API bp_status bp_find_pairs_between(const bp_detector *first, const bp_detector *second,
                                       const bp_search *search, bp_counts *counts);

/* bp_collect_pairs for one set against another. The array belongs to `first`. */
BP_API bp_status bp_collect_pairs_between(bp_detector *first, const bp_detector *second,
                                          const bp_pair **pairs, size_t *count);

/* ---- Queries: exact, and none allocates ----------------------------------------------------- */

/* For any method and any boxes, a query costs at most a small multiple of looking at every box
 * once. */

/* Receives a box's index; return false to stop. */
typedef bool bp_region_fn(void *user, uint32_t index);

/* Reports each box that collides with `region`, once and in no set order. The detector's touching
 * rule, bp_options.strict, decides whether a box that only touches the region counts. */
BP_API bp_status bp_query_region(const bp_detector *detector, bp_box region, uint32_t mask,
                                 bp_region_fn *on_box, void *user);

typedef struct bp_ray_hit {
    uint32_t index;  /* BP_NONE if nothing was hit; then fraction is 1 and point is `to` */
    float fraction;  /* of the way along the segment, from 0 to 1 */
    bp_point point;  /* where the segment enters the box */
    bp_point normal; /* of the side entered; 0,0 if the segment starts in or on the box */
} bp_ray_hit;

/* Finds the first box on the segment. Grazing a box hits it, whatever bp_options.strict is.
 * Fractions are compared as doubles, and ties go to the lowest index. If the segment hits the seam
 * where two boxes join, the normal is that of their outer surface, not of a side hidden in the
 * seam. */
BP_API bp_status bp_cast_ray(const bp_detector *detector, bp_point from, bp_point to, uint32_t mask,
                             bp_ray_hit *hit);

typedef struct bp_cast_hit {
    uint32_t index;
    float fraction;  /* of the move */
    bp_point normal; /* of the side met; 0,0 only if the two overlap from the start */
    /* The mover where it stops. It touches the box that it met, and rounding never makes them
     * overlap. */
    bp_box box;
} bp_cast_hit;

/* Decides whether a hit counts; return false to pass through that box. It is called in no set
 * order, only for boxes that might be among the results, and perhaps more than once for a box. */
typedef bool bp_accept_fn(void *user, const bp_cast_hit *hit);

typedef struct bp_cast {
    size_t size; /* sizeof(bp_cast) */
    bp_box box;  /* where it starts */
    bp_point move;
    uint32_t mask;        /* default: every layer */
    uint32_t reserved;    /* zero */
    bp_accept_fn *accept; /* default: accept all */
    void *user;           /* passed to accept */
} bp_cast;

/* Moves a box along a line, fills `hits` with the first `wanted` boxes that it meets, nearest
 * first, and sets *found to how many there were.
 *
 * The mover hits only what it would enter, whatever the touching rule: what it slides along,
 * grazes, leaves or just reaches at the end is no hit. A box that it already overlaps is a hit at
 * fraction 0. A mover with no area is treated as a ray: it hits whatever it touches, so that it
 * cannot slip between two tiles. Among equal fractions a box met by a side comes before one met
 * only at a corner, and then the lowest index comes first. */
BP_API bp_status bp_cast_box(const bp_detector *detector, const bp_cast *cast, bp_cast_hit *hits,
                             size_t wanted, size_t *found);

typedef struct bp_neighbour {
    double distance_squared; /* from the point to the box's edge; 0 inside the box */
    uint32_t index;          /* of the box */
} bp_neighbour;

/* Fills `neighbours` with the `wanted` boxes nearest to `point`, nearest first, and sets *found to
 * how many there were. Ties go to the lowest index. Boxes farther than `radius` are left out:
 * pass INFINITY for no limit. */
BP_API bp_status bp_find_nearest(const bp_detector *detector, bp_point point, float radius,
                                 uint32_t mask, bp_neighbour *neighbours, size_t wanted,
                                 size_t *found);

/* ---- Moving a box through a level: nothing here allocates ----------------------------------- */

typedef enum bp_response {
    BP_SLIDE = 0,   /* solid: the mover slides along the box */
    BP_STOP = 1,    /* solid: the move ends where the mover meets the box */
    BP_CROSS = 2,   /* passed through, and reported among the hits: a coin or a trigger */
    BP_ONE_WAY = 3, /* solid only to a mover that was above it before either moved */
    BP_IGNORE = 4,  /* passed through, and not reported, such as the mover's own box */
    /* As BP_SLIDE, for a box that stays put while its surface moves. *moved is how far the surface
     * has gone, and only the motion along the box's top counts. */
    BP_CONVEYOR = 5,
    BP_PUSH = 6 /* in bp_move_boxes, a mover that this one pushes; otherwise as BP_SLIDE */
} bp_response;

/* Says how the mover treats a box. For one that moves, such as a platform or the spikes on it, also
 * set *moved (it starts at 0,0) to its new position less its old one. The detector must have its
 * new position. Boxes near the mover's path are asked about in no set order, and perhaps more than
 * once, so give the same answer each time and act on the hits afterwards. An unknown response, or a
 * *moved that is not finite, ends the call with BP_ERROR_ARGUMENT. */
typedef bp_response bp_respond_fn(void *user, uint32_t index, bp_point *moved);

typedef struct bp_mover {
    size_t size;       /* sizeof(bp_mover) */
    bp_point position; /* of its min corner */
    /* Its width and height. Its max corner is position + extent, added as floats, but at least
     * the next float, so that even a point cannot slip between two tiles. */
    bp_point extent;
    /* The mover's own move, not counting the motion of any platform that it rides. */
    bp_point move;
    bp_point up;   /* along an axis; default 0,-1 */
    uint32_t mask; /* default: every layer */
    /* On each axis, the farthest that a box may have moved in a frame. Default: the mover's larger
     * side. Each call looks at every box this near. */
    float max_push;
    bp_respond_fn *respond; /* default: slide along everything */
    void *user;             /* passed to respond */
    /* On the ground, the mover walks up each ledge that is no higher than this, if there is room
     * above. Default: 0, which is off. */
    float max_step;
    /* The farthest that the mover is moved aside, on each axis, to slip round a corner that it
     * clips or to escape being crushed. Default: 0, which is off. */
    float max_nudge;
    /* Nonzero for a game that is seen from above: the mover stands on nothing. So nothing carries
     * it, its ground is BP_NONE, and max_step has no effect. */
    uint32_t top_down;
    uint32_t reserved; /* zero */
} bp_mover;

/* The mover's own sides. Where y points down, BP_SIDE_MAX_Y is its feet. */
enum { BP_SIDE_MIN_X = 1, BP_SIDE_MIN_Y = 2, BP_SIDE_MAX_X = 4, BP_SIDE_MAX_Y = 8 };

typedef struct bp_moved {
    bp_point position; /* pass it unchanged as the next bp_mover.position */
    /* The box that the mover stands on, or BP_NONE. If it stands on several, this is the one with
     * the most width under it. */
    uint32_t ground;
    uint32_t sides;   /* a BP_SIDE_ bit for each side on which its own move was stopped */
    uint32_t crushed; /* nonzero: a solid is in it or went through it, and there is no way out */
} bp_moved;

/* Moves a box for one frame, in three steps. The detector's touching rule plays no part.
 *
 * 1. The box that the mover stood on carries it, as far as other boxes allow. A one-way platform
 *    that carries it into a ceiling lets it drop through.
 * 2. A solid that has moved into the mover pushes it, only the way that the solid is going. If the
 *    mover cannot go there, and no free place is within max_nudge, it is crushed where it stands
 *    and does not make its own move.
 *    A mover that was in a solid already takes the shortest free way out, or else is crushed. On
 *    each axis that is at most half its size, or max_nudge if that is more, and it never takes its
 *    centre through a solid. If its centre starts in a solid, it may go as far as max_push, through
 *    up to 16 solids in a row. Ties go up, left, right, down; left is towards lower coordinates.
 * 3. The mover makes its own move. Like a cast, it meets only what it would enter. A box that it
 *    meets exactly at a corner stops it on the axis of `up`. Unless the box in its way is BP_STOP,
 *    the mover gets past:
 *    - a ledge within max_step of the ground that it is on, or one that only rounding has made;
 *    - once in a call, a corner that it clips by at most max_nudge. It slips against its own move
 *      only if it meets the box at 45 degrees or more, and never when it lands or is in a hole. A
 *      hole is at most max_nudge wider than the mover. A mover that stood on a ledge slips off
 *      only into a hole;
 *    - with any max_nudge, a side that it slides along, by the first opening that it fits.
 *    What it gets past is not among the hits or the sides. There are no slopes.
 *
 * `hits` gets the first `wanted` boxes that it met, crossed or was pushed by in all three steps, in
 * order and each once, and *found their number; both may be NULL when `wanted` is 0. A fraction is
 * of its own move, so it is 0 in steps 1 and 2. In those steps a BP_CROSS box that has moved is
 * crossed by their relative motion. A BP_CROSS box that it starts in, or a solid that it is crushed
 * in, has the normal 0,0. After an error the mover is where it was, with no ground or hits. */
BP_API bp_status bp_move_box(const bp_detector *detector, const bp_mover *mover, bp_moved *moved,
                             bp_cast_hit *hits, size_t wanted, size_t *found);

/* Finds when two moving boxes, given where they start, first meet, by bp_cast_box's rules with `a`
 * as the mover. The hit's box is `a` at that moment, its normal is that of the side of `b`, and its
 * index is 0. Returns false, with the index BP_NONE, if they do not meet or an argument is NaN,
 * infinite or inverted. `hit` may be NULL. */
BP_API bool bp_time_of_impact(bp_box a, bp_point move_a, bp_box b, bp_point move_b,
                              bp_cast_hit *hit);

/* ---- Moving boxes that stand on, block and push each other ---------------------------------- */

/* The working memory of bp_move_boxes. No result depends on an earlier call, so a saved game need
 * not include it. */
typedef struct bp_crowd bp_crowd;

/* Makes a crowd; `allocator` may be NULL. Allocates. On failure *crowd is NULL. */
BP_API bp_status bp_create_crowd(const bp_allocator *allocator, bp_crowd **crowd);

/* Frees a crowd; NULL is allowed. */
BP_API void bp_destroy_crowd(bp_crowd *crowd);

/* bp_move_box for `count` movers at once, which must have the same `size` and `up`. Their order
 * only breaks ties. A mover that comes near no other gets the result of bp_move_box.
 *
 * Mover i has the index first_index + i in `respond`, hits and grounds. The detector need not hold
 * the movers; any boxes that it has at those indices are ignored. `respond` is asked about other
 * movers too, whatever the mask, and their *moved is not used. Two movers pass through each other
 * if either answers BP_CROSS or BP_IGNORE, or while they overlap. Otherwise both are solid.
 *
 * 1. The level carries the movers, as far as other boxes and movers allow. A mover that is carried
 *    upwards lifts those above it.
 * 2. The level's solids push the movers, and these push any movers in their way. If a row or stack
 *    has no room between two solids, all the movers that are squeezed in it are crushed.
 * 3. The movers make their own moves, which never crush. A mover pushes those to which it answers
 *    BP_PUSH, and they push others by their own answers. A mover that it pushes is among its hits,
 *    but sets a bit of `sides` only by stopping it. A mover that goes up a ledge of the level
 *    lifts those that stand on it.
 *
 * In every step a mover carries those that stand on it, sideways and down. A mover whose path comes
 * near another goes along one axis at a time: in step 3 sideways first, and then a hit's fraction
 * is of the move on that axis. Of two that head for the same space, one takes it and the other
 * stops; their positions and directions decide which.
 *
 * Mover i gets moved[i], and found[i] hits from hits[i * wanted] on. `hits` and `found` may be NULL
 * when `wanted` is 0. May allocate. After an error every mover is where it was, with no ground or
 * hits. A callback that passes the same crowd to this function gets BP_ERROR_ARGUMENT. */
BP_API bp_status bp_move_boxes(bp_crowd *crowd, const bp_detector *detector, const bp_mover *movers,
                               size_t count, uint32_t first_index, bp_moved *moved,
                               bp_cast_hit *hits, size_t wanted, size_t *found);

/* ---- Contacts: what began and ended since the last frame ------------------------------------ */

typedef struct bp_contacts bp_contacts;

typedef struct bp_contact {
    uint64_t id_a, id_b; /* the caller's ids; in one set, id_a < id_b */
    uint32_t a, b;       /* their indices in this frame; BP_NONE in a contact that ended */
} bp_contact;

/* Both lists are sorted by id_a and then id_b, and are valid until the tracker's next update. */
typedef struct bp_events {
    const bp_contact *began; /* colliding now, and not in the last frame */
    size_t began_count;
    const bp_contact *ended; /* colliding in the last frame; now apart, or removed */
    size_t ended_count;
} bp_events;

/* Makes a tracker with no contacts; `allocator` may be NULL. Allocates. */
BP_API bp_status bp_create_contacts(const bp_allocator *allocator, bp_contacts **contacts);

/* Frees a tracker; NULL is allowed. */
BP_API void bp_destroy_contacts(bp_contacts *contacts);

/* Copies the contacts that `from` remembers into `to`. If `from` is NULL, `to` forgets all its
 * contacts. Use this to keep a copy with a saved game state, and to copy it back on restoring. The
 * events of `to` become invalid. May allocate; after a failure `to` is as it was. */
BP_API bp_status bp_copy_contacts(bp_contacts *to, const bp_contacts *from);

/* Compares the detector's pairs with those of the last call. ids[i] names box i across frames, so
 * boxes may be added, removed and reordered; with NULL a box's id is its index. Boxes that share
 * an id are one body, which has no contact with itself. Collects the detector's pairs, and may
 * allocate. After a failure there are no events and the last frame is still remembered. */
BP_API bp_status bp_update_contacts(bp_contacts *contacts, bp_detector *detector,
                                    const uint64_t *ids, bp_events *events);

/* Like bp_update_contacts, but for the pairs between two detectors. In each contact, id_a and a
 * belong to `first`. Each pair of detectors needs its own tracker. */
BP_API bp_status bp_update_contacts_between(bp_contacts *contacts, bp_detector *first,
                                            const uint64_t *first_ids, const bp_detector *second,
                                            const uint64_t *second_ids, bp_events *events);

/* ---- Worlds: boxes that change one at a time ------------------------------------------------ */

/* A world keeps its boxes between frames. A frame with few edits costs only as much as those, and
 * one with many rebuilds as a detector does. A query depends only on the boxes that are there, and
 * never on the edits that led to them. Editing or stepping a world from a callback counts as
 * updating its detector: see "Callbacks" above. */
typedef struct bp_world bp_world;

/* Makes an empty world; `options` may be NULL. bp_step_world uses the method that the options name,
 * and runs on the calling thread. Allocates. On failure *world is NULL. */
BP_API bp_status bp_create_world(const bp_options *options, bp_world **world);

/* Frees a world and its detector; NULL is allowed. */
BP_API void bp_destroy_world(bp_world *world);

/* Adds or changes the box at an index of your choosing, below BP_MAX_BOXES. Each call also replaces
 * the box's filter; with NULL, the box is on every layer and collides with every layer. May
 * allocate; after a failure the world is as it was. */
BP_API bp_status bp_set_box(bp_world *world, uint32_t index, bp_box box, const bp_filter *filter);

/* Removes a box and ends its contacts, even if the index is used again before the next step. An
 * index that has no box is BP_ERROR_ARGUMENT. */
BP_API bp_status bp_remove_box(bp_world *world, uint32_t index);

/* Reads the box at an index, as it was last set. If there is none, or `world` is NULL, it returns
 * false and writes nothing. Each of `box`, `filter` and `moved` may be NULL.
 *
 * *moved is the box's min corner now, less its min corner at the last step that succeeded, limited
 * to the finite floats. So a box that only grows at its max sides has not moved. It is 0,0 for a
 * box that was added since that step, even if the index had another box then. A bp_respond_fn can
 * pass its own `moved`: in each frame set the platforms, move the movers, and then step. */
BP_API bool bp_get_box(const bp_world *world, uint32_t index, bp_box *box, bp_filter *filter,
                       bp_point *moved);

/* The contacts that began and ended since the last step; their ids are the boxes' indices. The
 * lists are valid until the next step, and each holds at most bp_options.max_pairs. May allocate.
 * After a failure there are no events, and the next step reports them. If `events` is NULL, the
 * step is made and its events are dropped. */
BP_API bp_status bp_step_world(bp_world *world, bp_events *events);

/* Replaces the boxes of `to` with those of `from`, with the edits that no step has yet seen. `to`
 * then gives the same answers, and the same next events, as `from`. Use this to keep a copy with a
 * saved game state, and to copy it back on restoring. If `from` is NULL, `to` is emptied, and no
 * step reports the contacts that it had. Copying a world to itself does nothing.
 *
 * `to` keeps its own options and allocator. They may differ from those of `from`, except that a
 * different `strict` is BP_ERROR_ARGUMENT. The call counts as an edit of `to` and as a const call
 * on `from`, and the lists of both worlds' last events stay valid. It allocates only if `to` lacks
 * room, and never frees that room; after a failure `to` is as it was. */
BP_API bp_status bp_copy_world(bp_world *to, const bp_world *from);

/* The world's detector, for every call that takes a const one. It lasts as long as the world, and
 * sees each edit at once. */
BP_API const bp_detector *bp_world_detector(const bp_world *world);

/* ---- Structure, for drawing ----------------------------------------------------------------- */

typedef struct bp_cell {
    bp_box box;     /* a grid cell, tree node, band, or slice of the sweep */
    uint32_t load;  /* the boxes that it holds itself, not counting its children's */
    uint32_t depth; /* 0 at the top; a parent is listed before its children */
} bp_cell;

/* Receives a cell; return false to stop. */
typedef bool bp_cell_fn(void *user, const bp_cell *cell);

/* Lists the cells that the last update built. If layers got structures of their own, it lists each
 * structure in turn. */
BP_API bp_status bp_list_cells(const bp_detector *detector, bp_cell_fn *on_cell, void *user);

typedef struct bp_query_trace {
    size_t size;            /* sizeof(bp_query_trace) */
    bp_cell_fn *on_cell;    /* each cell, node or run of boxes that a query enters; may be NULL */
    bp_region_fn *on_check; /* each box that it tests, before layers apply; may be NULL */
    void *user;             /* passed to both */
} bp_query_trace;

/* Traces the detector's queries from now on, in the order of their real work, until it is called
 * with NULL. If a function returns false, the query ends with BP_STOPPED and no result. */
BP_API bp_status bp_trace_queries(bp_detector *detector, const bp_query_trace *trace);

#ifdef __cplusplus
}
#endif

#endif
