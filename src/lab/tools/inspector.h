/* One box's checks, from the trace of each pane's real search. */
#ifndef INSPECTOR_H
#define INSPECTOR_H

#include "home.h"
#include "lab.h"

/* More lines than this would hide the scene; the counts go on. */
enum { MOST_LINKS = 5000 };

typedef struct inspection {
    bool complete;
    uint64_t checks;     /* each time that the box took part in one */
    size_t others, hits; /* distinct boxes */
    size_t miss_links, hit_links;
    uint32_t missed[MOST_LINKS], hit[MOST_LINKS];
} inspection;

typedef struct inspector {
    uint32_t box;
    bp_box place;     /* where it was last seen */
    uint64_t seen_at; /* the world's revision then */
    inspection in[MOST_PANES];
    home homes[MOST_PANES];
} inspector;

void open_inspector(lab *state, uint32_t box);

bp_status inspect(inspection *result, uint32_t box, const finder *method, const world *boxes);

/* "checked against 71 of 999, 1 hit" */
phrase describe_inspection(const inspection *result, size_t box_count);

#endif
