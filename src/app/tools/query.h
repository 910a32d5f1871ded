/* Find: a query that follows the pointer, and the work that each pane's method really did for it.
 */
#ifndef QUERY_H
#define QUERY_H

#include "lab.h"

/* More than this are counted, and not drawn. */
enum { MAX_VISITED = 4096, MAX_MARKED = 20000, NEAREST_WANTED = 5 };

typedef enum query_kind {
    QUERY_REGION,
    QUERY_RAY,
    QUERY_NEAREST,
    QUERY_CAST,
    QUERY_KINDS
} query_kind;

typedef struct query_work {
    bool was_asked;                                /* only the library's methods have queries */
    size_t cell_count, checked_count, found_count; /* of distinct boxes */
    bp_cell cells[MAX_VISITED];
    uint32_t checked[MAX_MARKED], found[MAX_MARKED];
    bp_ray_hit hit; /* a cast's too, with the point where the mover's centre stops */
    bp_box stopped; /* that mover */
    double radius;  /* of the farthest of the nearest */
} query_work;

typedef struct query {
    query_kind kind;
    double size[2]; /* of the region, in pixels; 0 until it is dragged out */
    double pressed_at[2];
    bool is_dragging;
    uint64_t start_set_at; /* the world's revision when `start` was chosen; 0 if it was not */
    bp_point start, at;    /* of a ray or a cast, and the pointer */
    bp_box region, mover;
    query_work in[MAX_PANES];
} query;

#endif
