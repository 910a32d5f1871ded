/* One query to a method, and a record of the work that the method really did for it. */
#ifndef FIND_QUERY_H
#define FIND_QUERY_H

#include "document.h"

/* More than this are counted, and not drawn. */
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
    bp_point at;    /* their end, or the point to find the nearest boxes to */
    bp_box region;
    bp_box mover; /* the box that is cast, at its start */
} query;

typedef struct query_work {
    bool was_asked;                                /* only the library's methods have queries */
    size_t cell_count, checked_count, found_count; /* of distinct boxes */
    bp_cell cells[MAX_VISITED];
    uint32_t found[MAX_MARKED];
    uint64_t *checked; /* a bit for each box */
    bp_ray_hit hit;    /* a cast's too, with the point where the mover's centre stops */
    bp_box stopped;    /* that mover */
    double radius;     /* of the farthest of the nearest */
} query_work;

/* `work` starts zeroed. The caller frees work->checked. */
bp_status ask_pane(const query *self, const pane *shown, size_t boxes, query_work *work);

#endif
