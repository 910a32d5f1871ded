/* One box's checks, from the trace of the method's real search. */
#ifndef INSPECTOR_H
#define INSPECTOR_H

#include "finder.h"

/* More lines than this would hide the scene; the counts go on. */
enum { MOST_LINKS = 5000 };

typedef struct inspector {
    bool on;
    uint32_t box;
    bool complete;
    uint64_t checks;     /* each time that the box took part in one */
    size_t others, hits; /* distinct boxes */
    size_t miss_links, hit_links;
    uint32_t missed[MOST_LINKS], hit[MOST_LINKS];
} inspector;

/* The smallest box under a point, or else the nearest within `reach`; or BP_NONE. */
uint32_t pick_box(const world *boxes, double x, double y, double reach);

bp_status inspect(inspector *self, const finder *method, size_t box_count);

/* "checked against 71 of 999, 1 hit" */
phrase describe_inspection(const inspector *self, size_t box_count);

#endif
