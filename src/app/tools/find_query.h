/* One query to a method, and a record of the work that the method really did for it. */
#ifndef FIND_QUERY_H
#define FIND_QUERY_H

#include "document.h"

/* Visited cells and found boxes beyond these limits are counted, but not drawn. */
enum { MAX_VISITED = 4096, MAX_MARKED = 20000 };

typedef enum query_kind {
    QUERY_REGION,
    QUERY_RAY,
    QUERY_NEAREST,
    QUERY_CAST,
    QUERY_KINDS
} query_kind;

typedef struct query {
    query_kind kind;
    bp_point start; /* of a ray or a cast */
    bp_point end;   /* of a ray or a cast, or the point to find the nearest boxes to */
    bp_box region;
    bp_box mover; /* the box that is cast, at its start */
} query;

typedef struct query_work {
    bool was_asked; /* false if the method cannot answer queries; only the library's methods can */
    size_t cell_count;
    size_t checked_count, found_count; /* no box is counted twice */
    bp_cell cells[MAX_VISITED];
    uint32_t found[MAX_MARKED];
    uint64_t *checked; /* a bit for each box */
    bp_ray_hit hit;    /* for a cast, its point is where the mover's centre stops */
    bp_box stopped;    /* the mover, where it stops */
    double radius;     /* the distance to the last of the nearest boxes */
} query_work;

/* Runs the query on the pane's method, and records the result in `work`. Zero `work` before the
 * first call, and free work->checked after the last. */
bp_status ask_pane(const query *self, const pane *shown, size_t box_count, query_work *work);

#endif
